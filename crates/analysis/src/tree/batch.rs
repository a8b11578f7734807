//! Many states side by side, three 32-bit words each.
//!
//! The `window` has a byte for each stack, left lowest, holding its top card (low nibble) and its
//! second card. Its high byte has a bit for each move into the state that is still to be undone.
//! Nibble c of the 64 bits in `low` and `high` is the card under card c. Zero is no card.
//! A move then changes one link and two bytes, however tall the stacks are.

use immobilizer_state::{PackedState, Stack};

use crate::lanes::MAX_WIDTH;

#[derive(Debug, Default)]
pub(crate) struct Batch {
    /// The windows, the low links and the high links: three runs of equal length.
    words: Vec<u32>,
    pub(super) len: usize,
}

impl Batch {
    /// A batch of one state, with no move to undo.
    pub(super) fn of(state: PackedState) -> Batch {
        let (mut window, mut links) = (0, 0);
        for stack in Stack::ALL {
            let card = |depth| state.number_at(stack, depth);
            window |= ((card(0) | card(1) << 4) as u32) << (8 * stack as u32);
            for depth in 0..state.height(stack) {
                links |= (card(depth + 1) as u64) << (4 * card(depth));
            }
        }
        let mut batch = Batch::default();
        batch.make_room(1);
        let [windows, low, high] = batch.columns_mut();
        (windows[0], low[0], high[0]) = (window, links as u32, (links >> 32) as u32);
        Batch { len: 1, ..batch }
    }

    /// Makes room for `len` states and a vector more, keeping the present ones.
    #[inline(always)]
    pub(super) fn make_room(&mut self, len: usize) {
        if 3 * (len + MAX_WIDTH) > self.words.len() {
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
        let mut copy = Batch { words: vec![0; 3 * (room + MAX_WIDTH)], len: self.len - first };
        for (to, from) in copy.columns_mut().into_iter().zip(self.columns()) {
            to[..self.len - first].copy_from_slice(&from[first..self.len]);
        }
        copy
    }

    /// Removes `state`, if it is here.
    pub(super) fn remove(&mut self, state: PackedState) {
        if let Some(at) = (0..self.len).find(|&at| self.state(at) == state) {
            self.len -= 1;
            let last = self.len;
            self.columns_mut().into_iter().for_each(|column| column[at] = column[last]);
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&self.words[..]) as u64
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn state(&self, at: usize) -> PackedState {
        let (words, stride) = (&*self.words, self.words.len() / 3);
        let (window, low, high) = (words[at], words[stride + at], words[2 * stride + at]);
        let tops = [window & 15, window >> 8 & 15, window >> 16 & 15];
        PackedState::from_links(tops, low as u64 | (high as u64) << 32)
    }

    #[inline(always)]
    pub(super) fn columns(&self) -> [&[u32]; 3] {
        let stride = self.words.len() / 3;
        let (windows, links) = self.words.split_at(stride);
        let (low, high) = links.split_at(stride);
        [windows, low, &high[..stride]]
    }

    #[inline(always)]
    pub(super) fn columns_mut(&mut self) -> [&mut [u32]; 3] {
        let stride = self.words.len() / 3;
        let (windows, links) = self.words.split_at_mut(stride);
        let (low, high) = links.split_at_mut(stride);
        [windows, low, &mut high[..stride]]
    }
}
