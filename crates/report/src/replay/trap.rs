//! Confirms a trap: the states that allowed moves reach from one state, with no goal among them.
//!
//! Whatever the coins say, play stays among those states, so it wins with probability 0.

use immobilizer_limits::Stop;
use immobilizer_policy::Policy;
use immobilizer_state::{Count, DenseIndex, State, StateIndex, View};
use rustc_hash::FxHashMap;

use super::{Halt, Replay};
use crate::Fault;

/// The states met among 64 consecutive indices, one bit each.
#[derive(Default)]
struct Word {
    seen: u64,
    unexplored: u64,
}

#[derive(Default)]
struct Reached {
    words: FxHashMap<u64, Word>,
    /// The words with an unexplored state.
    pending: Vec<u64>,
    size: u64,
}

impl Reached {
    fn insert(&mut self, StateIndex(index): StateIndex) {
        let (word, bit) = (self.words.entry(index / 64).or_default(), 1 << (index % 64));
        if word.seen & bit == 0 {
            if word.unexplored == 0 {
                self.pending.push(index / 64);
            }
            word.seen |= bit;
            word.unexplored |= bit;
            self.size += 1;
        }
    }

    fn next_unexplored(&mut self) -> Option<StateIndex> {
        let at = *self.pending.last()?;
        let word = self.words.get_mut(&at)?;
        let index = 64 * at + u64::from(word.unexplored.trailing_zeros());
        word.unexplored &= word.unexplored - 1;
        if word.unexplored == 0 {
            self.pending.pop();
        }
        Some(StateIndex(index))
    }
}

impl<P: Policy + ?Sized> Replay<'_, P> {
    pub(super) fn trap(&mut self, first: &State, size: &Count) -> Result<(), Halt> {
        let cards = self.report.cards;
        let index = DenseIndex::new(cards).map_err(|_| Stop::Work)?;
        let (goal, stated) = (index.goal(), size.to_u64().unwrap_or(u64::MAX));
        let (mut reached, mut memory) = (Reached::default(), self.watch.reserve(0)?);
        index.rank(first).into_iter().for_each(|first| reached.insert(first));
        let mut explored = 0;
        while let Some(next) = reached.next_unexplored().filter(|_| reached.size <= stated) {
            explored += 1;
            self.pace(explored)?;
            if explored % 4096 == 0 {
                // A growing map holds its old table and one twice as large.
                memory.resize(reached.words.capacity() as u64 * 96)?;
            }
            let state = index.unrank_packed(next);
            if state == goal {
                return Err(Fault::ReachesGoal.into());
            }
            let moves = self.answers.allowed(View::from_numbers(state.tops(), cards))?;
            if moves.is_empty() {
                return Err(Fault::NoMove(state.unpack()).into());
            }
            moves.iter().for_each(|play| reached.insert(index.rank_packed(state.after(play))));
        }
        if reached.size == stated { Ok(()) } else { Err(Fault::TrapSize(size.clone()).into()) }
    }
}
