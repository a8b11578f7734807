//! A state of up to 15 cards in three machine words.
//!
//! Each stack is a word of 4-bit cards with its top card in the highest bits and zeros below its
//! last card. Comparing the words as numbers therefore compares the stacks as top-first lists.

use std::fmt;

use crate::{Card, Move, Stack, State};

/// A [`State`] of at most [`PackedState::MAX_CARDS`] cards that is `Copy`, in the same order.
#[derive(Clone, Copy, PartialOrd, Ord, Eq)]
pub struct PackedState(pub(crate) [u64; 3]);

impl PackedState {
    /// The most cards that fit.
    pub const MAX_CARDS: usize = 15;

    /// Packs a state, if it fits.
    pub fn new(state: &State) -> Option<PackedState> {
        let word = |stack| {
            let cards = state.stack(stack).rev();
            cards.fold(0, |under: u64, card| u64::from(card.get()) << 60 | under >> 4)
        };
        (state.cards() <= Self::MAX_CARDS).then(|| PackedState(Stack::ALL.map(word)))
    }

    /// The state with these top cards, left first, where nibble `c` of `under` is the card under
    /// card `c`. Zero stands for no card.
    #[doc(hidden)]
    #[inline(always)]
    pub fn from_links(tops: [u32; 3], under: u64) -> PackedState {
        // The stacks go down together, so that one branch is mispredicted and not three.
        let [mut left, mut middle, mut right] = [tops[0] as u64, tops[1] as u64, tops[2] as u64];
        let (mut words, mut place) = ([0; 3], 64);
        while left | middle | right != 0 {
            place -= 4;
            words =
                [words[0] | left << place, words[1] | middle << place, words[2] | right << place];
            left = under >> (left << 2) & 15;
            middle = under >> (middle << 2) & 15;
            right = under >> (right << 2) & 15;
        }
        PackedState(words)
    }

    /// The number of the card `depth` places below the top of `stack`, or 0 if there is none.
    #[inline(always)]
    pub const fn number_at(self, stack: Stack, depth: usize) -> usize {
        (self.0[stack as usize] >> (60 - 4 * depth) & 15) as usize
    }

    /// How many cards `stack` holds.
    #[inline(always)]
    pub const fn height(self, stack: Stack) -> usize {
        16 - self.0[stack as usize].trailing_zeros() as usize / 4
    }

    /// The state after a move, which must be legal.
    #[inline(always)]
    pub const fn after(self, step: Move) -> PackedState {
        // Masks keep the words in registers, where indexing by stack would go through memory.
        const ONLY: [[u64; 3]; 3] = [[!0, 0, 0], [0, !0, 0], [0, 0, !0]];
        let (from, to) = (&ONLY[step.from as usize], &ONLY[step.to as usize]);
        let [left, middle, right] = self.0;
        let card = (left & from[0] | middle & from[1] | right & from[2]) & 15 << 60;
        PackedState([
            left << (from[0] & 4) >> (to[0] & 4) | card & to[0],
            middle << (from[1] & 4) >> (to[1] & 4) | card & to[1],
            right << (from[2] & 4) >> (to[2] & 4) | card & to[2],
        ])
    }

    /// Writes [`after`](Self::after) into `next`: quicker when that is not read again at once.
    #[doc(hidden)]
    #[inline(always)]
    pub fn write_after(&self, step: Move, next: &mut PackedState) {
        let (from, to) = (step.from as usize, step.to as usize);
        *next = *self;
        (next.0[from], next.0[to]) = (self.0[from] << 4, self.0[from] & 15 << 60 | self.0[to] >> 4);
    }

    /// The numbers of the top cards, left first; 0 is an empty stack.
    #[inline(always)]
    pub const fn tops(self) -> [u16; 3] {
        [(self.0[0] >> 60) as u16, (self.0[1] >> 60) as u16, (self.0[2] >> 60) as u16]
    }

    /// The same state, unpacked.
    pub fn unpack(self) -> State {
        let mut state = State { stacks: Default::default() };
        self.unpack_into(&mut state);
        state
    }

    /// Makes `state` the same as this one, reusing its memory.
    #[inline]
    pub fn unpack_into(self, state: &mut State) {
        for (cards, word) in state.stacks.iter_mut().zip(self.0) {
            cards.clear();
            let mut rest = word.unbounded_shr(word.trailing_zeros() & !3);
            while let Some(card) = Card::new(rest as u16 & 15) {
                cards.push(card);
                rest >>= 4;
            }
        }
    }
}

/// Word by word, which stays in registers where an array comparison would not.
impl PartialEq for PackedState {
    #[inline(always)]
    fn eq(&self, other: &PackedState) -> bool {
        (self.0[0] ^ other.0[0]) | (self.0[1] ^ other.0[1]) | (self.0[2] ^ other.0[2]) == 0
    }
}

impl fmt::Display for PackedState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.unpack())
    }
}

impl fmt::Debug for PackedState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PackedState({self})")
    }
}
