//! The report, field for field as its JSON has it.

use std::fmt;

use immobilizer_state::Count;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{Basin, Counterexample, MoveFigures};

/// The version of the report format that this release writes.
pub const FORMAT: u32 = 1;

/// What became of one policy for one number of cards. A figure that was not computed is `None`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of the format.
    #[serde(deserialize_with = "known_format")]
    pub format: u32,
    /// The number of cards. The verdict says nothing about any other number.
    pub cards: usize,
    /// The policy examined.
    pub policy: PolicyInfo,
    /// What reached the verdict.
    pub engine: Method,
    /// How the policy's choices were read, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choices: Option<Choices>,
    /// Proved, refuted or undecided.
    pub verdict: Verdict,
    /// The limit that left it undecided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The limit that cost a verdict some of the figures that were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incomplete: Option<Reason>,
    /// Either limit as a phrase, which for an incomplete report names the missing figures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// The number of states, (N+2)!/2.
    pub states: Count,
    /// The starts that do not lead to the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stuck: Option<Count>,
    /// The states other than the goal that have no move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_move: Option<Count>,
    /// The cycles that miss the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycles: Option<Count>,
    /// The states on those cycles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_cycles: Option<Count>,
    /// The sets of states that random play enters and never leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traps: Option<Count>,
    /// A simulation's seed.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "crate::seed")]
    pub seed: Option<u64>,
    /// The random starts it played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<u64>,
    /// Those that got stuck.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed: Option<u64>,
    /// Those that the move limit ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut_off: Option<u64>,
    /// In the last of a range of simulations, the power of N that the mean grows like.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub growth_exponent: Option<f64>,
    /// How many moves the starts need.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<MoveFigures>,
    /// What refutes the policy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    /// The few cycles that catch the most starts, most first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub basins: Vec<Basin>,
}

/// What a report records of its policy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PolicyInfo {
    /// The policy's name.
    pub name: String,
}

impl From<&str> for PolicyInfo {
    fn from(name: &str) -> PolicyInfo {
        PolicyInfo { name: name.into() }
    }
}

/// Defines an enum whose JSON and text are the same words.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident = $word:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        $(#[$doc])*
        pub enum $name { $($(#[$about])* #[serde(rename = $word)] $variant,)* }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $($name::$variant => $word,)* })
            }
        }
    };
}

words! {
    /// The answer.
    Verdict {
        /// Every state leads to the goal.
        Proved = "proved",
        /// Some state does not.
        Refuted = "refuted",
        /// A limit ended the run first.
        Undecided = "undecided",
    }
}

words! {
    /// What reached a verdict.
    #[non_exhaustive]
    Method {
        /// The engine that visits every state.
        Explicit = "explicit",
        /// The engine that holds sets of states as decision diagrams.
        Symbolic = "symbolic",
        /// Play from random starts, which can only refute.
        Simulation = "simulation",
        /// A certificate, which covers every number of cards.
        Certificate = "certificate",
    }
}

words! {
    /// What it means to win when a policy leaves the player a choice.
    #[derive(Default)]
    Choices {
        /// The policy must win whichever allowed move is taken.
        #[default]
        Every = "every",
        /// With each allowed move equally likely, the policy must win with probability 1.
        Random = "random",
    }
}

words! {
    /// The limit that left a report undecided, or incomplete.
    #[non_exhaustive]
    Reason {
        /// The run was cancelled.
        Cancelled = "cancelled",
        /// The time was up.
        Timeout = "timeout",
        /// The work did not fit in memory.
        Memory = "memory",
        /// A fixed allowance of counted work was used up.
        Work = "work",
        /// Only a sample of the starts was played.
        Sample = "sample",
    }
}

impl Report {
    /// Whether every state leads to the goal.
    pub fn is_proved(&self) -> bool {
        self.verdict == Verdict::Proved
    }

    /// Whether some state does not lead to the goal.
    pub fn is_refuted(&self) -> bool {
        self.verdict == Verdict::Refuted
    }

    /// The most moves any start needs, if a proof gave that.
    pub fn worst(&self) -> Option<u64> {
        self.moves.as_ref()?.worst
    }

    /// The mean number of moves over all starts of a proof, or over a simulation's winning runs.
    pub fn mean(&self) -> Option<f64> {
        let moves = self.moves.as_ref()?;
        moves.total.as_ref().map(|total| total.ratio(&self.states)).or(moves.mean)
    }
}

fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        FORMAT => Ok(FORMAT),
        other => Err(de::Error::custom(format_args!(
            "it has format {other}, and this release reads format {FORMAT}"
        ))),
    }
}
