//! Tells when a worst case is plainly beyond an allowance, by finding it for smaller decks first.
//!
//! If the work has grown by a steady factor a card, it is taken to go on so. Otherwise it is taken to grow
//! like a power of N, fitted to the last two decks. It often grows faster and seldom slower, so the
//! forecast errs towards trying.

use immobilizer_limits::{Meter, Stop};
use immobilizer_policy::Table;

use crate::{thresholds::Thresholds, worst_case};

/// The first deck tried. Smaller ones say little.
const FEWEST_CARDS: usize = 8;
/// The decks tried have at least this many cards fewer than the whole, so that they cost little.
const MARGIN: usize = 5;
/// No larger deck is tried after one that took this share of the allowance.
const LAST_SHARE: u64 = 64;
/// A deck that takes this share of the allowance shows the whole to be hopeless.
const HOPELESS_SHARE: u64 = 6;

/// Growth is steady if no step of it is more than this many times another.
const STEADY: f64 = 1.2;

pub(crate) fn is_hopeless(table: &Table, meter: &Meter, outlines: bool) -> Result<bool, Stop> {
    let allowance = meter.left();
    if allowance == u64::MAX {
        return Ok(false);
    }
    // Even steps, since odd and even decks can differ.
    let decks =
        std::iter::successors(Some(FEWEST_CARDS), |cards| Some(cards + 2 * (cards / 10).max(1)));
    let mut trials: Vec<(f64, f64)> = vec![];
    for cards in decks.take_while(|cards| cards + MARGIN <= table.cards()) {
        let smaller = Table::compile(cards, &|view| table.moves(view));
        let (smaller, before) = (smaller.expect("a table is a policy"), meter.spent());
        let trial = || worst_case::find(&smaller, meter, Thresholds::USUAL, outlines).map(Some);
        match meter.attempt(allowance / HOPELESS_SHARE, trial)? {
            None => return Ok(true),
            // The policy is meant for the whole deck, and loses on this one.
            Some(None) => return Ok(false),
            Some(Some(_)) => trials.push((cards as f64, (meter.spent() - before) as f64)),
        }
        if meter.spent() - before > allowance / LAST_SHARE {
            break;
        }
    }
    Ok(forecast(&trials, table.cards()) > meter.left() as f64)
}

/// The work for `whole` cards, from that of smaller decks. It uses products and square roots alone,
/// since logarithms round differently from one machine to another.
fn forecast(trials: &[(f64, f64)], whole: usize) -> f64 {
    let [.., (fewer, less), (cards, work)] = trials[..] else { return 0.0 };
    let powers = |ratio: f64| std::iter::successors(Some(ratio), move |power| Some(power * ratio));
    let raised = |ratio: f64, exponent| powers(ratio).take(exponent).last().unwrap_or(1.0);
    let ratios = trials.windows(2).map(|pair| pair[1].1 / pair[0].1);
    let is_steady = ratios.clone().all(|ratio| ratios.clone().all(|other| ratio <= STEADY * other));
    if ratios.len() > 2 && is_steady && cards - fewer == 2.0 {
        return work * raised((work / less).sqrt(), whole - cards as usize);
    }
    work * raised(
        whole as f64 / cards,
        powers(cards / fewer).take_while(|&power| power <= work / less).count(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_tells_exponential_work_from_polynomial_and_overestimates_neither() {
        for work in [|cards: f64| 2f64.powf(cards), |cards: f64| cards.powi(5)] {
            let trials = [8.0, 10.0, 12.0, 14.0].map(|cards| (cards, work(cards)));
            let share = forecast(&trials, 30) / work(30.0);
            assert!((0.4..=1.001).contains(&share), "{share}");
        }
    }
}
