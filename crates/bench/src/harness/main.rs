//! Runs the `immobilizer` binary and its peers as whole processes, and prints Markdown tables.
//!
//! ```text
//! cargo run --release --manifest-path crates/bench/Cargo.toml -- [SUITE...]
//! ```
//!
//! What is run is data, in [`suites`]. Times drift, so compare only the figures of one run.

mod build;
mod job;
mod markdown;
mod measure;
mod runner;
mod spin;
mod suites;

use std::{path::PathBuf, process::Command};

use anyhow::{Context, ensure};
use clap::{Parser, builder::PossibleValuesParser};

use crate::{runner::Runner, suites::SUITES};

/// The suite that times the library inside a process.
const CALLS: &str = "calls";

/// Times the immobilizer binary beside its peers.
#[derive(Parser)]
struct Options {
    /// The suites to run; all of them if none is named.
    #[arg(value_name = "SUITE", value_parser = PossibleValuesParser::new(SUITES.map(|s| s.name).into_iter().chain([CALLS])))]
    suites: Vec<String>,
    /// A smaller trial: runs the 9-card rows at this size, and shrinks the others by as much.
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u32).range(4..=9))]
    cards: u32,
    /// Times this immobilizer binary instead of building one.
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    let product = match options.binary {
        Some(path) => path.canonicalize().with_context(|| format!("no {}", path.display()))?,
        None => build::product()?,
    };
    let mut runner = Runner::new(product, build::peers()?)?;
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
    for profile in ["release", "dev"].into_iter().filter(|_| is_chosen(CALLS)) {
        let binary = build::own(CALLS, profile)?;
        println!("## {CALLS}, {profile} profile\n");
        let status = Command::new(binary).env("RAYON_NUM_THREADS", "2").status()?;
        ensure!(status.success(), "{CALLS} ended with {status}");
        println!();
    }
    println!("{}", markdown::footnote(runner.memory_floor()?));
    Ok(())
}
