//! Finds the exact worst case and its start, given the history of a proof.
//!
//! A run of T moves is, d moves before its end, in a state that the history holds at step T - d. So
//! a search backwards from the goal over real states may drop every state that the history does not
//! hold there, and few are left. With an exact history the first T succeeds. With one of outlines, T
//! starts at their bound and falls until a real run is found. The sets shrink, so a search for T drops
//! no longer run either: T can fall several moves at a time, and rise again to each longer run found.
//!
//! Dropping a state only saves time, and asking the history costs as much as many moves. So it is
//! asked only where the search forks.

use std::ops::RangeInclusive;

use immobilizer_limits::{Meter, Stop};
use immobilizer_policy::Table;
use immobilizer_state::{Move, Stack, State, View};

use crate::{
    encoding::{Encoding, Machine},
    history::History,
    thresholds::Thresholds,
};

/// How far T falls after a search that finds nothing.
const STRIDES: RangeInclusive<u64> = 4..=32;
/// The work of undoing a move, finding the moves before it, and making it again.
const STATE_WORK: usize = 16;

pub(crate) struct Search<'a, E> {
    pub(crate) table: &'a Table,
    pub(crate) machine: &'a Machine<'a, E>,
    pub(crate) history: &'a History<'a>,
    pub(crate) meter: &'a Meter<'a>,
    pub(crate) thresholds: Thresholds,
}

impl<E: Encoding> Search<'_, E> {
    /// The worst case, which is at most `bound`, and its start. It gives up once the searches that
    /// found nothing have done more work than `patience`.
    pub(crate) fn worst(&self, bound: u64, patience: u64) -> Result<Option<(u64, State)>, Stop> {
        self.meter.watch.begin("looking for the worst start", None)?;
        let (mut fewest, mut most, mut stride) = (bound, bound, *STRIDES.start());
        let (first, mut last_work) = (self.meter.spent(), 0);
        while self.meter.spent() - first <= patience {
            assert!(most > 0, "in a proof, some state is one move from the goal");
            let before = self.meter.spent();
            if let Some(worst) = self.longest_run(fewest, most)? {
                return Ok(Some(worst));
            }
            // All the searches together cost least when each costs about twice the last.
            let work = self.meter.spent() - before;
            stride = if work < 2 * last_work { stride + 2 } else { stride - 2 };
            (stride, last_work) = (stride.clamp(*STRIDES.start(), *STRIDES.end()), work);
            (fewest, most) = (fewest.saturating_sub(stride).max(1), fewest - 1);
            self.meter.watch.advance(1)?;
        }
        Ok(None)
    }

    /// The worst case and its start, if it is at least `sought`. No run is longer than `most`.
    fn longest_run(&self, mut sought: u64, most: u64) -> Result<Option<(u64, State)>, Stop> {
        let (mut state, mut word) = (self.machine.goal.clone(), vec![]);
        let mut worst = None::<(u64, State)>;
        // The moves undone so far, each with those still to try in its place.
        let (mut path, mut untried) = (vec![], self.last_moves(&state));
        let mut looks_left = u64::MAX;
        while sought <= most {
            if looks_left == 0 {
                cov_mark::hit!(least_start_is_given_up);
                // From here on only a longer run is of interest.
                (sought, looks_left) = (sought + 1, u64::MAX);
                continue;
            }
            if untried == 0 {
                let Some((step, others)) = path.pop() else { break };
                state.apply(step);
                untried = others;
                continue;
            }
            let step = Move::ALL[untried.trailing_zeros() as usize];
            path.push((step, untried & (untried - 1)));
            state.apply(step.reversed());
            self.meter.spend(STATE_WORK)?;
            let moves = path.len() as u64;
            untried = 0;
            if state.is_goal() {
                continue;
            } else if moves >= sought {
                if worst.as_ref().is_none_or(|(longest, _)| moves > *longest) {
                    (sought, looks_left) = (moves, self.thresholds.looks_for_the_least);
                    worst = Some((moves, state.clone()));
                } else if worst.as_ref().is_some_and(|(_, least)| state < *least) {
                    worst = Some((moves, state.clone()));
                }
            }
            untried = self.last_moves(&state);
            if untried.count_ones() > 1 {
                looks_left -= 1;
                self.meter.spend(4 * state.cards())?;
                let control = self.machine.encode(&state, &mut word);
                if !self.history.may_hold(sought - moves, control, &word) {
                    untried = 0;
                }
            }
        }
        Ok(worst)
    }

    /// The moves by which the policy comes to `state`, as a bit for each place in `Move::ALL`.
    fn last_moves(&self, state: &State) -> u8 {
        let view = state.view();
        let under = Stack::ALL.map(|stack| state.stack(stack).nth(1).map_or(0, |card| card.get()));
        let mut found = 0;
        for (place, step) in Move::ALL.into_iter().enumerate() {
            let (from, to, mut tops) = (step.from as usize, step.to as usize, view.numbers());
            if tops[to] != 0 {
                (tops[from], tops[to]) = (tops[to], under[to]);
                let moves = self.table.moves(View::from_numbers(tops, view.cards));
                found |= u8::from(moves.contains(step)) << place;
            }
        }
        found
    }
}
