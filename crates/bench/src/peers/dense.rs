//! The hand-written peer: one distance a state in an array, filled by playing forwards.
//!
//! A game stops at the first state whose distance is known, so each move is played once.

use crate::{
    fzy,
    state::{self, State},
};

/// The most moves that fzy needs. Panics if it has a cycle.
pub fn worst_case(cards: u32) -> u32 {
    // The states on the way to the goal, both ends included; 0 until known.
    let mut lengths = vec![0u16; state::count(cards)];
    lengths[State::goal(cards).index(cards)] = 1;
    let (mut unknown, mut longest) = (Vec::new(), 1);
    state::for_each(cards, |mut state| {
        let mut index = state.index(cards);
        while lengths[index] == 0 {
            assert!(unknown.len() < lengths.len(), "{state:x?} lies on a cycle");
            unknown.push(index);
            state = fzy::step(state);
            index = state.index(cards);
        }
        let mut length = lengths[index];
        while let Some(earlier) = unknown.pop() {
            length += 1;
            lengths[earlier] = length;
        }
        longest = longest.max(length);
    });
    u32::from(longest - 1)
}
