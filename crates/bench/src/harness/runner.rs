//! Turns a job into a command, checks how each run of it ends, and remembers what it cost.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitStatus},
};

use anyhow::ensure;
use tempfile::TempDir;

use crate::{
    build::ROOT,
    job::{Expect, Job, Program},
    measure::{self, Measurement},
    spin,
};

/// What a job cost, or why this machine cannot run it.
pub type Outcome = Result<Measurement, &'static str>;

/// Measures jobs, each at most once.
pub struct Runner {
    product: PathBuf,
    peers: PathBuf,
    scratch: TempDir,
    outcomes: HashMap<Job, Outcome>,
}

impl Runner {
    /// A runner of these two binaries.
    pub fn new(product: PathBuf, peers: PathBuf) -> anyhow::Result<Runner> {
        Ok(Runner { product, peers, scratch: TempDir::new()?, outcomes: HashMap::new() })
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

    fn measure(&self, job: &Job) -> anyhow::Result<Outcome> {
        let mut command = match job.program {
            Program::Product if job.arguments.contains("--threads") => {
                command(&self.product, job, &[])
            }
            Program::Product => command(&self.product, job, &["--threads", "2"]),
            Program::Peer => command(&self.peers, job, &[]),
            Program::Spin if spin::is_installed() => spin::compile(job, self.scratch.path())?,
            Program::Spin => return Ok(Err("not installed")),
        };
        let (status, first) = measure::once(&mut command, &self.log())?;
        if job.expect == Expect::DoneIfSupported && status.code() == Some(2) {
            return Ok(Err("not on this processor"));
        }
        self.check(job, status)?;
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

fn command(binary: &Path, job: &Job, more: &[&str]) -> Command {
    let mut command = Command::new(binary);
    let from = if job.arguments.contains("comparison") { "1.." } else { "" };
    command
        .args(job.arguments.split_whitespace())
        .args(["-n", &format!("{from}{}", job.cards)])
        .args(more);
    command.current_dir(ROOT);
    command
}
