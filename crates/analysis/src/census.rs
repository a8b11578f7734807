//! Counts the cycles of a refuted policy without choices, and the starts that each one traps.
//!
//! The states fall into trees: the goal's, one for each state with no move, and one for each cycle,
//! rooted at its least state. With the goal's tree marked, any unmarked state is played forwards to
//! its root. The one thread that marks the root walks that tree backwards and marks the rest, so
//! each tree is counted once, whichever thread comes first.
//!
//! Marking is most of the cost. When a few large trees hold all the stuck states, a sample of starts
//! finds their roots, and their sizes adding up to the stuck count shows that there is no other.

use std::{
    cmp::Reverse,
    ops::ControlFlow::{Break, Continue},
};

use immobilizer_limits::Stop;
use immobilizer_state::{PackedState, StateIndex};

use crate::{
    fate::{Cycle, Fate, fate, watched_fate},
    set::StateSet,
    site::Site,
    stuck::sample,
    tree::Batch,
};

/// How many of the largest basins a report lists.
const LISTED_BASINS: usize = 3;
/// A tree of more states than this goes to the vector walk and to other threads.
const SMALL_TREE: u64 = 2048;

/// A sample is given up at a tree with less than this fraction of the stuck states.
const FEW_TREES: u64 = 32;
/// It plays one move for this many states.
const STATES_PER_SAMPLE_MOVE: u64 = 16;

#[derive(Default)]
pub(crate) struct Census {
    pub(crate) stuck: u64,
    pub(crate) cycles: u64,
    pub(crate) shortest: Option<Cycle>,
    /// The cycles that trap the most starts, most first.
    pub(crate) basins: Vec<(Reverse<u64>, Cycle)>,
}

impl Census {
    /// Adds a tree of `starts` states.
    #[inline(always)]
    fn add(&mut self, fate: Fate, starts: u64) {
        self.stuck += starts;
        if let Some(cycle) = fate.cycle() {
            self.cycles += 1;
            self.offer(starts, cycle);
        }
    }

    #[inline(always)]
    fn offer(&mut self, starts: u64, cycle: Cycle) {
        if self.shortest.is_none_or(|shortest| cycle < shortest) {
            self.shortest = Some(cycle);
        }
        let basin = (Reverse(starts), cycle);
        if self.basins.get(LISTED_BASINS - 1).is_none_or(|last| basin < *last) {
            self.basins.push(basin);
            self.basins.sort();
            self.basins.truncate(LISTED_BASINS);
        }
    }

    fn merge(mut self, other: Census) -> Census {
        other.basins.into_iter().for_each(|(Reverse(starts), cycle)| self.offer(starts, cycle));
        Census {
            stuck: self.stuck + other.stuck,
            cycles: self.cycles + other.cycles,
            shortest: self.shortest.into_iter().chain(other.shortest).min(),
            basins: self.basins,
        }
    }
}

/// The census of a policy that has this many `stuck` states.
pub(crate) fn census(site: Site, stuck: u64) -> Result<Census, Stop> {
    let (goal, states) = (site.graph.goal(), site.graph.index().states());
    let (mut census, mut roots) = (Census::default(), vec![goal]);
    site.watch.begin("trying some starts", None)?;
    for fate in sample(site, states / STATES_PER_SAMPLE_MOVE) {
        let fate = fate?;
        if !roots.contains(&fate.root()) {
            roots.push(fate.root());
            let starts = site.tree(&[fate.root(), goal], &|_| ())?.states();
            census.add(fate, starts);
            if census.stuck == stuck {
                return Ok(census);
            } else if starts < stuck / FEW_TREES {
                break;
            }
        }
    }
    by_marking(site)
}

fn by_marking(site: Site) -> Result<Census, Stop> {
    let (index, watch) = (site.graph.index(), site.watch);
    let marked = site.set()?;
    let goal = site.graph.goal();
    let past_goal = site.graph.moves_of_view(goal).first().map_or(goal, |step| goal.after(step));
    let beyond_goal = watched_fate(watch, site.only_move(), past_goal, &mut 0)?.root();
    let survey = Survey { site, marked, beyond_goal };
    site.goal_tree("marking the starts that win", &|batch| survey.mark(batch))?;
    watch.begin("finding the cycles", Some(index.states()))?;
    let start = || (Census::default(), vec![]);
    let parts = site.crew.share(index.states(), 1 << 14, start, |(census, stack), range| {
        let mut claimed_alone = 0;
        survey.marked.for_each_absent(index, range, |_, state| {
            claimed_alone += survey.trace(state, census, stack)?;
            Ok(())
        })?;
        watch.advance(claimed_alone)
    })?;
    Ok(parts.into_iter().map(|(census, _)| census).fold(Census::default(), Census::merge))
}

struct Survey<'a> {
    site: Site<'a>,
    marked: StateSet<'a>,
    /// The root that play would come to if it went on from the goal.
    beyond_goal: PackedState,
}

impl Survey<'_> {
    #[inline(always)]
    fn rank(&self, state: PackedState) -> StateIndex {
        self.site.graph.index().rank_packed(state)
    }

    fn mark(&self, batch: &Batch) {
        batch.for_each_index(self.site, |index| _ = self.marked.insert(index));
    }

    /// Counts the tree that holds `start`, unless another thread does. Returns the states marked
    /// that the watch has not been told of.
    #[inline(always)]
    fn trace(
        &self,
        start: PackedState,
        census: &mut Census,
        stack: &mut Vec<PackedState>,
    ) -> Result<u64, Stop> {
        let mut played = 0;
        let fate = fate(self.site.only_move(), start, |state| {
            played += 1;
            match self.site.watch.check_at(played) {
                Err(stop) => Break(Err(stop)),
                Ok(()) if played % 32 == 0 && self.marked.contains(self.rank(state)) => {
                    Break(Ok(()))
                }
                Ok(()) => Continue(()),
            }
        });
        let fate = match fate {
            Continue(fate) => fate,
            Break(outcome) => return outcome.map(|()| help_out()),
        };
        let root = fate.root();
        if !self.marked.insert(self.rank(root)) {
            return Ok(help_out());
        }
        let small = self.mark_small_tree(root, stack);
        let starts = match small {
            Some(starts) => starts,
            None => {
                let ends = [root, self.site.graph.goal()];
                let ends = if root == self.beyond_goal { &ends[..] } else { &ends[..1] };
                self.site.tree(ends, &|batch| self.mark(batch))?.states()
            }
        };
        census.add(fate, starts);
        Ok(small.unwrap_or(0))
    }

    /// Marks and counts the tree of a marked root, or gives up if it is not small.
    #[inline(always)]
    fn mark_small_tree(&self, root: PackedState, stack: &mut Vec<PackedState>) -> Option<u64> {
        stack.clear();
        let (mut state, mut count) = (root, 1);
        while count <= SMALL_TREE {
            for (_, before) in self.site.graph.predecessors(state) {
                if before != root {
                    stack.push(before);
                }
            }
            let Some(next) = stack.pop() else { return Some(count) };
            self.marked.insert(self.rank(next));
            (state, count) = (next, count + 1);
        }
        None
    }
}

/// Another thread is walking this tree: takes a share of that, if one is on offer.
fn help_out() -> u64 {
    rayon::yield_now();
    0
}
