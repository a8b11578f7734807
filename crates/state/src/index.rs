//! Numbers the states from 0 to (N+2)!/2 - 1, with no gap.
//!
//! Read the stacks left to right, each top first: that is one of N! permutations. Cut it in two
//! places: that is one of (N+1)(N+2)/2 splits. A state is exactly one such pair, and its index is
//! the permutation's lexicographic rank times the number of splits, plus the split's number.

use crate::{CardsError, PackedState, Stack, State, check_cards};

/// The number of a state in a [`DenseIndex`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateIndex(pub u64);

/// A bijection between the states of N cards and `0..(N+2)!/2`.
///
/// ```
/// # use immobilizer_state::{DenseIndex, State};
/// let index = DenseIndex::new(3)?;
/// let state: State = "3 2 | - | 1".parse()?;
/// assert_eq!(index.states(), 60);
/// assert_eq!(index.unrank(index.rank(&state).unwrap()), Some(state));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DenseIndex {
    cards: usize,
    splits: u64,
    states: u64,
}

/// For each split, the bits that the left stack fills, and that left and middle fill together.
static CUTS: [[u8; 2]; 136] = {
    let mut cuts = [[0; 2]; 136];
    let (mut split, mut left, mut both) = (0, 0, 0);
    while split < cuts.len() {
        cuts[split] = [4 * left, 4 * both];
        (left, both) = if left == both { (0, both + 1) } else { (left + 1, both) };
        split += 1;
    }
    cuts
};

impl DenseIndex {
    /// The index for 1 to [`PackedState::MAX_CARDS`] cards.
    pub fn new(cards: usize) -> Result<DenseIndex, CardsError> {
        check_cards(cards, PackedState::MAX_CARDS, "the dense index")?;
        let n = cards as u64;
        Ok(DenseIndex { cards, splits: (n + 1) * (n + 2) / 2, states: (3..=n + 2).product() })
    }

    /// The number of cards, N.
    #[inline(always)]
    pub const fn cards(&self) -> usize {
        self.cards
    }

    /// The number of states, (N+2)!/2.
    #[inline(always)]
    pub const fn states(&self) -> u64 {
        self.states
    }

    /// The number of splits, (N+1)(N+2)/2. The first has every card on the right.
    pub const fn splits(&self) -> u64 {
        self.splits
    }

    /// The goal.
    pub fn goal(&self) -> PackedState {
        self.unrank_packed(StateIndex(self.splits - 1))
    }

    /// The index of a state; `None` if it has another number of cards.
    pub fn rank(&self, state: &State) -> Option<StateIndex> {
        let packed = PackedState::new(state).filter(|_| state.cards() == self.cards)?;
        Some(self.rank_packed(packed))
    }

    /// The state with this index; `None` past the last.
    pub fn unrank(&self, index: StateIndex) -> Option<State> {
        (index.0 < self.states).then(|| self.unrank_packed(index).unpack())
    }

    /// The index of a state, which must have this index's number of cards.
    #[inline(always)]
    pub fn rank_packed(&self, state: PackedState) -> StateIndex {
        self.rank_together(&[state])[0]
    }

    /// The indices of several states, worked out in step so that the compiler can use vectors.
    #[doc(hidden)]
    #[inline(always)]
    pub fn rank_together<const K: usize>(&self, states: &[PackedState; K]) -> [StateIndex; K] {
        let (mut words, mut indices, mut at) = ([0; K], [StateIndex(0); K], 0);
        while at < K {
            let state = states[at];
            let left = state.height(Stack::Left) as u64;
            let both = left + state.height(Stack::Middle) as u64;
            words[at] = state.0[0] | state.0[1] >> (4 * left) | state.0[2] >> (4 * both);
            indices[at].0 = both * (both + 1) / 2 + left;
            at += 1;
        }
        // Nibble c counts the unread cards below c.
        let (mut smaller, mut ranks) = ([0xEDCB_A987_6543_2100_u64; K], [0; K]);
        let mut unread = self.cards as u32;
        while unread > 1 {
            at = 0;
            while at < K {
                let place = words[at] >> 58 & 60;
                ranks[at] = ranks[at] * unread as u64 + (smaller[at] >> place & 15);
                smaller[at] -= 0x1111_1111_1111_1110 << place;
                words[at] <<= 4;
                at += 1;
            }
            unread -= 1;
        }
        at = 0;
        while at < K {
            indices[at].0 += ranks[at] * self.splits;
            at += 1;
        }
        indices
    }

    /// The state with this index, which must be below [`states`](Self::states).
    #[inline(always)]
    pub fn unrank_packed(&self, index: StateIndex) -> PackedState {
        let (word, split) = self.permutation(index);
        cut(word, split)
    }

    /// A faster way to unrank indices that lie close together.
    #[inline(always)]
    pub fn cursor(&self) -> Cursor {
        Cursor { index: *self, first: self.states, word: 0 }
    }

    /// Every state, in index order.
    pub fn iter(&self) -> impl Iterator<Item = PackedState> + use<> {
        let mut cursor = self.cursor();
        (0..self.states).map(move |index| cursor.unrank(StateIndex(index)))
    }

    /// The cards of a state in reading order, and its split.
    #[inline(always)]
    fn permutation(&self, index: StateIndex) -> (u64, u64) {
        // As a binary fraction of all states, rounded up, the index gives one digit per
        // multiplication, with no division but this one.
        let mut fraction = (((index.0 as u128) << 64) / self.states as u128) as u64 + 1;
        let (mut word, mut unused): (u64, u64) = (0, 0x0FED_CBA9_8765_4321);
        let (mut place, mut unread) = (64, self.cards as u128);
        while unread > 0 {
            let product = fraction as u128 * unread;
            let digit = 4 * (product >> 64) as u64;
            fraction = product as u64;
            place -= 4;
            word |= (unused >> digit & 15) << place;
            unused ^= (unused ^ unused >> 4) & u64::MAX << digit;
            unread -= 1;
        }
        (word, ((fraction as u128 * self.splits as u128) >> 64) as u64)
    }
}

/// Unranks the indices of a [`DenseIndex`], remembering the last permutation.
#[derive(Clone, Debug)]
pub struct Cursor {
    index: DenseIndex,
    /// The first index with the permutation `word`.
    first: u64,
    word: u64,
}

impl Cursor {
    /// As [`DenseIndex::unrank_packed`].
    #[inline(always)]
    pub fn unrank(&mut self, index: StateIndex) -> PackedState {
        if index.0 < self.first || index.0 - self.first >= self.index.splits {
            let (word, split) = self.index.permutation(index);
            (self.word, self.first) = (word, index.0 - split);
        }
        cut(self.word, index.0 - self.first)
    }
}

#[inline(always)]
fn cut(word: u64, split: u64) -> PackedState {
    let [left, both] = CUTS[split as usize];
    let without_right = word & !(u64::MAX >> both);
    PackedState([word & !(u64::MAX >> left), without_right << left, word << both])
}
