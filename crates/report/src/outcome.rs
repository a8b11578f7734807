//! What an engine finds out, and the one place where that becomes a [`Report`].
//!
//! An engine writes each thing into its [`Outcome`] as soon as it knows it, the verdict first. So a
//! limit that ends the engine costs only what was still to come.

use immobilizer_limits::{Progress, Stop};
use immobilizer_state::Count;

use crate::{
    Basin, Choices, Counterexample, FORMAT, Method, MoveFigures, PolicyInfo, Reason, Report,
    Verdict,
};

/// A verdict, with its witness.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// Every state leads to the goal.
    Proved,
    /// Some state does not.
    Refuted(Counterexample),
}

/// The figures that are asked for besides the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanted {
    /// Any at all: a proof's moves, and a refutation's counts.
    pub figures: bool,
    /// A proof's histogram of moves.
    pub histogram: bool,
    /// A proof's expected moves under random choices.
    pub expected: bool,
}

impl Wanted {
    /// The verdict alone.
    pub const VERDICT: Wanted = Wanted { figures: false, histogram: false, expected: false };
}

impl Default for Wanted {
    fn default() -> Wanted {
        Wanted { figures: true, ..Wanted::VERDICT }
    }
}

/// The figures found so far. Each means what the field of [`Report`] with its name does.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Figures {
    pub stuck: Option<Count>,
    pub no_move: Option<Count>,
    pub cycles: Option<Count>,
    pub on_cycles: Option<Count>,
    pub traps: Option<Count>,
    pub basins: Vec<Basin>,
    pub moves: Option<MoveFigures>,
    pub sample: Option<SampleCounts>,
}

/// The runs that a simulation finished. Each count means what the field of [`Report`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct SampleCounts {
    pub seed: u64,
    pub runs: u64,
    pub failed: u64,
    pub cut_off: u64,
}

/// Hears of a verdict as soon as it is known, before its figures are.
pub type VerdictListener<'a> = &'a (dyn Fn(&Outcome) + Sync);

/// All that is known of one policy for one number of cards. It is not yet replayed.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The number of cards.
    pub cards: usize,
    /// What reached the verdict, or was trying to.
    pub engine: Method,
    /// How the policy's choices were read, if it has any.
    pub choices: Option<Choices>,
    /// The verdict, once there is one.
    pub finding: Option<Finding>,
    /// The figures.
    pub figures: Figures,
    /// The figures that are being looked for, in words such as "the worst case".
    pub sought: &'static str,
    /// The limit that ended the work early, if one did.
    pub stop: Option<Stop>,
    /// How far the work had got by its end.
    pub progress: Option<Progress>,
}

impl Outcome {
    /// Nothing known yet.
    pub fn new(cards: usize, engine: Method) -> Outcome {
        let figures = Figures::default();
        let sought = "its figures";
        Outcome {
            cards,
            engine,
            choices: None,
            finding: None,
            figures,
            sought,
            stop: None,
            progress: None,
        }
    }

    /// Records the verdict, or a better witness of it. `listener` hears of the first.
    pub fn settle(&mut self, finding: Finding, listener: VerdictListener) {
        if self.finding.replace(finding).is_none() {
            listener(self);
        }
    }

    /// Whether the policy is known to win.
    pub fn is_proved(&self) -> bool {
        self.finding == Some(Finding::Proved)
    }

    /// The report of this outcome, for the policy with this name.
    pub fn into_report(self, name: &str) -> Report {
        let Outcome { cards, engine, choices, finding, figures, sought, stop, progress } = self;
        let Figures { stuck, no_move, cycles, on_cycles, traps, basins, moves, sample } = figures;
        let (verdict, counterexample) = match finding {
            Some(Finding::Proved) => (Verdict::Proved, None),
            Some(Finding::Refuted(example)) => (Verdict::Refuted, Some(example)),
            None => (Verdict::Undecided, None),
        };
        let limit = stop.map(Reason::from);
        let (reason, incomplete, detail) = match verdict {
            Verdict::Undecided => {
                (limit.or(Some(Reason::Sample)), None, stop.map(|stop| halt(stop, progress)))
            }
            _ => (None, limit, stop.map(|stop| format!("it lacks {sought}, because {stop}"))),
        };
        Report {
            format: FORMAT,
            cards,
            policy: PolicyInfo::from(name),
            engine,
            choices,
            verdict,
            reason,
            incomplete,
            detail,
            states: Count::states(cards),
            stuck,
            no_move,
            cycles,
            on_cycles,
            traps,
            seed: sample.map(|sample| sample.seed),
            runs: sample.map(|sample| sample.runs),
            failed: sample.map(|sample| sample.failed),
            cut_off: sample.map(|sample| sample.cut_off),
            growth_exponent: None,
            moves,
            counterexample,
            basins,
        }
    }
}

/// Why there is no verdict, and how far the run got, unless the report is the same on every machine.
fn halt(stop: Stop, progress: Option<Progress>) -> String {
    match progress.filter(|_| stop != Stop::Work) {
        Some(progress) => format!("{stop} ({progress})"),
        None => stop.to_string(),
    }
}

impl From<Stop> for Reason {
    fn from(stop: Stop) -> Reason {
        match stop {
            Stop::Cancelled => Reason::Cancelled,
            Stop::Timeout => Reason::Timeout,
            Stop::Work => Reason::Work,
            Stop::Memory { .. } => Reason::Memory,
        }
    }
}
