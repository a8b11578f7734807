//! The report of a check on a measure or a predicate of the user's.

use std::fmt;

use immobilizer_state::{Count, State};
use serde::{Deserialize, Serialize};

use crate::{PolicyInfo, counted, printable};

/// What is claimed of every state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Claim {
    /// Each state but the goal has a move, and each move lowers the measure.
    Measure,
    /// Each run comes to a mark or the goal, and the measure falls from each mark to the next.
    Rounds,
    /// No move makes the predicate false where it was true.
    Invariant,
}

/// Where a claim fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Violation {
    /// `state` has no move.
    NoMove { state: State },
    /// Play from `state` never comes to a mark or the goal.
    Endless { state: State },
    /// `next`, a move or a round after `state`, has no lower measure.
    NotLower { state: State, next: State },
    /// The predicate is true of `state` and false of `next`, a move later.
    Broken { state: State, next: State },
}

/// Whether a [`Claim`] holds for one policy and one number of cards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LemmaReport {
    /// The version of the format.
    pub format: u32,
    /// The number of cards. The report says nothing about any other number.
    pub cards: usize,
    /// The policy examined.
    pub policy: PolicyInfo,
    /// What was checked.
    pub claim: Claim,
    /// The states it was checked on.
    pub states: Count,
    /// The least state where it fails, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub violation: Option<Violation>,
}

impl LemmaReport {
    /// Whether the claim is true of every state. For a measure or rounds, that proves the policy.
    pub fn holds(&self) -> bool {
        self.violation.is_none()
    }
}

impl fmt::Display for LemmaReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, cards) = (printable(&self.policy.name), counted(self.cards as u64, "card"));
        let (subject, holds) = match self.claim {
            Claim::Measure => ("The measure", "every move lowers it, so the policy wins"),
            Claim::Rounds => ("The measure", "every round lowers it, so the policy wins"),
            Claim::Invariant => ("The predicate", "once true, it stays true"),
        };
        let Some(violation) = &self.violation else {
            return write!(
                f,
                "{subject} holds for {name} on all {:#} states of {cards}: {holds}.",
                self.states
            );
        };
        write!(f, "{subject} fails for {name} with {cards}: ")?;
        match violation {
            Violation::NoMove { state } => write!(f, "{state} has no move."),
            Violation::Endless { state } => {
                write!(f, "play from {state} reaches no mark, nor the goal.")
            }
            Violation::NotLower { state, next } => {
                write!(f, "it does not fall from {state} to {next}.")
            }
            Violation::Broken { state, next } => {
                write!(f, "it is true of {state} and false of {next}.")
            }
        }
    }
}
