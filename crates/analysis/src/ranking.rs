//! Ranks many states at once, with the widest instructions the processor has.

use immobilizer_state::{DenseIndex, PackedState, StateIndex};

use crate::{
    lanes::{Job, Lanes},
    site::Site,
};

struct Rank<'a> {
    index: DenseIndex,
    states: &'a [PackedState],
    indices: &'a mut [StateIndex],
}

impl Job for Rank<'_> {
    /// Plain code, which the compiler turns into vector code for `L`'s processor.
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let together = if L::WIDTH > 1 { self.states.len() / 8 * 8 } else { 0 };
        let (states, indices) =
            (self.states[..together].as_chunks::<8>().0, self.indices.as_chunks_mut().0);
        for (states, indices) in states.iter().zip(indices) {
            *indices = self.index.rank_together(states);
        }
        let mut at = together;
        while at < self.states.len() {
            self.indices[at] = self.index.rank_packed(self.states[at]);
            at += 1;
        }
    }
}

impl Site<'_> {
    /// Fills the start of `indices` with those of `states`.
    pub(crate) fn rank_all(self, states: &[PackedState], indices: &mut [StateIndex]) {
        self.kernel.run(Rank { index: *self.graph.index(), states, indices });
    }
}
