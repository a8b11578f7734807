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
    /// In a simulation, the mean of the runs that won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean: Option<f64>,
    /// Half the width of the 95% confidence interval of that mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    /// Their standard deviation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deviation: Option<f64>,
    /// The longest of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<u64>,
    /// The fewest moves that suffice for half of the starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub median: Option<u64>,
    /// The fewest moves that suffice for 99 in 100 starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p99: Option<u64>,
    /// Entry k counts the starts that need k moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub histogram: Option<Vec<Count>>,
    /// The longest run that a search for bad starts found: a lower bound on the worst case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub longest: Option<Run>,
    /// The expected moves when choices are taken at random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Expected>,
}

/// The figures of a whole histogram, which is not itself kept.
pub fn histogram_figures(histogram: &[u64], worst_start: State) -> MoveFigures {
    let counts = (0..).zip(histogram.iter().copied());
    let total = counts.clone().map(|(moves, n)| u128::from(moves) * u128::from(n)).sum();
    MoveFigures {
        worst: (histogram.len() as u64).checked_sub(1),
        worst_start: Some(worst_start),
        total: Some(Count::from_u128(total)),
        ..percentiles(counts)
    }
}

/// The median and the 99th percentile, from rising numbers of moves, each with its count.
pub fn percentiles(counts: impl Iterator<Item = (u64, u64)> + Clone) -> MoveFigures {
    let all: u128 = counts.clone().map(|(_, count)| u128::from(count)).sum();
    let percentile = |percent: u128| {
        let mut covered = 0;
        counts.clone().find_map(|(moves, count)| {
            covered += u128::from(count);
            (100 * covered >= percent * all).then_some(moves)
        })
    };
    MoveFigures { median: percentile(50), p99: percentile(99), ..MoveFigures::default() }
}

/// One run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// The moves it made.
    pub moves: u64,
    /// Whether it reached the goal, and was not cut off.
    pub won: bool,
    /// Where it began.
    pub start: State,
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
