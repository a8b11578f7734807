//! Plays single starts beside the diagrams, since that finds most cycles far sooner than they do.
//!
//! A run that repeats a state before it meets the goal refutes the policy. Finding none shows nothing.
//! The starts come first from all states, and then from those still in play, of which more and more
//! are stuck. The dice are seeded and the effort is counted work, so the find is always the same.

use immobilizer_limits::{Meter, Stop};
use immobilizer_policy::Table;
use immobilizer_state::{CycleFinder, Stack, State, View};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Dice;

use crate::{
    bounce::bouncing_state,
    cycles::{MOVE_WORK, advance},
    diagram::{Labels, Node, Store},
    lehmer::{self, Lehmer},
    shrink::Play,
    thresholds::Thresholds,
};

/// The most moves of one run, and about those of all the first starts, as a multiple of N cubed.
const MOVES: usize = 16;

/// The probe does one unit of work for this many of the engine's.
const SHARE: u64 = 16;

/// Its finds are states on cycles that miss the goal. Every view must have a move.
pub(crate) struct Probe<'a> {
    table: &'a Table,
    meter: &'a Meter<'a>,
    dice: Dice,
    spent: u64,
}

impl<'a> Probe<'a> {
    pub(crate) fn new(table: &'a Table, meter: &'a Meter<'a>) -> Probe<'a> {
        Probe { table, meter, dice: Dice::seed_from_u64(0), spent: 0 }
    }

    /// Looks for a card that is played straight back, then tries a few of all the states.
    pub(crate) fn among_all(&mut self) -> Result<Option<State>, Stop> {
        if let Some(state) = bouncing_state(self.table, self.meter)? {
            return Ok(Some(state));
        }
        let cards = self.table.cards();
        let views: Vec<_> = View::all(cards).map(View::numbers).collect();
        let (mut store, mut words) = (
            Store::new(Labels::Ranks, self.meter, Thresholds::USUAL)?,
            lehmer::all_words(Stack::ALL),
        );
        self.play_until((self.most_moves() * MOVE_WORK) as u64, |dice| {
            let view = View::from_numbers(*views.choose(dice).expect("a deck has views"), cards);
            let set = words(view, &mut store)?;
            Ok(Some(lehmer::state_in(Stack::ALL, view, set, &store, |labels| pick(labels, dice))))
        })
    }

    /// Tries states that are still in play, until the probe has had its share of the work so far.
    pub(crate) fn among(&mut self, play: &Play<Lehmer>) -> Result<Option<State>, Stop> {
        let sets = play.machine.controls.iter().zip(&play.sets);
        let sets: Vec<_> = sets.filter(|(_, set)| **set != Node::EMPTY).collect();
        self.play_until(self.meter.spent() / SHARE, |dice| {
            let layout = play.machine.encoding.0;
            Ok(sets.choose(dice).map(|&(&view, &set)| {
                lehmer::state_in(layout, view, set, &play.store, |labels| pick(labels, dice))
            }))
        })
    }

    fn most_moves(&self) -> usize {
        MOVES * self.table.cards().pow(3)
    }

    fn play_until(
        &mut self,
        work: u64,
        mut start: impl FnMut(&mut Dice) -> Result<Option<State>, Stop>,
    ) -> Result<Option<State>, Stop> {
        while self.spent < work
            && let Some(mut state) = start(&mut self.dice)?
        {
            let before = self.meter.spent();
            self.meter.spend(MOVE_WORK * state.cards())?;
            let mut finder = CycleFinder::new(state.clone());
            for _ in 0..self.most_moves() {
                if state.is_goal() {
                    break;
                }
                advance(self.table, &mut state, self.meter)?;
                if finder.visit(&state).is_some() {
                    return Ok(Some(state));
                }
            }
            self.spent += self.meter.spent() - before;
        }
        Ok(None)
    }
}

fn pick(labels: &[usize], dice: &mut Dice) -> usize {
    *labels.choose(dice).expect("a node has a child")
}
