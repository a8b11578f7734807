//! Wall time and peak memory of a whole process.
//!
//! `wait4` gives the peak of that child alone. On Linux a child starts with its parent's peak as
//! its own, so the harness must stay small: the peers are another binary, and output goes to files.

use std::{
    fs::File,
    path::Path,
    process::{Command, ExitStatus, Stdio},
    time::{Duration, Instant},
};

use anyhow::Context;
use wait4::Wait4;

/// A command is repeated until it has used this much time...
const BUDGET: Duration = Duration::from_secs(2);
/// ...or has run this often.
const MAX_RUNS: usize = 21;

/// The cost of a command, over one run or several.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    /// The median wall time.
    pub time: Duration,
    /// The highest peak of resident memory.
    pub bytes: u64,
}

/// Runs `command` once, with all it prints written to `log`.
pub fn once(command: &mut Command, log: &Path) -> anyhow::Result<(ExitStatus, Measurement)> {
    let log = File::create(log)?;
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
    let start = Instant::now();
    let end = command.spawn().with_context(|| format!("cannot start {command:?}"))?.wait4()?;
    Ok((end.status, Measurement { time: start.elapsed(), bytes: end.rusage.maxrss }))
}

/// Adds runs to the `first` while they are cheap, and sums them up.
pub fn repeat(
    first: Measurement,
    mut again: impl FnMut() -> anyhow::Result<Measurement>,
) -> anyhow::Result<Measurement> {
    let (mut times, mut bytes) = (vec![first.time], first.bytes);
    // An odd number of runs has a median that is one of them.
    while times.len() % 2 == 0 || times.len() < MAX_RUNS && times.iter().sum::<Duration>() < BUDGET
    {
        let run = again()?;
        times.push(run.time);
        bytes = bytes.max(run.bytes);
    }
    times.sort();
    Ok(Measurement { time: times[times.len() / 2], bytes })
}
