//! Turns a job into a command, checks how each run of it ends, and remembers what it cost.

use std::{
    collections::HashMap,
    fs,
    path::PathBuf,
    process::{Command, ExitStatus},
    time::Duration,
};

use anyhow::ensure;
use tempfile::TempDir;

use crate::{
    build::{Binaries, ROOT},
    inputs,
    job::{Expect, Job, Program},
    measure::{self, Measurement},
    spin,
};

/// What a job cost, or why this machine cannot run it.
pub type Outcome = Result<Measurement, &'static str>;

/// Measures jobs, each at most once.
pub struct Runner {
    pub binaries: Binaries,
    scratch: TempDir,
    outcomes: HashMap<Job, Outcome>,
}

impl Runner {
    /// A runner of these binaries.
    pub fn new(binaries: Binaries) -> anyhow::Result<Runner> {
        Ok(Runner { binaries, scratch: TempDir::new()?, outcomes: HashMap::new() })
    }

    /// The job's outcome. A run that ends the wrong way is an error.
    pub fn outcome(&mut self, job: &Job) -> anyhow::Result<Outcome> {
        if !self.outcomes.contains_key(job) {
            self.outcomes.insert(job.clone(), self.measure(job)?);
        }
        Ok(self.outcomes[job])
    }

    /// The peak memory of a command that does nothing. No lower figure can be measured.
    pub fn memory_floor(&self) -> anyhow::Result<u64> {
        Ok(measure::once(&mut Command::new("true"), &self.log())?.1.bytes)
    }

    fn command(&self, job: &Job) -> anyhow::Result<Command> {
        let Binaries { peers, calls, unoptimised_calls, .. } = &self.binaries;
        let mut command = match job.program {
            Program::Product => self.binaries.product(),
            Program::Call => Command::new(calls),
            Program::UnoptimisedCall => Command::new(unoptimised_calls),
            Program::Peer => Command::new(peers),
            Program::Spin => return spin::compile(job, self.scratch.path()),
        };
        let words = inputs::words(job, &self.binaries, self.scratch.path())?;
        if job.is_call() {
            command.arg("time").args(words).arg(job.cards.to_string());
        } else {
            command.args(words).args(job.cards_option());
        }
        command.current_dir(ROOT).env("RAYON_NUM_THREADS", job.threads.to_string());
        Ok(command)
    }

    fn measure(&self, job: &Job) -> anyhow::Result<Outcome> {
        if job.program == Program::Spin && !spin::is_installed() {
            return Ok(Err("not installed"));
        }
        let mut command = self.command(job)?;
        let (status, first) = measure::once(&mut command, &self.log())?;
        if job.expect == Expect::DoneIfSupported && status.code() == Some(2) {
            return Ok(Err("not on this processor"));
        }
        self.check(job, status)?;
        if job.is_call() {
            let time = Duration::from_nanos(fs::read_to_string(self.log())?.parse()?);
            return Ok(Ok(Measurement { time, ..first }));
        }
        let again = || {
            let (status, run) = measure::once(&mut command, &self.log())?;
            self.check(job, status).map(|()| run)
        };
        measure::repeat(first, again).map(Ok)
    }

    fn check(&self, job: &Job, status: ExitStatus) -> anyhow::Result<()> {
        let log = || fs::read_to_string(self.log()).unwrap_or_default();
        let Job { cards, expect, program, .. } = *job;
        ensure!(
            expect.accepts(status.code()),
            "{job} at {cards} cards should be {expect:?}, but ended with {status}\n{}",
            log()
        );
        ensure!(program != Program::Spin || spin::proved(job, &log()), "no proof:\n{}", log());
        Ok(())
    }

    fn log(&self) -> PathBuf {
        self.scratch.path().join("log")
    }
}
