//! Many states side by side, three 32-bit words each.
//!
//! The `window` has a byte for each stack, left lowest, holding its top card (low nibble) and its
//! second card. Above those it has a bit for each move into the state that is still to be undone.
//! The card under card c is in bits 2c and 2c + 1 of the other words: its low half in `low`, and
//! its high half in `high`. Zero is no card. A move then changes one link and two bytes, however
//! tall the stacks are.

use immobilizer_graph::UNDO_MOVES;
use immobilizer_state::{Move, PackedState, Stack, StateIndex};

use crate::{lanes::MAX_WIDTH, site::Site};

/// The window's bit for the first of [`UNDO_MOVES`].
pub(super) const PENDING: u32 = 25;

#[derive(Debug, Default)]
pub(crate) struct Batch {
    /// From `first` on: the windows, the low links and the high links, `stride` of each.
    words: Vec<u32>,
    /// The first word of a cache line.
    first: usize,
    stride: usize,
    pub(super) len: usize,
}

fn words_of(state: PackedState) -> [u32; 3] {
    let (mut window, mut low, mut high) = (0, 0, 0);
    for stack in Stack::ALL {
        let card = |depth| state.number_at(stack, depth) as u32;
        window |= (card(0) | card(1) << 4) << (8 * stack as u32);
        for depth in 0..state.height(stack) {
            low |= (card(depth + 1) & 3) << (2 * card(depth));
            high |= (card(depth + 1) >> 2) << (2 * card(depth));
        }
    }
    [window, low, high]
}

/// Moves each pair of bits to the low half of a nibble.
#[inline(always)]
fn spread(pairs: u32) -> u64 {
    let mut word = pairs as u64;
    word = (word | word << 16) & 0x0000_FFFF_0000_FFFF;
    word = (word | word << 8) & 0x00FF_00FF_00FF_00FF;
    word = (word | word << 4) & 0x0F0F_0F0F_0F0F_0F0F;
    (word | word << 2) & 0x3333_3333_3333_3333
}

impl Batch {
    /// A batch of one state, with no move to undo.
    pub(super) fn of(state: PackedState) -> Batch {
        let mut batch = Batch::default();
        batch.make_room(1);
        batch.columns_mut().into_iter().zip(words_of(state)).for_each(|(to, word)| to[0] = word);
        Batch { len: 1, ..batch }
    }

    /// Makes room for `len` states and a vector more, keeping the present ones.
    #[inline(always)]
    pub(super) fn make_room(&mut self, len: usize) {
        if len + MAX_WIDTH > self.stride {
            *self = self.copy_from(0, len + len / 2);
        }
    }

    /// Takes away the later half of the states.
    pub(super) fn split(&mut self) -> Batch {
        let kept = self.len / 2;
        let half = self.copy_from(kept, self.len - kept);
        self.len = kept;
        half
    }

    #[cold]
    fn copy_from(&self, first: usize, room: usize) -> Batch {
        let stride = room.next_multiple_of(MAX_WIDTH) + MAX_WIDTH;
        let words = vec![0; 3 * stride + MAX_WIDTH];
        let aligned = words.as_ptr().addr().wrapping_neg() / 4 % MAX_WIDTH;
        let mut copy = Batch { words, first: aligned, stride, len: self.len - first };
        for (to, from) in copy.columns_mut().into_iter().zip(self.columns()) {
            to[..self.len - first].copy_from_slice(&from[first..self.len]);
        }
        copy
    }

    /// Drops `step` from the moves to undo into `state`, if that is here, and then the state
    /// itself if no move is left.
    pub(super) fn cut(&mut self, step: Move, state: PackedState) {
        let bit = UNDO_MOVES.iter().position(|&other| other == step).map_or(0, |at| 1 << at);
        let ([window, low, high], last) = (words_of(state), self.len.wrapping_sub(1));
        let (len, [windows, lows, highs]) = (self.len, self.columns_mut());
        let matches = |&at: &usize| {
            lows[at] == low && highs[at] == high && windows[at] % (1 << PENDING) == window
        };
        let Some(at) = (0..len).find(matches) else { return };
        windows[at] &= !(bit << PENDING);
        if windows[at] == window {
            (windows[at], lows[at], highs[at]) = (windows[last], lows[last], highs[last]);
            self.len = last;
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&self.words[..]) as u64
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Calls `each` with the index of every state.
    #[inline(always)]
    pub(crate) fn for_each_index(&self, site: Site, each: impl Fn(StateIndex)) {
        // Ranked a run at a time: an atomic write in `each` would keep rankings from overlapping.
        let (mut states, mut indices) = ([site.graph.goal(); 64], [StateIndex(0); 64]);
        for first in (0..self.len).step_by(64) {
            let (count, mut at) = (64.min(self.len - first), 0);
            while at < count {
                states[at] = self.state(first + at);
                at += 1;
            }
            site.rank_all(&states[..count], &mut indices);
            indices[..count].iter().for_each(|&index| each(index));
        }
    }

    #[inline(always)]
    pub(super) fn state(&self, at: usize) -> PackedState {
        let (words, at, stride) = (&*self.words, self.first + at, self.stride);
        let (window, low, high) = (words[at], words[stride + at], words[2 * stride + at]);
        let tops = [window & 15, window >> 8 & 15, window >> 16 & 15];
        PackedState::from_links(tops, spread(low) | spread(high) << 2)
    }

    #[inline(always)]
    pub(super) fn columns(&self) -> [&[u32]; 3] {
        let (windows, links) = self.words[self.first..].split_at(self.stride);
        let (low, high) = links.split_at(self.stride);
        [windows, low, &high[..self.stride]]
    }

    #[inline(always)]
    pub(super) fn columns_mut(&mut self) -> [&mut [u32]; 3] {
        let (windows, links) = self.words[self.first..].split_at_mut(self.stride);
        let (low, high) = links.split_at_mut(self.stride);
        [windows, low, &mut high[..self.stride]]
    }
}
