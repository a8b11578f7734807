//! A set of states that threads share: one bit for each index.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::*},
};

use immobilizer_limits::{Buffer, Stop, Watch};
use immobilizer_state::{DenseIndex, PackedState, StateIndex};

use crate::site::Site;

/// A thread that sees a state in the set also sees all that its inserter did before.
pub(crate) struct StateSet<'a> {
    words: Buffer<'a, AtomicU64>,
    len: u64,
}

impl<'a> StateSet<'a> {
    /// An empty set for the indices `0..len`.
    pub(crate) fn new(len: u64, watch: &'a Watch) -> Result<StateSet<'a>, Stop> {
        Ok(StateSet { words: watch.zeroed(len.div_ceil(64))?, len })
    }

    /// Adds a state. Of all the threads that do, exactly one gets `true`.
    #[inline(always)]
    pub(crate) fn insert(&self, StateIndex(index): StateIndex) -> bool {
        let bit = 1 << (index % 64);
        self.words[(index / 64) as usize].fetch_or(bit, AcqRel) & bit == 0
    }

    #[inline(always)]
    pub(crate) fn contains(&self, StateIndex(index): StateIndex) -> bool {
        self.words[(index / 64) as usize].load(Acquire) >> (index % 64) & 1 == 1
    }

    /// The states `64 * at..64 * (at + 1)`, one bit each.
    #[inline(always)]
    pub(crate) fn word(&self, at: usize) -> &AtomicU64 {
        &self.words[at]
    }

    pub(crate) fn word_count(&self) -> usize {
        self.words.len()
    }

    fn loaded(&self) -> impl Iterator<Item = u64> {
        self.words.iter().map(|word| word.load(Relaxed))
    }

    pub(crate) fn count(&self) -> u64 {
        self.loaded().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The least index that is not in the set.
    pub(crate) fn first_absent(&self) -> Option<StateIndex> {
        ones(self.loaded().map(|word| !word)).next().filter(|index| index.0 < self.len)
    }

    /// Adds every state of `other`.
    pub(crate) fn extend(&mut self, other: &StateSet) {
        for (word, more) in self.words.iter_mut().zip(other.words.iter()) {
            *word.get_mut() |= more.load(Relaxed);
        }
    }

    /// Keeps exactly the states that were not in the set.
    pub(crate) fn invert(&mut self) {
        self.words.iter_mut().for_each(|word| *word.get_mut() ^= u64::MAX);
        if let Some(last) = self.words.last_mut() {
            *last.get_mut() &= u64::MAX >> (self.len.next_multiple_of(64) - self.len);
        }
    }

    pub(crate) fn indices(&self) -> impl Iterator<Item = StateIndex> {
        ones(self.loaded())
    }

    /// The least state in the set, in the order of states.
    pub(crate) fn least(&self, site: Site) -> Result<Option<PackedState>, Stop> {
        // The states with every card on the right come first, and in the order of their indices.
        let index = site.graph.index();
        let mut all_right = (0..self.len).step_by(index.splits() as usize).map(StateIndex);
        if let Some(least) = all_right.find(|&at| self.contains(at)) {
            return Ok(Some(index.unrank_packed(least)));
        }
        let parts = site.crew.share(
            self.word_count() as u64,
            1024,
            || None,
            |least, words| {
                for at in words.map(|at| at as usize) {
                    for_each_in_word(
                        site.graph.index(),
                        at,
                        self.words[at].load(Relaxed),
                        |_, state| {
                            *least =
                                Some(least.map_or(state, |least: PackedState| least.min(state)));
                            Ok(())
                        },
                    )?;
                }
                site.watch.check()
            },
        )?;
        Ok(parts.into_iter().flatten().min())
    }

    /// Calls `each` on the states of `range`, which starts at a multiple of 64, that are not in
    /// the set when their turn comes.
    #[inline(always)]
    pub(crate) fn for_each_absent<E>(
        &self,
        index: &DenseIndex,
        range: Range<u64>,
        mut each: impl FnMut(StateIndex, PackedState) -> Result<(), E>,
    ) -> Result<(), E> {
        for first in range.clone().step_by(64) {
            let within = u64::MAX >> (64 - (range.end - first).min(64));
            let at = (first / 64) as usize;
            for_each_in_word(index, at, !self.words[at].load(Relaxed) & within, |at, state| {
                if self.contains(at) { Ok(()) } else { each(at, state) }
            })?;
        }
        Ok(())
    }
}

/// The indices of the bits that are set in `words`.
fn ones(words: impl Iterator<Item = u64>) -> impl Iterator<Item = StateIndex> {
    (0..).zip(words).flat_map(|(at, bits): (u64, u64)| {
        let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
        let lowest = move |rest: u64| StateIndex(64 * at + u64::from(rest.trailing_zeros()));
        rests.take_while(|&rest| rest != 0).map(lowest)
    })
}

/// Calls `each` on the states that `bits` selects from word `at` of a set.
#[inline(always)]
pub(crate) fn for_each_in_word<E>(
    index: &DenseIndex,
    at: usize,
    mut bits: u64,
    mut each: impl FnMut(StateIndex, PackedState) -> Result<(), E>,
) -> Result<(), E> {
    let mut cursor = index.cursor();
    while bits != 0 {
        let at = StateIndex(64 * at as u64 + bits.trailing_zeros() as u64);
        each(at, cursor.unrank(at))?;
        bits &= bits - 1;
    }
    Ok(())
}
