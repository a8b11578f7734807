//! `trace`.

use std::{io::ErrorKind, path::PathBuf};

use anyhow::{Result, anyhow};
use immobilizer::{Ending, Tracer};
use immobilizer_report::{StepRows, counted};
use immobilizer_state::ParsedState;

use crate::{
    input::{self, POLICY_HELP},
    output::{self, Status},
    supervision::LimitArgs,
    values,
};

/// Play one start, naming the rule behind each move
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  immobilizer trace fzy --from \"3 2 | - | 1\"
  immobilizer trace winkler --from \"Q, K | - | A\"

Exit status: 0 the goal, 1 a cycle or no move, 2 bad input, 3 cut off.")]
pub(super) struct Trace {
    #[arg(help = POLICY_HELP)]
    policy: PathBuf,
    /// The start: three stacks, top card first. Cards are A K Q, or numbers taken by rank
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    from: String,
    #[arg(long, value_name = "K", help = values::MAX_MOVES_HELP)]
    max_moves: Option<u64>,
    /// Seed the coins that settle the policy's choices
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print how the run ends, without its steps
    #[arg(long, short)]
    quiet: bool,
}

impl Trace {
    pub(super) fn run(self) -> Result<Status> {
        let ParsedState { state: start, renumbered, .. } =
            self.from.parse().map_err(|error| anyhow!("in --from, {error}"))?;
        let policy = input::policy(&self.policy)?;
        if renumbered {
            output::remark("note", format_args!("the cards are renumbered by rank, as {start}"));
        }
        let supervisor = LimitArgs::default().start_alone();
        let tracer =
            self.max_moves.into_iter().fold(Tracer::new().seed(self.seed), Tracer::max_moves);
        let trace = supervisor.run("trace".into(), |l| tracer.limits(l).trace(&start, &policy));
        if !self.quiet {
            let rows = StepRows::new(start.cards(), &policy);
            let written = output::write(|out| {
                writeln!(out, "{}", rows.heading())?;
                trace.replay(|step, state, play| match supervisor.is_cancelled() {
                    true => Err(ErrorKind::Interrupted.into()),
                    false => writeln!(out, "{}", rows.row(step, state, play)),
                })
            });
            if supervisor.is_cancelled() {
                return Ok(Status::Undecided);
            }
            written?;
        }
        let moves = counted(trace.moves, "move");
        let (status, ending) = match trace.ending {
            Ending::Goal => (Status::Yes, format!("Reached the goal in {moves}.")),
            Ending::NoMove => (Status::No, format!("Stuck after {moves}: the state has no move.")),
            Ending::Cycle { length } => {
                let (last, cycle) = (trace.moves, counted(length, "move"));
                let first = last - length;
                (
                    Status::No,
                    format!("Stuck in a cycle of {cycle}: step {last} is step {first} again."),
                )
            }
            Ending::CutOff => (Status::Undecided, format!("Cut off after {moves} by --max-moves.")),
            Ending::Stopped(stop) => (Status::Undecided, format!("Stopped after {moves}: {stop}.")),
        };
        output::print(ending).map(|()| status)
    }
}
