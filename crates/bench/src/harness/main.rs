//! Runs the `immobilizer` binary and its peers as whole processes, and prints Markdown tables.
//!
//! ```text
//! cargo run --release --manifest-path crates/bench/Cargo.toml -- [SUITE...]
//! ```
//!
//! What is run is data, in [`suites`] and [`survey`]. Times drift, so compare only the figures of one run.

mod build;
mod inputs;
mod job;
mod markdown;
mod measure;
mod runner;
mod spin;
mod suites;
mod survey;

use std::{path::PathBuf, process::Command};

use anyhow::{Error, ensure};
use clap::{Parser, builder::PossibleValuesParser};

use crate::{build::Binaries, job::Job, runner::Runner, suites::SUITES};

/// The suite that times every command and entry point.
const SURVEY: &str = "survey";
/// The suite that times a simulated move.
const MOVES: &str = "moves";

/// Times the immobilizer binary beside its peers.
#[derive(Parser)]
struct Options {
    /// The suites to run; all of them if none is named.
    #[arg(value_name = "SUITE", value_parser = PossibleValuesParser::new(SUITES.map(|s| s.name).into_iter().chain([SURVEY, MOVES])))]
    suites: Vec<String>,
    /// A smaller trial: runs the comparisons' 9-card rows at this size, and shrinks the others by as much.
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u32).range(4..=9))]
    cards: u32,
    /// Times this immobilizer binary instead of building one.
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    let mut runner = Runner::new(Binaries::build(options.binary)?)?;
    let is_chosen = |name| options.suites.is_empty() || options.suites.iter().any(|s| s == name);
    for suite in SUITES.iter().filter(|suite| is_chosen(suite.name)) {
        println!("## {}\n", suite.name);
        for comparison in (suite.comparisons)() {
            let baseline = comparison.baseline.smaller_by(9 - options.cards);
            let base = runner.outcome(&baseline)?;
            println!("### {}\n\n{}", comparison.title, markdown::HEADER);
            println!("{}", markdown::row(&baseline, base, None));
            for job in comparison.rows {
                let job = job.smaller_by(9 - options.cards);
                println!("{}", markdown::row(&job, runner.outcome(&job)?, base.ok()));
            }
            println!();
        }
    }
    if is_chosen(SURVEY) {
        println!("## {SURVEY}\n\n{}", markdown::SURVEY_HEADER);
        for [small, large] in survey::rows() {
            let large = (large != small).then(|| survey_cells(&mut runner, &large)).transpose()?;
            let large = large.unwrap_or_else(|| " | | | ".into());
            println!("| {small} | {} | {large} |", survey_cells(&mut runner, &small)?);
        }
        println!();
    }
    if is_chosen(MOVES) {
        println!("## {MOVES}\n");
        let status = Command::new(&runner.binaries.calls).arg(MOVES).status()?;
        ensure!(status.success(), "{MOVES} ended with {status}");
        println!();
    }
    println!("{}", markdown::footnote(runner.memory_floor()?));
    Ok(())
}

fn survey_cells(runner: &mut Runner, job: &Job) -> anyhow::Result<String> {
    let mut on = |threads| runner.outcome(&Job { threads, ..job.clone() })?.map_err(Error::msg);
    Ok(markdown::survey_cells(job.cards, [on(1)?, on(2)?]))
}
