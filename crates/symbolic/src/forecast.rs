//! Tells when a worst case is plainly beyond an allowance, by finding it for smaller decks first.
//!
//! The work is taken to grow like a power of N, fitted to the last two decks. It often grows faster and
//! seldom slower, so the forecast errs towards trying.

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
    let [.., (fewer, less), (cards, work)] = trials[..] else { return Ok(false) };
    // Products alone, since logarithms round differently from one machine to another.
    let powers = |ratio: f64| std::iter::successors(Some(ratio), move |power| Some(power * ratio));
    let exponent = powers(cards / fewer).take_while(|&power| power <= work / less).count();
    let growth = powers(table.cards() as f64 / cards).take(exponent).last().unwrap_or(1.0);
    Ok(work * growth > meter.left() as f64)
}
