//! Finds one cycle of a policy in which every state has one move, without a bit for every state.
//!
//! Both searches go in a fixed order, so they find the same cycle on any number of threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use immobilizer_limits::Stop;
use immobilizer_state::StateIndex;

use crate::{
    fate::{Cycle, Fate, watched_fate},
    set::StateSet,
    site::Site,
};

/// How often a probe reports its progress.
const STARTS_PER_REPORT: u64 = 4096;

/// A probe takes one thread, so it plays no more than this many moves: a tenth of a second.
const MAX_PROBE_MOVES: u64 = 1 << 24;

/// Plays starts spread evenly over the index until about `budget` moves are spent, and gives where
/// each ends.
pub(crate) fn sample(site: Site, budget: u64) -> impl Iterator<Item = Result<Fate, Stop>> {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let (index, mut played, mut fraction) = (site.graph.index(), 0, 0u64);
    std::iter::from_fn(move || {
        fraction = fraction.wrapping_add(GOLDEN_RATIO);
        let start = StateIndex(((u128::from(fraction) * u128::from(index.states())) >> 64) as u64);
        let start = index.unrank_packed(start);
        (played < budget).then(|| watched_fate(site.watch, site.only_move(), start, &mut played))
    })
}

/// The first cycle that a sample of one move for so many states runs into. Finding none means nothing.
pub(crate) fn probe(site: Site, states_per_move: u64) -> Result<Option<Cycle>, Stop> {
    site.watch.begin("trying some starts", None)?;
    let fates = sample(site, (site.graph.index().states() / states_per_move).min(MAX_PROBE_MOVES));
    for (starts, fate) in (1u64..).zip(fates) {
        if let Some(cycle) = fate?.cycle() {
            return Ok(Some(cycle));
        } else if starts % STARTS_PER_REPORT == 0 {
            site.watch.advance(STARTS_PER_REPORT)?;
        }
    }
    Ok(None)
}

/// The cycle that the stuck state of least index leads to, if any state is stuck.
///
/// One walk counts the goal's tree in each range of the index. A second marks it in the first range
/// that falls short.
pub(crate) fn first_stuck(site: Site) -> Result<Option<Cycle>, Stop> {
    let index = site.graph.index();
    let (states, shift) = (index.states(), index.states().ilog2() * 2 / 3);
    let counts = site.watch.zeroed::<AtomicU64>(states.div_ceil(1 << shift))?;
    site.goal_tree("looking for a stuck start", &|batch| {
        batch.for_each_index(site, |at| _ = counts[(at.0 >> shift) as usize].fetch_add(1, Relaxed))
    })?;
    let ranges =
        (0..states).step_by(1 << shift).map(|first| first..states.min(first + (1 << shift)));
    let short = ranges.zip(&*counts).find(|(range, n)| n.load(Relaxed) < range.end - range.start);
    let Some((range, _)) = short else { return Ok(None) };

    let winners = StateSet::new(range.end - range.start, site.watch)?;
    site.goal_tree("singling out a stuck start", &|batch| {
        batch.for_each_index(site, |StateIndex(at)| {
            if range.contains(&at) {
                winners.insert(StateIndex(at - range.start));
            }
        })
    })?;
    let Some(StateIndex(offset)) = winners.first_absent() else { return Ok(None) };
    let start = index.unrank_packed(StateIndex(range.start + offset));
    watched_fate(site.watch, site.only_move(), start, &mut 0).map(Fate::cycle)
}
