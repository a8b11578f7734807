//! The definitions, played out slowly on plain states. It shares no search with any engine.

use std::collections::{BTreeMap, BTreeSet};

use immobilizer_policy::Policy;
use immobilizer_state::{Card, State};

/// A policy's graph, stored. A state is known by its place in the order of states.
pub struct Oracle {
    /// All the states, in order.
    pub states: Vec<State>,
    /// Where each state's moves lead, in the order of the moves.
    pub next: Vec<Vec<usize>>,
    /// The goal's place.
    pub goal: usize,
}

impl Oracle {
    /// Deals every state, and asks the policy about each.
    pub fn new(cards: usize, policy: &dyn Policy) -> Oracle {
        let mut deals: Vec<[Vec<Card>; 3]> = vec![Default::default()];
        for card in Card::deck(cards) {
            for deal in std::mem::take(&mut deals) {
                for (stack, depth) in (0..3).flat_map(|s| (0..=deal[s].len()).map(move |d| (s, d)))
                {
                    deals.push(deal.clone());
                    deals.last_mut().unwrap()[stack].insert(depth, card);
                }
            }
        }
        let mut states: Vec<State> = deals.into_iter().map(|d| State::new(d).unwrap()).collect();
        states.sort();
        let place = |state: &State| states.binary_search(state).unwrap();
        let goal = place(&State::goal(cards).unwrap());
        let successors = |state: &State| {
            let next = policy.decide(state.view()).iter().map(|step| state.after(step));
            next.map(|next| Some(place(&next?))).collect::<Option<Vec<_>>>().unwrap_or_default()
        };
        let mut next: Vec<_> = states.iter().map(successors).collect();
        next[goal].clear();
        Oracle { states, next, goal }
    }

    /// The places of all the states.
    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.states.len()
    }

    /// The states other than the goal that have no move, in order.
    pub fn no_move(&self) -> Vec<usize> {
        self.all().filter(|&at| at != self.goal && self.next[at].is_empty()).collect()
    }

    /// The most moves each state can take to reach the goal; `None` if it can miss the goal.
    pub fn moves_needed(&self) -> Vec<Option<u64>> {
        let mut needed = vec![None; self.states.len()];
        needed[self.goal] = Some(0);
        settle(&mut needed, |needed, at| {
            let after: Vec<u64> =
                self.next[at].iter().map(|&n| needed[n]).collect::<Option<_>>()?;
            after.into_iter().max().map(|most| most + 1)
        });
        needed
    }

    /// Whether some moves lead from each state to one of the `targets`.
    pub fn can_reach(&self, targets: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut reaches: Vec<_> = self.all().map(|at| targets(at).then_some(())).collect();
        settle(&mut reaches, |reaches, at| self.next[at].iter().find_map(|&next| reaches[next]));
        reaches.iter().map(Option::is_some).collect()
    }

    /// The states that some moves lead to from `start`, itself included.
    pub fn reachable(&self, start: usize) -> BTreeSet<usize> {
        let (mut seen, mut open) = (BTreeSet::from([start]), vec![start]);
        while let Some(at) = open.pop() {
            open.extend(self.next[at].iter().filter(|&&next| seen.insert(next)));
        }
        seen
    }

    /// The cycle, from its least state, that `start` runs into by always taking the first move
    /// to an `allowed` state.
    pub fn cycle_from(&self, start: usize, allowed: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        let mut path = vec![start];
        loop {
            let next = *self.next[*path.last()?].iter().find(|&&next| allowed(next))?;
            if let Some(first) = path.iter().position(|&at| at == next) {
                let mut cycle = path.split_off(first);
                let least = (0..cycle.len()).min_by_key(|&at| cycle[at])?;
                cycle.rotate_left(least);
                return Some(cycle);
            }
            path.push(next);
        }
    }

    /// For a policy without choices: each cycle, and how many starts end on it.
    pub fn basins(&self) -> BTreeMap<Vec<usize>, u64> {
        let (needed, mut basins) = (self.moves_needed(), BTreeMap::new());
        let stuck = self.all().filter(|&at| needed[at].is_none());
        for cycle in stuck.filter_map(|start| self.cycle_from(start, |_| true)) {
            *basins.entry(cycle).or_default() += 1;
        }
        basins
    }
}

/// Fills in whatever `rule` can, until it can do no more.
fn settle<T>(known: &mut [Option<T>], rule: impl Fn(&[Option<T>], usize) -> Option<T>) {
    let mut open: Vec<usize> = (0..known.len()).filter(|&at| known[at].is_none()).collect();
    loop {
        let before = open.len();
        open.retain(|&at| {
            known[at] = rule(known, at);
            known[at].is_none()
        });
        if open.len() == before {
            return;
        }
    }
}
