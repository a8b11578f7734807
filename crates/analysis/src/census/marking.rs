//! Finds every tree of stuck states, with a bit for each state.
//!
//! With the goal's tree marked, any unmarked state is played forwards to its root. The one thread that
//! marks the root walks that tree backwards and marks the rest, so each tree is counted once, whichever
//! thread comes first.

use std::ops::ControlFlow::{Break, Continue};

use immobilizer_limits::Stop;
use immobilizer_state::{PackedState, StateIndex};

use super::{Census, Forest, SMALL_TREE};
use crate::{fate::fate, set::StateSet, tree::Batch};

pub(super) fn census(forest: Forest) -> Result<Census, Stop> {
    let site = forest.site;
    let (index, watch) = (site.graph.index(), site.watch);
    let survey = Survey { forest, marked: site.set()? };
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
    forest: Forest<'a>,
    marked: StateSet<'a>,
}

impl Survey<'_> {
    #[inline(always)]
    fn rank(&self, state: PackedState) -> StateIndex {
        self.forest.site.graph.index().rank_packed(state)
    }

    fn mark(&self, batch: &Batch) {
        batch.for_each_index(self.forest.site, |index| _ = self.marked.insert(index));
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
        let fate = fate(self.forest.site.only_move(), start, |state| {
            played += 1;
            match self.forest.site.watch.check_at(played) {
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
            None => self.forest.size(root, &|batch| self.mark(batch))?,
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
            for (_, before) in self.forest.site.graph.predecessors(state) {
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
    immobilizer_crew::help_out();
    0
}
