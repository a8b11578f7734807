//! Chooses how far to count the hidden cards round the tops: as far as the rules can tell, within reason.

use immobilizer_certificate::{End, regions};
use immobilizer_limits::{Meter, Stop};
use immobilizer_policy::{Gap, Region, Rules};
use immobilizer_state::View;

/// Enough for cards 1 to 3, for `n` and `n - 1`, and for tops that differ by 1 or 2.
const MOST: [u8; 3] = [3, 2, 2];

/// The least caps on the gaps that tell as much of `rules` as [`MOST`] does.
pub(crate) fn needed(rules: &Rules, meter: &Meter) -> Result<[u8; 3], Stop> {
    let answer = |ranks, gaps| {
        meter.spend(4 * rules.lines().len())?;
        let possible = rules.possible(&Region { ranks, gaps });
        Ok((possible.moves(), possible.no_move))
    };
    let mut answers = vec![];
    for tops in View::all(3).map(|view| view.numbers().map(|top| top as u8)) {
        let count = tops.iter().filter(|&&top| top > 0).count();
        for gaps in
            regions(count, MOST).into_iter().filter(|_| tops.iter().max() == Some(&(count as u8)))
        {
            answers.push((answer(tops, gaps.clone())?, tops, gaps));
        }
    }
    let tells_all = |caps| {
        answers.iter().try_fold(true, |same, (fine, tops, gaps)| {
            Ok(same && *fine == answer(*tops, capped(gaps, caps))?)
        })
    };
    let mut caps = MOST;
    for which in 0..caps.len() {
        while caps[which] > 0 {
            let mut fewer = caps;
            fewer[which] -= 1;
            if !tells_all(fewer)? {
                break;
            }
            caps = fewer;
        }
    }
    Ok(caps)
}

/// How many cards at each end of the deck may be named by rules that need these caps.
pub(crate) fn named_cards([low, inner, high]: [u8; 3]) -> Vec<(End, u8)> {
    let ends = [(End::Greatest, high, MOST[2]), (End::Least, low, MOST[0])];
    let named = ends.into_iter().filter(|&(_, cap, _)| cap > 0);
    named.map(|(end, cap, most)| (end, most.min(cap + inner))).collect()
}

fn capped(gaps: &[Gap], [low, inner, high]: [u8; 3]) -> Vec<Gap> {
    let caps = [low].into_iter().chain(vec![inner; gaps.len() - 2]).chain([high]);
    let cap = |(&gap, cap)| {
        if matches!(gap, Gap::Exactly(size) if size < cap) { gap } else { Gap::AtLeast(cap) }
    };
    gaps.iter().zip(caps).map(cap).collect()
}
