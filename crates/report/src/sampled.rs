//! The text of a simulation's report, in words that cannot be read as a proof.

use std::fmt::{self, Write};

use immobilizer_state::Count;

use crate::{MoveFigures, Reason, Report, counted, printable};

impl Report {
    /// Whether this is a simulation in which every run reached the goal. That is not a proof.
    pub fn every_run_won(&self) -> bool {
        self.reason == Some(Reason::Sample) && (self.failed, self.cut_off) == (Some(0), Some(0))
    }

    /// What the runs of a simulation came to.
    pub(crate) fn sample_finding(&self) -> Option<String> {
        let (runs, failed, cut_off) = (self.runs?, self.failed?, self.cut_off?);
        let starts = counted(runs, "random start");
        let finding = match (failed, self.is_refuted()) {
            (0, true) => "the search for bad starts found one that never reaches the goal".into(),
            (_, true) => format!("play got stuck from {:#} of {starts}", Count::from(failed)),
            (_, false) => format!("no failure was seen in {starts}, which does not rule one out"),
        };
        let cut =
            (cut_off > 0).then(|| format!("the move limit cut {} off", counted(cut_off, "run")));
        let stop =
            self.reason.and(self.detail.as_deref()).map(|why| format!("then {}", printable(why)));
        Some([Some(finding), cut, stop].into_iter().flatten().collect::<Vec<_>>().join("; "))
    }
}

pub(crate) fn write_sample(f: &mut dyn Write, moves: &MoveFigures) -> fmt::Result {
    let (Some(mean), Some(median), Some(p99), Some(max)) =
        (moves.mean, moves.median, moves.p99, moves.max)
    else {
        return Ok(());
    };
    write!(f, "\nMoves in the runs that won: mean {mean:.1}")?;
    if let Some(margin) = moves.margin {
        write!(f, " (95% interval {:.1} to {:.1})", mean - margin, mean + margin)?;
    }
    let [median, p99, max] = [median, p99, max].map(Count::from);
    write!(f, ", median {median:#}, 99th percentile {p99:#}, longest {max:#}.")?;
    moves.longest.iter().try_for_each(|run| {
        let (moves, cut) =
            (counted(run.moves, "move"), if run.won { "" } else { ", and was cut off" });
        write!(
            f,
            "\nThe worst case is at least {moves}. This start took that many{cut}:\n{}",
            run.start
        )
    })
}
