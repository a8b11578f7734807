//! What a search is asked, and what it answers.

use std::ops::RangeInclusive;

use immobilizer_limits::Stop;
use immobilizer_policy::{Policy, Rules, TableError};
use immobilizer_report::Report;
use immobilizer_state::CardsError;

/// What to search for.
#[derive(Clone)]
pub struct Request<'a> {
    /// The policy must win for each of these numbers of cards. It is judged at the largest.
    pub cards: RangeInclusive<usize>,
    /// What makes one policy better than another.
    pub objective: Objective,
    /// Rules to start from. If they leave views with no move, their moves are kept and the gaps
    /// filled. If they leave none and lose, as little as possible is changed.
    pub from: Option<&'a dyn Policy>,
}

/// What a search makes as small as it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Objective {
    /// The most moves that any start needs.
    #[default]
    Worst,
    /// The mean number of moves over all starts.
    Mean,
}

/// How a search ended.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// With a winning policy.
    Found(Box<Found>),
    /// With the knowledge that no policy meets the request, and a sentence that says so.
    NoneExists(String),
    /// At a limit, before any policy was found.
    Stopped(Stop),
}

/// A policy that a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The policy. Its source is a rule file whose opening comments say what is known of it.
    pub rules: Rules,
    /// The proof of those very rules, for the largest number of cards.
    pub report: Report,
    /// Whether it is shown that no policy that meets the request is better.
    pub is_optimal: bool,
    /// The limit that ended the search early, if one did.
    pub stop: Option<Stop>,
}

/// A search or a count that cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// No cards, or too many.
    #[error(transparent)]
    Cards(#[from] CardsError),
    /// The rules to start from are not a policy.
    #[error(transparent)]
    Policy(#[from] TableError),
    /// A limit ended a count. A search that a limit ends has an [`Outcome`].
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The request is hopeless or makes no sense; the text gives the reason and the way out.
    #[error("{0}")]
    Refused(String),
}
