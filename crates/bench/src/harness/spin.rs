//! Compiles the Promela model of fzy into a verifier, and reads the verifier's verdict.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, ensure};

use crate::job::Job;

const MODEL: &str = include_str!("../peers/fzy.pml");

/// Whether `spin` is on the path.
pub fn is_installed() -> bool {
    Command::new("spin").arg("-V").output().is_ok()
}

/// Builds the verifier in `folder`, and gives the command that searches for an acceptance cycle.
pub fn compile(job: &Job, folder: &Path) -> anyhow::Result<Command> {
    let run = |program: &str, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).current_dir(folder).output();
        let output = output.with_context(|| format!("cannot start {program}"))?;
        let printed = [output.stdout, output.stderr].concat();
        ensure!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&printed));
        Ok(())
    };
    fs::write(folder.join("fzy.pml"), MODEL)?;
    run("spin", &[&format!("-DN={}", job.cards), "-a", "fzy.pml"])?;
    // One process needs neither fairness nor partial-order reduction.
    run("cc", &["-O2", "-DNOFAIR", "-DNOREDUCE", "-DMEMLIM=20000", "-o", "pan", "pan.c"])?;
    // At least two hash slots a state.
    let hash_bits = job.states().log2().ceil() + 1.0;
    let mut verifier = Command::new(folder.join("pan"));
    verifier.args(["-a", &format!("-w{hash_bits}")]).current_dir(folder);
    Ok(verifier)
}

/// Whether the verifier met every state and no cycle. It exits with 0 whatever it finds.
pub fn proved(job: &Job, log: &str) -> bool {
    let stored = log.lines().find_map(|line| line.split_once("states, stored"));
    let stored = stored.and_then(|(count, _)| count.trim().parse::<f64>().ok());
    let cut_short = log.contains("Search not completed") || log.contains("depth too small");
    log.contains("errors: 0") && !cut_short && stored.is_some_and(|count| count >= job.states())
}
