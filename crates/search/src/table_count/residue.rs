//! What is left to decide once some views have their moves.
//!
//! A table wins exactly when its moves close no cycle, so a residue keeps only what bears on
//! cycles. Each step below leaves the number of winning completions as it was:
//!
//! - A state whose remaining moves all lead to one place is bypassed: moves into it lead there.
//! - A move that then leads a state to itself, or a view's two states to each other, is dropped.
//! - A move between two strongly connected components is on no cycle, so it is as good as the goal.
//! - Groups of components that share no view are decided independently, so their counts multiply.

use super::mask::{self, Links, Mask, bit, members};

/// Where a move leads when it can be on no cycle.
pub(super) const SAFE: u8 = 63;
/// The second state of a view that has only one.
pub(super) const ABSENT: u8 = 62;

/// One move that a view may take, and what it does to each of the view's states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    pub(super) from: [u8; 2],
    pub(super) to: [u8; 2],
}

impl Candidate {
    fn closes_cycle(self) -> bool {
        let Candidate { from: [a, b], to } = self;
        (to[0] == a) | (to[1] == b) | (to == [b, a])
    }

    fn states(self) -> Mask {
        (bit(self.from[0]) | bit(self.from[1])) & !bit(ABSENT)
    }
}

/// The candidates of the undecided views. States are numbered from 0, view by view.
#[derive(Clone, Debug)]
pub(super) struct Residue(pub(super) Vec<Candidate>);

/// A count as a number times the counts of independent residues.
pub(super) struct Product {
    pub(super) factor: u64,
    pub(super) parts: Vec<Residue>,
}

impl Residue {
    /// The candidates of each view.
    pub(super) fn views(&self) -> impl Iterator<Item = &[Candidate]> {
        self.0.chunk_by(|a, b| a.from == b.from)
    }

    /// The residue in which `chosen` is the only candidate of its view.
    pub(super) fn with(&self, chosen: Candidate) -> Residue {
        let mut kept = Vec::with_capacity(self.0.len());
        for view in self.views() {
            if view[0].from == chosen.from {
                kept.push(chosen);
            } else {
                kept.extend_from_slice(view);
            }
        }
        Residue(kept)
    }

    /// Simplifies and splits the residue; `None` if that shows that no completion wins.
    pub(super) fn factorise(mut self) -> Option<Product> {
        let (open, successors) = self.bypass()?;
        let components = mask::cyclic_components(open, &successors)?;
        let mut groups: Vec<Mask> = vec![];
        let mut factor = 1;
        for view in self.views() {
            let [a, b] = view[0].from.map(|state| components[usize::from(state)]);
            let mut group = a | b;
            if group == 0 {
                factor *= view.len() as u64;
                continue;
            }
            groups.retain(|&other| {
                let apart = other & group == 0;
                group |= if apart { 0 } else { other };
                apart
            });
            groups.push(group);
        }
        let parts = groups.into_iter().map(|group| self.part(group, &components)).collect();
        Some(Product { factor, parts })
    }

    /// Bypasses states and drops candidates while it can. Returns the states that still have
    /// several successors, and those successors; `None` if a state is left with no move.
    fn bypass(&mut self) -> Option<(Mask, Links)> {
        let mut open = self.0.iter().fold(0, |all, candidate| all | candidate.states());
        let mut leads_to: [u8; 64] = std::array::from_fn(|state| state as u8);
        loop {
            let mut successors = [0; 64];
            let mut kept = 0;
            for at in 0..self.0.len() {
                let Candidate { from, to } = self.0[at];
                let to = to.map(|state| leads_to[usize::from(state & 63)]);
                let candidate = Candidate { from, to };
                let keep = !candidate.closes_cycle();
                for side in 0..2 {
                    successors[usize::from(from[side] & 63)] |= Mask::from(keep) << to[side];
                }
                self.0[kept] = candidate;
                kept += usize::from(keep);
            }
            self.0.truncate(kept);
            let settled = members(open).fold(0, |settled, state| {
                let next = successors[usize::from(state)];
                settled | Mask::from(next & next.wrapping_sub(1) == 0) << state
            });
            if settled == 0 {
                return Some((open, successors));
            }
            for state in members(settled) {
                let next = members(successors[usize::from(state)]).next()?;
                let end = Some(leads_to[usize::from(next)]).filter(|&end| end != state)?;
                leads_to = leads_to.map(|place| if place == state { end } else { place });
            }
            open &= !settled;
        }
    }

    /// The residue on the states of `group`, renumbered, with each view's candidates in order.
    fn part(&self, group: Mask, components: &Links) -> Residue {
        let mut numbers = [SAFE; 64];
        members(group).zip(0..).for_each(|(state, number)| numbers[usize::from(state)] = number);
        let mut part = Vec::with_capacity(self.0.len());
        for view in self.views().filter(|view| view[0].states() & group != 0) {
            let [a, b] = view[0].from;
            let sides = if group & bit(a) != 0 { [0, 1] } else { [1, 0] };
            let first = numbers[usize::from(view[0].from[sides[0]])];
            let is_pair = group & bit(a) != 0 && group & bit(b) != 0;
            let from = [first, if is_pair { first + 1 } else { ABSENT }];
            let within = [a, b].map(|state| components[usize::from(state)]);
            let start = part.len();
            part.extend(view.iter().map(|candidate| {
                let to = sides.map(|side| {
                    let to = candidate.to[side];
                    numbers[usize::from(if within[side] & bit(to) != 0 { to } else { SAFE })]
                });
                Candidate { from, to }
            }));
            part[start..].sort_unstable_by_key(|candidate| u16::from_be_bytes(candidate.to));
        }
        Residue(part)
    }
}
