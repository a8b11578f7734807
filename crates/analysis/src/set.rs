//! A set of states that threads share: one bit for each index.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::*},
};

use bitvec::slice::BitSlice;
use immobilizer_limits::{Buffer, Stop, Watch};
use immobilizer_state::{DenseIndex, PackedState, StateIndex};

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

    /// The least index that is not in the set.
    pub(crate) fn first_absent(&self) -> Option<StateIndex> {
        let bits: &BitSlice<AtomicU64> = BitSlice::from_slice(&self.words);
        bits[..self.len as usize].first_zero().map(|index| StateIndex(index as u64))
    }

    /// Calls `each` on the states of `range`, which starts at a multiple of 64, that are not in
    /// the set when their turn comes.
    #[inline(always)]
    pub(crate) fn for_each_absent(
        &self,
        index: &DenseIndex,
        range: Range<u64>,
        mut each: impl FnMut(StateIndex, PackedState) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        for first in range.clone().step_by(64) {
            if self.words[(first / 64) as usize].load(Relaxed) != u64::MAX {
                let states = index.range(first..range.end.min(first + 64));
                for (at, state) in states.filter(|&(at, _)| !self.contains(at)) {
                    each(at, state)?;
                }
            }
        }
        Ok(())
    }
}
