//! What watches over a long command: its limits, signals, and the display of progress.

use std::{
    io::{self, IsTerminal},
    sync::{Arc, Mutex, MutexGuard},
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};
use clap::builder::RangedU64ValueParser;
use immobilizer::{Cancel, Limits, MAX_THREADS};
use rayon::ThreadPoolBuilder;

use crate::{
    output,
    progress::{Meter, Style},
    signals, values,
};

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitArgs {
    /// Use this many threads [default: one for each core]
    #[arg(long, value_name = "K", value_parser = RangedU64ValueParser::<usize>::from(1..=MAX_THREADS as u64))]
    threads: Option<usize>,
    /// End as undecided rather than use more memory, such as 4G [default: what is free]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
    /// End as undecided after this long, counted over the whole command
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,
    /// Write progress to standard error as plain lines, for a log [default: a bar on a terminal]
    #[arg(long)]
    progress: bool,
}

#[derive(Clone)]
pub(crate) struct Supervisor {
    limits: Limits,
    cancel: Cancel,
    timeout: Option<Duration>,
    started: Instant,
    style: Style,
    meter: Arc<Mutex<Meter>>,
}

impl LimitArgs {
    /// Starts the threads, and then [the supervisor](Self::start_alone).
    pub(crate) fn start(&self) -> Result<Supervisor> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0)).build_global();
        pool.map_err(|error| anyhow!("cannot start the threads: {error}; try fewer --threads"))?;
        Ok(self.start_alone())
    }

    /// Starts the clock and takes over the signals, so input must have been read by now.
    pub(crate) fn start_alone(&self) -> Supervisor {
        let cancel = Cancel::new();
        signals::take_over(cancel.clone());
        let limits = self.memory.into_iter().fold(Limits::default(), Limits::memory);
        let limits = limits.cancel(cancel.clone());
        let style = match (self.progress, io::stderr().is_terminal()) {
            (true, _) => Style::Lines,
            (false, true) => Style::Bar,
            (false, false) => Style::Hidden,
        };
        let meter = Arc::new(Mutex::new(Meter::new(style)));
        Supervisor { limits, cancel, timeout: self.timeout, started: Instant::now(), style, meter }
    }
}

impl Supervisor {
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Runs one job with the time that is left, showing its progress under `label`.
    pub(crate) fn run<T>(&self, label: String, job: impl FnOnce(Limits) -> T) -> T {
        if self.style == Style::Hidden { job(self.limits()) } else { self.metered(label, job) }
    }

    /// [`run`](Self::run) for a job that has no report in which to say how far it got.
    pub(crate) fn try_run<T, E>(
        &self,
        label: String,
        job: impl FnOnce(Limits) -> Result<T, E>,
    ) -> Result<T, E> {
        self.metered(label, job).inspect_err(|_| {
            self.meter().position().into_iter().for_each(|at| output::remark("stopped at", at));
        })
    }

    /// Keeps the bar off the screen while `print` runs, so that it can print in the middle of a job.
    pub(crate) fn without_bar<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut meter = self.meter();
        meter.clear();
        print()
    }

    fn limits(&self) -> Limits {
        let left = self.timeout.map(|timeout| timeout.saturating_sub(self.started.elapsed()));
        left.into_iter().fold(self.limits.clone(), Limits::timeout)
    }

    fn metered<T>(&self, label: String, job: impl FnOnce(Limits) -> T) -> T {
        self.meter().begin_job(label);
        let shared = self.meter.clone();
        let result = job(self.limits().progress(move |progress| {
            // A thread that finds another one drawing has nothing to add.
            shared.try_lock().into_iter().for_each(|mut meter| meter.show(progress));
        }));
        self.meter().clear();
        result
    }

    fn meter(&self) -> MutexGuard<'_, Meter> {
        self.meter.lock().expect("showing progress does not panic")
    }
}
