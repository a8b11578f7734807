//! `simulate`.

use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::Result;
use immobilizer::{MAX_CARDS, Policy, Simulator, growth_exponent};
use immobilizer_report::label;
use immobilizer_state::check_cards;

use crate::{
    input::{self, POLICY_HELP},
    output::{self, Status},
    printer::Printer,
    supervision::LimitArgs,
    values::{self, CardRange},
};

/// Play random starts. This can refute a policy, and can never prove one
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  immobilizer simulate fzy -n 100 --runs 5000 --seed 1
  immobilizer simulate fzy -n 40 --bad-starts 2000
  immobilizer simulate infeld -n 20..100 --step 20

Exit status: 0 every run won, 1 refuted, 2 bad input, 3 a run was cut off.")]
pub(super) struct Simulate {
    #[arg(help = POLICY_HELP)]
    policy: PathBuf,
    /// The number of cards, or an inclusive range such as 10..100
    #[arg(short = 'n', long, value_name = "N", value_parser = values::card_range)]
    cards: CardRange,
    /// Take every Kth number of the range
    #[arg(long, value_name = "K", default_value = "1")]
    step: NonZeroUsize,
    /// The random starts to play
    #[arg(long, value_name = "K", default_value_t = Simulator::DEFAULT_RUNS)]
    runs: u64,
    /// Fix the starts, and the coins that settle choices
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long, value_name = "K", help = values::MAX_MOVES_HELP)]
    max_moves: Option<u64>,
    /// Spend this many more runs on looking for a start that takes long
    #[arg(long, value_name = "TRIES", num_args = 0..=1, default_missing_value = "10000")]
    bad_starts: Option<u64>,
    /// Print JSON: one document, or one a line for several reports
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Simulate {
    pub(super) fn run(self) -> Result<Status> {
        check_cards(*self.cards.end(), MAX_CARDS, "a simulation")?;
        let policy = input::policy(&self.policy)?;
        let simulator = Simulator::new().runs(self.runs).seed(self.seed);
        let simulator = self.max_moves.into_iter().fold(simulator, Simulator::max_moves);
        let simulator = self.bad_starts.into_iter().fold(simulator, Simulator::bad_starts);

        let sizes: Vec<usize> = self.cards.step_by(self.step.get()).collect();
        if sizes.len() == 1 && self.step.get() > 1 {
            output::remark("warning", "--step leaves one number of cards; give -n a wider range");
        }
        let supervisor = self.limits.start()?;
        let reports = Printer::run(&supervisor, self.json, sizes.len(), |printer| {
            let (simulator, mut reports) = (simulator.on_verdict(printer.on_verdict()), vec![]);
            for (at, &cards) in sizes.iter().enumerate() {
                let job = |limits| simulator.clone().limits(limits).simulate(cards, &policy);
                reports.push(supervisor.run(label(policy.name(), cards), job)?);
                let is_last = at + 1 == sizes.len() || reports[at].detail.is_some();
                reports[at].growth_exponent = is_last.then(|| growth_exponent(&reports)).flatten();
                printer.each(&reports[at], &policy)?;
                if is_last {
                    break;
                }
            }
            Ok(reports)
        })?;
        let status = |r: &immobilizer::Report| {
            if r.every_run_won() { Status::Yes } else { r.verdict.into() }
        };
        Ok(Status::of_all(reports.iter().map(status)))
    }
}
