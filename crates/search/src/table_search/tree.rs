//! A winning table that can be edited, with the moves that each state needs kept up to date.
//!
//! An edit redirects the few states that show one view. Any new cycle passes through one of them, and
//! any state whose depth changes lies behind one of them, so nothing else has to be looked at.

use immobilizer_state::Move;

use super::space::{Answers, Space};

pub(super) struct Tree<'a> {
    space: &'a Space,
    table: Answers,
    next: Vec<u32>,
    depths: Vec<u32>,
    /// How many states have each depth. It has no zeros at its end.
    histogram: Vec<u32>,
    /// The views edited since the last `keep`, with their old moves.
    edits: Vec<(usize, Move)>,
    /// The states whose depth has changed since then, with their old depths.
    moved: Vec<(usize, u32)>,
    /// The redirected states, with their new depths.
    roots: Vec<(usize, u32)>,
    path: Vec<usize>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(space: &'a Space, table: Answers) -> Tree<'a> {
        let depths: Vec<_> = space.depths(&table).into_iter().map(|depth| depth as u32).collect();
        let mut histogram = vec![0; space.worst(&table) + 1];
        depths.iter().for_each(|&depth| histogram[depth as usize] += 1);
        let next = vec![space.goal as u32; space.states()];
        let (edits, moved, roots, path) = Default::default();
        let mut tree = Tree { space, table, next, depths, histogram, edits, moved, roots, path };
        (0..space.views.len()).for_each(|view| tree.play(view, tree.table[view]));
        tree
    }

    pub(super) fn table(&self) -> &[Move] {
        &self.table
    }

    pub(super) fn histogram(&self) -> &[u32] {
        &self.histogram
    }

    pub(super) fn worst(&self) -> usize {
        self.histogram.len() - 1
    }

    pub(super) fn is_edited(&self, view: usize) -> bool {
        self.edits.iter().any(|&(edited, _)| edited == view)
    }

    /// Answers `view` with `step`. The depths are stale until `settle` succeeds.
    pub(super) fn edit(&mut self, view: usize, step: Move) {
        self.edits.push((view, self.table[view]));
        self.play(view, step);
    }

    /// Brings the depths up to date, and returns true; or returns false if a redirected state does
    /// not win within `moves`, and leaves its play in `path`.
    pub(super) fn settle(&mut self, moves: usize) -> bool {
        self.roots.clear();
        for &(view, _) in self.edits.iter().rev() {
            for &root in &self.space.showing[view] {
                self.path.clear();
                let mut state = root;
                while state != self.space.goal {
                    self.path.push(state);
                    state = self.next[state] as usize;
                    if state == root || self.path.len() > moves {
                        return false;
                    }
                }
                self.roots.push((root, self.path.len() as u32));
            }
        }
        while let Some((state, depth)) = self.roots.pop() {
            if self.depths[state] != depth {
                self.moved.push((state, self.depths[state]));
                self.set_depth(state, depth);
                for before in Move::ALL.map(|step| self.space.after(state, step)) {
                    if self.next[before] as usize == state {
                        self.roots.push((before, depth + 1));
                    }
                }
            }
        }
        self.trim();
        true
    }

    /// The states of the play that made `settle` fail.
    pub(super) fn path(&self) -> &[usize] {
        &self.path
    }

    pub(super) fn keep(&mut self) {
        self.edits.clear();
        self.moved.clear();
    }

    /// Goes back to the table as it was at the last `keep`.
    pub(super) fn undo(&mut self) {
        while let Some((view, step)) = self.edits.pop() {
            self.play(view, step);
        }
        while let Some((state, depth)) = self.moved.pop() {
            self.set_depth(state, depth);
        }
        self.trim();
    }

    fn play(&mut self, view: usize, step: Move) {
        self.table[view] = step;
        for &state in &self.space.showing[view] {
            self.next[state] = self.space.after(state, step) as u32;
        }
    }

    fn set_depth(&mut self, state: usize, depth: u32) {
        if depth as usize >= self.histogram.len() {
            self.histogram.resize(depth as usize + 1, 0);
        }
        self.histogram[self.depths[state] as usize] -= 1;
        self.histogram[depth as usize] += 1;
        self.depths[state] = depth;
    }

    fn trim(&mut self) {
        while self.histogram.pop_if(|states| *states == 0).is_some() {}
    }
}
