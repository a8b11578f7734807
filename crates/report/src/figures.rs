//! The figures that come with a verdict.

use immobilizer_state::{Count, State};
use serde::{Deserialize, Serialize};

/// How many moves the starts need.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveFigures {
    /// The most moves any start needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst: Option<u64>,
    /// The least start that needs that many.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst_start: Option<State>,
    /// The moves of all starts, summed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<Count>,
    /// The fewest moves that suffice for half of the starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub median: Option<u64>,
    /// The fewest moves that suffice for 99 in 100 starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p99: Option<u64>,
    /// Entry k counts the starts that need k moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub histogram: Option<Vec<Count>>,
    /// The expected moves when choices are taken at random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Expected>,
}

impl MoveFigures {
    /// The figures of a whole histogram, which is not itself kept.
    #[doc(hidden)]
    pub fn of_histogram(histogram: &[u64], worst_start: State) -> MoveFigures {
        let starts: u128 = histogram.iter().map(|&count| u128::from(count)).sum();
        let total: u128 = histogram.iter().zip(0..).map(|(&n, moves)| u128::from(n) * moves).sum();
        let percentile = |percent: u128| {
            let mut covered = 0;
            let enough = |&count: &u64| {
                covered += u128::from(count);
                100 * covered >= percent * starts
            };
            histogram.iter().position(enough).map(|moves| moves as u64)
        };
        MoveFigures {
            worst: percentile(100),
            worst_start: Some(worst_start),
            total: Some(Count::from_u128(total)),
            median: percentile(50),
            p99: percentile(99),
            ..MoveFigures::default()
        }
    }
}

/// The expected number of moves when each allowed move is equally likely.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expected {
    /// From the start where it is greatest.
    pub worst: f64,
    /// From a start drawn uniformly.
    pub mean: f64,
    /// Each figure is within this fraction of its true value.
    pub relative_error: f64,
}

/// A cycle, and how many starts end up on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Basin {
    /// The starts that lead to the cycle, its own states included.
    pub starts: Count,
    /// The moves in the cycle.
    pub length: u64,
    /// The least state on the cycle.
    pub state: State,
}
