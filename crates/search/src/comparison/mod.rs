//! Counts and searches the comparison policies.
//!
//! Such a policy gives a move to each of 15 `shape`s, which makes 1,528,823,808 policies. Short cycles
//! cut them down to a list of `candidates`. A `census` proves or refutes each of those, and a `search`
//! holds a `contest` among them, in which a `bound` dismisses nearly all without a proof.
//! The `wide` policies add exceptions that ask for a `clue` beyond the shape.

mod bound;
mod candidates;
mod census;
mod clue;
mod contest;
mod deck;
mod draft;
mod policy;
mod search;
mod shape;
mod symmetry;
mod track;
mod wide;

use std::ops::RangeInclusive;

use immobilizer_state::CardsError;

pub use self::{
    census::{Census, MAX_COUNTED_CARDS, count},
    policy::Comparison,
    search::{MAX_SEARCHED_CARDS, search},
    wide::{Widening, widen},
};
use crate::SearchError;

/// Refuses a range that is empty, starts at 0 or goes past `limit`, which `reason` explains.
fn check_range(
    cards: &RangeInclusive<usize>,
    limit: usize,
    reason: &str,
) -> Result<(), SearchError> {
    match (*cards.start(), *cards.end()) {
        (0, _) => Err(CardsError::NoCards.into()),
        (first, last) if first > last => Err(SearchError::Refused(format!(
            "the range {first}..{last} holds no number of cards; write {last}..{first}"
        ))),
        (_, last) if last > limit => Err(SearchError::Refused(format!(
            "{reason}, which is hopeless for {last} cards; ask for at most {limit}"
        ))),
        _ => Ok(()),
    }
}
