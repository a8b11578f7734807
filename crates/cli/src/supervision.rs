//! What watches over a long command: its limits, Ctrl-C, and a progress bar on a terminal.

use std::{
    io::{self, IsTerminal},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};
use bytesize::ByteSize;
use clap::builder::RangedU64ValueParser;
use immobilizer::{Cancel, Limits, MAX_THREADS, Progress};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;

use crate::{output::Status, values};

/// A run shorter than this shows no bar.
const QUIET: Duration = Duration::from_millis(400);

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
}

pub(crate) struct Supervisor {
    limits: Limits,
    cancel: Cancel,
    timeout: Option<Duration>,
    started: Instant,
}

impl LimitArgs {
    /// Starts the threads, and then [the supervisor](Self::start_alone).
    pub(crate) fn start(&self) -> Result<Supervisor> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0)).build_global();
        pool.map_err(|error| anyhow!("cannot start the threads: {error}; try fewer --threads"))?;
        Ok(self.start_alone())
    }

    /// Starts the clock and takes over Ctrl-C, so input must have been read by now.
    pub(crate) fn start_alone(&self) -> Supervisor {
        let cancel = Cancel::new();
        let switch = cancel.clone();
        // Without a handler Ctrl-C still ends the process, only with no report.
        let _ = ctrlc::set_handler(move || match switch.is_cancelled() {
            true => std::process::exit(Status::Undecided as i32),
            false => switch.cancel(),
        });
        let limits = self.memory.into_iter().fold(Limits::default(), Limits::memory);
        let limits = limits.cancel(cancel.clone());
        Supervisor { limits, cancel, timeout: self.timeout, started: Instant::now() }
    }
}

impl Supervisor {
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Runs one job with the time that is left, showing its progress under `label`.
    pub(crate) fn run<T>(&self, label: String, job: impl FnOnce(Limits) -> T) -> T {
        let left = self.timeout.map(|timeout| timeout.saturating_sub(self.started.elapsed()));
        let limits = left.into_iter().fold(self.limits.clone(), Limits::timeout);
        if !io::stderr().is_terminal() {
            return job(limits);
        }
        let meter = Arc::new(Mutex::new(Meter { label, started: self.started, shown: None }));
        let shared = meter.clone();
        let result = job(limits.progress(move |progress| {
            // A thread that finds another one drawing has nothing to add.
            shared.try_lock().into_iter().for_each(|mut meter| meter.show(progress));
        }));
        meter.lock().into_iter().for_each(|mut meter| meter.clear());
        result
    }
}

struct Meter {
    label: String,
    started: Instant,
    /// The task on show, and its bar.
    shown: Option<(&'static str, ProgressBar)>,
}

impl Meter {
    fn show(&mut self, progress: Progress) {
        if self.started.elapsed() < QUIET {
            return;
        }
        if self.shown.as_ref().is_some_and(|(task, _)| *task != progress.task) {
            self.clear();
        }
        let (_, bar) = self.shown.get_or_insert_with(|| {
            let template = match progress.total {
                Some(_) => "{prefix} {wide_bar} {percent}%, {eta} left{msg}",
                None => "{prefix} {spinner} {human_pos}{wide_msg}",
            };
            let bar = progress.total.map_or_else(ProgressBar::no_length, ProgressBar::new);
            bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
            bar.set_prefix(format!("{}: {}", self.label, progress.task));
            bar.set_position(progress.done);
            bar.reset_eta();
            (progress.task, bar)
        });
        if let Some(states) = progress.states_left {
            bar.set_message(format!(", {states:.2e} states left, {}", ByteSize(progress.memory)));
        }
        bar.set_position(progress.done);
    }

    fn clear(&mut self) {
        self.shown.take().into_iter().for_each(|(_, bar)| bar.finish_and_clear());
    }
}
