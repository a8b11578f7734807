//! What a number of runs add up to. Adding is exact, so the order of the runs does not matter.

use std::{cmp::Reverse, collections::BTreeMap};

use immobilizer_report::{MoveFigures, Report, percentiles};

use crate::{Ending, game::Game};

/// The normal distribution's 97.5th percentile.
const Z_95: f64 = 1.959_964;
/// With fewer runs than this, the normal approximation gives no interval worth stating.
const MIN_RUNS_FOR_INTERVAL: u64 = 30;

#[derive(Default)]
pub(crate) struct Sample {
    /// For each length, the runs that won in it.
    wins: BTreeMap<u64, u64>,
    pub(crate) failed: u64,
    pub(crate) cut_off: u64,
    /// The length and the number of the first of the longest wins.
    pub(crate) longest: Option<(u64, Reverse<u64>)>,
    /// The first run that failed, as it ended.
    pub(crate) failure: Option<(u64, Game, Ending)>,
}

impl Sample {
    pub(crate) fn add(&mut self, run: u64, game: Game, ending: Ending) {
        match ending {
            Ending::Goal => {
                *self.wins.entry(game.moves).or_default() += 1;
                self.longest = self.longest.max(Some((game.moves, Reverse(run))));
            }
            Ending::CutOff | Ending::Stopped(_) => self.cut_off += 1,
            Ending::NoMove | Ending::Cycle { .. } => {
                self.failed += 1;
                self.keep_first(Some((run, game, ending)));
            }
        }
    }

    fn keep_first(&mut self, failure: Option<(u64, Game, Ending)>) {
        self.failure =
            self.failure.take().into_iter().chain(failure).min_by_key(|failure| failure.0);
    }

    pub(crate) fn merge(mut self, other: Sample) -> Sample {
        other
            .wins
            .into_iter()
            .for_each(|(moves, runs)| *self.wins.entry(moves).or_default() += runs);
        self.keep_first(other.failure);
        Sample {
            failed: self.failed + other.failed,
            cut_off: self.cut_off + other.cut_off,
            longest: self.longest.max(other.longest),
            ..self
        }
    }

    /// How many runs there were.
    pub(crate) fn runs(&self) -> u64 {
        self.wins.values().sum::<u64>() + self.failed + self.cut_off
    }

    /// The figures of the runs that won, if any did.
    pub(crate) fn figures(&self) -> Option<MoveFigures> {
        let max = *self.wins.keys().next_back()?;
        let runs: u64 = self.wins.values().sum();
        let average = |of: &dyn Fn(f64) -> f64| {
            self.wins.iter().map(|(&moves, &n)| of(moves as f64) * n as f64).sum::<f64>()
                / runs as f64
        };
        let mean = average(&|moves| moves);
        let variance = average(&|moves| (moves - mean) * (moves - mean));
        let deviation = (runs > 1).then(|| (variance * runs as f64 / (runs - 1) as f64).sqrt());
        let margin = deviation
            .filter(|_| runs >= MIN_RUNS_FOR_INTERVAL)
            .map(|d| Z_95 * d / (runs as f64).sqrt());
        let mut figures = percentiles(self.wins.iter().map(|(&moves, &n)| (moves, n)));
        (figures.mean, figures.max) = (Some(rounded(mean)), Some(max));
        (figures.deviation, figures.margin) = (deviation.map(rounded), margin.map(rounded));
        Some(figures)
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

/// The k for which the mean moves of simulations grow most like N to the power k: the slope of a
/// least-squares line through their logarithms. It needs two sizes at which every run won.
pub fn growth_exponent(reports: &[Report]) -> Option<f64> {
    let clean = reports.iter().filter(|report| report.every_run_won());
    let points = clean.filter_map(|report| Some(((report.cards as f64).ln(), report.mean()?.ln())));
    let points: Vec<(f64, f64)> = points.filter(|point| point.1.is_finite()).collect();
    let centre = points.iter().map(|point| point.0).sum::<f64>() / points.len() as f64;
    let moment =
        |of: fn(&(f64, f64)) -> f64| points.iter().map(|p| (p.0 - centre) * of(p)).sum::<f64>();
    let spread = points.iter().any(|point| point.0 != points[0].0);
    spread.then(|| rounded(moment(|point| point.1) / moment(|point| point.0)))
}
