//! What refutes a policy.

use immobilizer_state::{Count, Move, State};
use serde::{Deserialize, Serialize};

/// A cycle is listed in full while its steps hold at most this many cards together:
/// 100,000 steps of 20 cards.
pub const MAX_LISTED_CARDS: u64 = 2_000_000;

/// The most steps listed of a cycle past [`MAX_LISTED_CARDS`].
const STEPS_WHEN_CUT: u64 = 10;

/// A state with no move, a cycle that misses the goal, or a trap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// Which of the three it is.
    pub kind: Kind,
    /// The states in the trap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Count>,
    /// The moves in the cycle. If `steps` has fewer, it was cut short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// Whether the policy is known to have no shorter cycle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<bool>,
    /// The states and their moves. A cycle's last move leads back to its first state.
    pub steps: Vec<Step>,
    /// The move taken at each choice after the last listed step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub later_choices: Vec<Move>,
}

/// The kinds of [`Counterexample`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A state other than the goal with no move.
    NoMove,
    /// A cycle that misses the goal.
    Cycle,
    /// States that no allowed move leaves, without the goal; the steps are a cycle among them.
    Trap,
}

/// A state, and the move made from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// The state before the move.
    pub state: State,
    /// The move, unless the state has none.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub play: Option<Move>,
}

/// The counterexample of a state with no move.
pub fn no_move_example(state: State) -> Counterexample {
    Counterexample {
        kind: Kind::NoMove,
        size: None,
        length: None,
        shortest: None,
        steps: vec![Step { state, play: None }],
        later_choices: vec![],
    }
}

/// The cycle of `length` moves from `first`, not known to be the shortest. `next` gives the move of
/// each state in turn, and is asked only for the steps that are listed.
pub fn cycle_example(
    first: State,
    length: u64,
    mut next: impl FnMut(&State) -> Option<Move>,
) -> Counterexample {
    let whole = length.saturating_mul(first.cards() as u64) <= MAX_LISTED_CARDS;
    let mut state = first;
    let step = |_| {
        let step = Step { state: state.clone(), play: next(&state) };
        step.play.and_then(|play| state.apply(play));
        step
    };
    Counterexample {
        kind: Kind::Cycle,
        size: None,
        length: Some(length),
        shortest: Some(false),
        steps: (0..if whole { length } else { STEPS_WHEN_CUT }).map(step).collect(),
        later_choices: vec![],
    }
}
