//! Finds cycles a [`Family`] at a time: one that never digs deep is the same cycle whatever lies below.
//!
//! Each view is played forwards, and its family is split only when a move uncovers an unknown card.
//! The states of a cycle are put in an order that the unknown cards cannot change, and play is given up
//! at a state that comes before its start. So each cycle is found once, from its first state. Each round
//! allows one more card to be uncovered, and takes only the cycles that need just that many.

use std::cmp::Ordering;

use immobilizer_limits::Stop;
use immobilizer_state::{
    CycleFinder, PackedState, Stack, View,
    family::{self, Family},
};

use super::{Census, Forest, weighing::Scales};

/// Adds trees to `census` until it has all `stuck` states, or gives up after a round that plays more
/// moves than the `budget`.
pub(super) fn complete(
    mut census: Census,
    forest: Forest,
    stuck: u64,
    budget: u64,
) -> Result<Option<Census>, Stop> {
    let (site, index) = (forest.site, forest.site.graph.index());
    let views: Vec<_> = View::all(index.cards()).map(View::numbers).collect();
    let (mut played, mut depth) = (0, 0);
    site.watch.begin("finding the shallow cycles", Some(stuck - census.stuck))?;
    while census.stuck != stuck {
        if played > budget || depth > index.cards() {
            return Ok(None);
        }
        let start = || Round { scales: Scales::new(forest), depth, played: 0 };
        let parts = site.crew.share(views.len() as u64, 1, start, |round, at| {
            let family = Family::of_tops(views[at.start as usize], index.cards());
            round.follow(family, family.shown, 0, 0)?;
            round.scales.report_progress()
        })?;
        (played, depth) = (parts.iter().map(|round| round.played).sum(), depth + 1);
        census = parts.into_iter().map(|round| round.scales.census).fold(census, Census::merge);
    }
    Ok(Some(census))
}

/// The place of a state's view in the order. It is scrambled, so that most runs soon meet an earlier one.
#[inline(always)]
fn place(state: PackedState) -> u32 {
    let [left, middle, right] = state.tops();
    let mixed = ((left << 8 | middle << 4 | right) as u32).wrapping_mul(0x9E37_79B1);
    (mixed ^ mixed >> 15).wrapping_mul(0x9E37_79B1)
}

/// The order among states of one view. With equal heights, the unknown cards lie in the same places.
#[inline(always)]
fn within_view(state: PackedState) -> (usize, usize, PackedState) {
    (state.height(Stack::Left), state.height(Stack::Middle), state)
}

/// One thread's part of a round.
struct Round<'a> {
    scales: Scales<'a>,
    /// How many places a run may uncover.
    depth: usize,
    played: u64,
}

impl Round<'_> {
    /// Plays on from `state`, which is `length` moves after `start`, with `depth` places uncovered.
    fn follow(
        &mut self,
        start: Family,
        mut state: PackedState,
        mut length: u64,
        depth: usize,
    ) -> Result<(), Stop> {
        let (site, first) = (self.scales.forest.site, place(start.shown));
        let (goal, mut finder) = (site.graph.goal(), CycleFinder::new(state));
        let (stack, depth) = loop {
            self.played += 1;
            site.watch.check_at(self.played)?;
            let here = place(state);
            if here < first || state == goal {
                return Ok(());
            } else if family::may_be(state, goal) {
                break (Stack::Left, depth);
            } else if here == first && length > 0 {
                match within_view(state).cmp(&within_view(start.shown)) {
                    Ordering::Equal if depth == self.depth => {
                        return self.scales.weigh(start, length);
                    }
                    Ordering::Less | Ordering::Equal => return Ok(()),
                    Ordering::Greater => {}
                }
            }
            let Some(step) = site.graph.moves_of_view(state).first() else {
                let is_new_root = length == 0 && self.depth == 0;
                return if is_new_root { self.scales.weigh(start, 0) } else { Ok(()) };
            };
            (state, length) = (state.after(step), length + 1);
            if family::is_unknown(state, step.from, 0) {
                if depth == self.depth {
                    return Ok(());
                }
                break (step.from, depth + 1);
            } else if finder.visit(&state).is_some() && state != start.shown {
                return Ok(());
            }
        };
        start.split(stack, |part, reveal| self.follow(part, reveal.in_state(state), length, depth))
    }
}
