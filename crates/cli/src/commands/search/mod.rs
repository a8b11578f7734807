//! `search`.

mod proof_folder;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use immobilizer::{
    Policy, Stop,
    search::{Objective, Outcome, Request, comparison, table_search},
};

use self::proof_folder::ProofFolder;
use crate::{
    input,
    output::{self, Status},
    supervision::LimitArgs,
    values::{self, CardRange, Class},
};

/// Find the best policy of a class, and print it as a rule file
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  immobilizer search -n 4 --class table
  immobilizer search -n 4 --class table --proof proof
  immobilizer search -n 5 --class table --timeout 60 > best.rules
  immobilizer search -n 1..7 --class comparison | immobilizer verify - -n 8
  immobilizer search -n 1..6 --class comparison --from mine.rules
  immobilizer search -n 1..8 --class comparison --widen 16

Exit status: 0 found, 1 none exists, 2 bad input, 3 a limit was reached with none found,
or before the proof was made.")]
pub(super) struct Search {
    /// The number of cards; for comparison policies also a range, judged at its largest
    #[arg(short = 'n', long, value_name = "N|A..B", value_parser = values::card_range)]
    cards: CardRange,
    /// The policies to search among
    #[arg(long)]
    class: Class,
    /// What to make as small as possible
    #[arg(long, default_value = "worst")]
    objective: ObjectiveArg,
    /// Complete these rules, or repair them if they are complete and lose: a catalogue name, a rule
    /// file, or - for standard input
    #[arg(long, value_name = "POLICY")]
    from: Option<PathBuf>,
    /// For comparison policies: add exceptions for card 1, card N and consecutive cards, to shorten
    /// the longest run with this many cards. The result is proved for -n and never shown optimal
    #[arg(long, value_name = "CARDS", value_parser = values::cards, conflicts_with_all = ["from", "objective"])]
    widen: Option<usize>,
    /// With --widen: how many random changes to try
    #[arg(long, value_name = "K", default_value_t = 1_000_000, requires = "widen")]
    changes: u64,
    /// With --widen: fix the random changes
    #[arg(long, default_value_t = 0, requires = "widen")]
    seed: u64,
    /// For tables: write to this folder a formula (DIMACS) and a proof (DRAT) of the lower bound, such
    /// as that the table is optimal or that none exists
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum ObjectiveArg {
    /// The most moves that any start needs
    Worst,
    /// The mean number of moves over all starts; for comparison policies only
    Mean,
}

impl Search {
    pub(super) fn run(self) -> Result<Status> {
        let from = self.from.as_deref().map(input::policy).transpose()?;
        let request = Request {
            cards: self.cards.clone(),
            objective: match self.objective {
                ObjectiveArg::Worst => Objective::Worst,
                ObjectiveArg::Mean => Objective::Mean,
            },
            from: from.as_ref().map(|rules| rules as &dyn Policy),
        };
        ensure!(
            self.widen.is_none() || matches!(self.class, Class::Comparison),
            "--widen starts from comparison policies; use --class comparison"
        );
        if let Some(folder) = &self.proof {
            ensure!(
                matches!(self.class, Class::Table),
                "--proof is for the SAT solver's bounds on tables; use --class table"
            );
            return self.with_proof(&request, &ProofFolder::new(folder)?);
        }
        let search = |limits| match (self.class, self.widen) {
            (Class::Table, _) => table_search::search(&request, &limits),
            (Class::Comparison, None) => comparison::search(&request, &limits),
            (Class::Comparison, Some(aim)) => {
                let (cards, changes, seed) = (self.cards.clone(), self.changes, self.seed);
                comparison::widen(&comparison::Widening { cards, aim, changes, seed }, &limits)
            }
        };
        print(self.limits.start()?.run("search".into(), search)?)
    }

    fn with_proof(&self, request: &Request, folder: &ProofFolder) -> Result<Status> {
        let search = |limits| table_search::search_with_proof(request, &limits);
        let (outcome, proof) = self.limits.start()?.run("search".into(), search)?;
        let status = print(outcome)?;
        match proof {
            Ok(proof) => {
                folder.write(&proof)?;
                output::remark("proof written", proof.claim);
                Ok(status)
            }
            Err(stop) => {
                output::remark("undecided", format_args!("{}; no proof was written", why(stop)));
                Ok(Status::Undecided)
            }
        }
    }
}

fn print(outcome: Outcome) -> Result<Status> {
    match outcome {
        Outcome::Found(found) => {
            if let Some(stop) = found.stop {
                output::remark(
                    "note",
                    format_args!("{}; this is the best found so far", why(stop)),
                );
            }
            output::print(found.rules.source().trim_end()).map(|()| Status::Yes)
        }
        Outcome::NoneExists(sentence) => {
            output::remark("none exists", sentence);
            Ok(Status::No)
        }
        Outcome::Stopped(stop) => {
            output::remark("undecided", format_args!("{}; no policy was found", why(stop)));
            Ok(Status::Undecided)
        }
    }
}

fn why(stop: Stop) -> String {
    match stop {
        Stop::Work => "the search did its fixed amount of work (--timeout lets it go on)".into(),
        _ => stop.to_string(),
    }
}
