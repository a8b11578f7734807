//! Counts the trees of a [`Family`] of roots, by one backward walk for all that it cannot tell apart.
//!
//! The family is split when the walk needs an unknown card, and each part goes on from there.

use immobilizer_limits::Stop;
use immobilizer_state::{
    PackedState, Stack,
    family::{self, Family},
};

use super::{Census, Forest, SMALL_TREE};
use crate::fate::Cycle;

/// Adds trees to one thread's census.
pub(super) struct Scales<'a> {
    pub(super) forest: Forest<'a>,
    pub(super) census: Census,
    /// The states still to count, of each split under way, the innermost last.
    open: Vec<PackedState>,
    /// The states counted that the watch has not been told of.
    untold: u64,
}

impl<'a> Scales<'a> {
    pub(super) fn new(forest: Forest<'a>) -> Scales<'a> {
        Scales { forest, census: Census::default(), open: vec![], untold: 0 }
    }

    pub(super) fn report_progress(&mut self) -> Result<(), Stop> {
        self.forest.site.watch.advance(std::mem::take(&mut self.untold))
    }

    /// Adds the trees of `roots`, which lie on cycles of this `length`, or with 0 have no move.
    pub(super) fn weigh(&mut self, roots: Family, length: u64) -> Result<(), Stop> {
        self.open.push(roots.shown);
        self.walk(roots, length, 0, 0)
    }

    /// Goes on with the open states from `base` up, and removes them. Each tree has `size` so far.
    fn walk(&mut self, roots: Family, length: u64, base: usize, mut size: u64) -> Result<(), Stop> {
        let graph = self.forest.site.graph;
        while self.open.len() > base {
            let state = self.open[self.open.len() - 1];
            let doubt = if size < SMALL_TREE { self.doubt(state) } else { roots.open_stack() };
            if let Some(stack) = doubt {
                let top = self.open.len();
                roots.split(stack, |part, reveal| {
                    for at in base..top {
                        self.open.push(reveal.in_state(self.open[at]));
                    }
                    self.walk(part, length, top, size)
                })?;
                self.open.truncate(base);
                return Ok(());
            } else if size >= SMALL_TREE {
                self.open.truncate(base);
                let root = self.least(roots, length);
                if self.forest.counted.contains(&root) {
                    return Ok(());
                }
                let size = self.forest.size(root, &|_| ())?;
                return self.add(roots, length, size);
            }
            self.open.pop();
            // A split can show an open state to be the goal.
            if state != graph.goal() {
                size += 1;
                for (_, before) in graph.predecessors(state) {
                    if before != roots.shown {
                        self.open.push(before);
                    }
                }
            }
        }
        self.untold += roots.states() * size;
        if self.untold > 1 << 20 {
            self.report_progress()?;
        }
        self.add(roots, length, size)
    }

    /// A stack whose unknown cards decide whether `state` is the goal, or what leads to it.
    #[inline(always)]
    fn doubt(&self, state: PackedState) -> Option<Stack> {
        let graph = self.forest.site.graph;
        let (undo, [left, middle, right]) = (graph.undo_table(), Stack::ALL);
        let matters =
            |stack| family::is_unknown(state, stack, 1) && undo.depends_on_second(state, stack);
        if family::may_be(state, graph.goal()) || matters(left) {
            Some(left)
        } else if matters(middle) {
            Some(middle)
        } else if matters(right) {
            Some(right)
        } else {
            None
        }
    }

    fn add(&mut self, roots: Family, length: u64, size: u64) -> Result<(), Stop> {
        self.census.stuck += roots.states() * size;
        if length == 0 {
            return Ok(());
        }
        self.census.cycles += roots.states();
        self.offer(roots, length, size)
    }

    /// Singles out the cycles of the family that a report might show.
    fn offer(&mut self, roots: Family, length: u64, size: u64) -> Result<(), Stop> {
        let cycle = Cycle { length, least: self.least(roots, length) };
        if self.census.would_show(size, cycle) {
            match roots.open_stack() {
                Some(stack) => roots.split(stack, |part, _| self.offer(part, length, size))?,
                None => self.census.offer(size, cycle),
            }
        }
        Ok(())
    }

    /// A bound from below on the states of the family's cycles. For one cycle it is the least state.
    fn least(&self, roots: Family, length: u64) -> PackedState {
        let graph = self.forest.site.graph;
        let (mut state, mut least) = (roots.shown, family::known(roots.shown));
        for _ in 1..length {
            state = state.after(graph.moves_of_view(state).first().expect("a cycle goes on"));
            least = least.min(family::known(state));
        }
        least
    }
}
