//! The states that share their upper cards, held as one.
//!
//! A stack whose lower part is left open ends in a card that stands for the unknown. Moves act on such
//! a state as on any other, and hold for every way to deal the hidden cards into the open parts, until
//! they come to that card. Then the family is split by what lies there.

use crate::{PackedState, Stack};

/// Stands for any number of hidden cards, none included.
const UNKNOWN: u64 = 15;

/// Some upper cards of each stack, and the cards that are not yet placed. It takes up to 14 cards.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    /// The known cards.
    pub shown: PackedState,
    /// One bit for each hidden card.
    hidden: u16,
}

/// What one open stack turns out to hold next: a card with more unknown under it, or nothing.
#[derive(Clone, Copy, Debug)]
pub struct Reveal {
    stack: Stack,
    card: u64,
}

impl Family {
    /// The states of `cards` cards with these tops, where 0 is an empty stack.
    pub fn of_tops(tops: [u16; 3], cards: usize) -> Family {
        let word = |top: u16| if top == 0 { 0 } else { u64::from(top) << 60 | UNKNOWN << 56 };
        let hidden = tops.iter().fold((2 << cards) - 2, |hidden, top| hidden & !(1 << top));
        Family { shown: PackedState(tops.map(word)), hidden }
    }

    /// How many states it holds.
    #[inline(always)]
    pub fn states(self) -> u64 {
        // Each hidden card in turn goes on top of an open part, or under one that is already there.
        let (mut places, mut states) = (open_stacks(self.shown), 1);
        let mut hidden = self.hidden;
        while hidden != 0 {
            (states, places, hidden) = (states * places, places + 1, hidden & (hidden - 1));
        }
        states
    }

    /// The first stack that is open.
    pub fn open_stack(self) -> Option<Stack> {
        Stack::ALL.into_iter().find(|&stack| is_open(self.shown.0[stack as usize]))
    }

    /// Calls `each` with the parts that the next place of an open `stack` splits it into, in order.
    #[inline(always)]
    pub fn split<E>(
        self,
        stack: Stack,
        mut each: impl FnMut(Family, Reveal) -> Result<(), E>,
    ) -> Result<(), E> {
        let may_end = self.hidden == 0 || open_stacks(self.shown) > 1;
        let mut cards = self.hidden | may_end as u16;
        while cards != 0 {
            let reveal = Reveal { stack, card: cards.trailing_zeros() as u64 };
            let hidden = self.hidden & !(1 << reveal.card);
            each(Family { shown: reveal.in_state(self.shown), hidden }, reveal)?;
            cards &= cards - 1;
        }
        Ok(())
    }
}

impl Reveal {
    /// A state that moves lead to from the family, or back to, with this place filled in.
    #[inline(always)]
    pub fn in_state(self, mut state: PackedState) -> PackedState {
        let word = &mut state.0[self.stack as usize];
        let more = if self.card == 0 { 0 } else { UNKNOWN };
        *word ^= ((UNKNOWN ^ self.card) << 4 | more) << (word.trailing_zeros() - 4);
        state
    }
}

#[inline(always)]
const fn is_open(word: u64) -> bool {
    word >> (word.trailing_zeros() & 60) & 15 == UNKNOWN
}

#[inline(always)]
const fn open_stacks(PackedState(words): PackedState) -> u64 {
    is_open(words[0]) as u64 + is_open(words[1]) as u64 + is_open(words[2]) as u64
}

/// Whether the place `depth` below the top of `stack` is the open one.
#[inline(always)]
pub const fn is_unknown(state: PackedState, stack: Stack, depth: usize) -> bool {
    state.number_at(stack, depth) as u64 == UNKNOWN
}

/// Whether only the open part of the left stack may tell `state` from `goal`.
#[inline(always)]
pub const fn may_be(state: PackedState, goal: PackedState) -> bool {
    let [left, middle, right] = state.0;
    middle | right == 0 && is_open(left) && (left ^ goal.0[0]) >> left.trailing_zeros() < 16
}

/// The known cards alone. No state that `state` stands for is less.
pub fn known(state: PackedState) -> PackedState {
    let close =
        |word: u64| if is_open(word) { word ^ UNKNOWN << word.trailing_zeros() } else { word };
    PackedState(state.0.map(close))
}
