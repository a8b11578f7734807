//! What a walk finds out: the states at each depth, and the least of the deepest.
//!
//! Both are sums or minima over all batches, so they do not depend on how threads shared the work.

use std::sync::Mutex;

use immobilizer_limits::{Reservation, Stop, Watch};
use immobilizer_state::PackedState;

use super::Batch;

/// The levels a thread counts before it adds them to the profile and looks at the limits.
const LEVELS_PER_SETTLEMENT: usize = if cfg!(unoptimised) { 128 } else { 1024 };

/// The shape of a tree.
pub(crate) struct Profile<'a> {
    /// Entry k counts the states that are k moves from the root.
    pub(crate) histogram: Vec<u64>,
    deepest: Deepest,
    memory: Reservation<'a>,
}

/// The greatest depth, and the least state there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Deepest(u64, std::cmp::Reverse<PackedState>);

impl<'a> Profile<'a> {
    pub(super) fn new(root: PackedState, watch: &'a Watch) -> Result<Profile<'a>, Stop> {
        let deepest = Deepest(0, std::cmp::Reverse(root));
        Ok(Profile { histogram: vec![1], deepest, memory: watch.reserve(0)? })
    }

    pub(crate) fn states(&self) -> u64 {
        self.histogram.iter().sum()
    }

    /// The least of the states farthest from the root.
    pub(crate) fn deepest(&self) -> PackedState {
        self.deepest.1.0
    }
}

/// One thread's additions to a shared [`Profile`].
pub(super) struct Ledger<'p, 'a> {
    profile: &'p Mutex<Profile<'a>>,
    watch: &'a Watch,
    /// Depths and their counts.
    levels: Vec<(u64, u64)>,
    deepest: Option<Deepest>,
}

impl<'p, 'a> Ledger<'p, 'a> {
    pub(super) fn new(profile: &'p Mutex<Profile<'a>>, watch: &'a Watch) -> Self {
        Ledger { profile, watch, levels: vec![], deepest: None }
    }

    #[inline]
    pub(super) fn count(&mut self, depth: u64, states: u64) -> Result<(), Stop> {
        if states > 0 {
            self.levels.push((depth, states));
        }
        if self.levels.len() < LEVELS_PER_SETTLEMENT { Ok(()) } else { self.settle() }
    }

    pub(super) fn offer_deepest(&mut self, depth: u64, batch: &Batch) {
        if self.deepest.is_none_or(|known| depth >= known.0) {
            let states = (0..batch.len()).map(|at| std::cmp::Reverse(batch.state(at)));
            self.deepest = self.deepest.max(states.map(|state| Deepest(depth, state)).max());
        }
    }

    pub(super) fn settle(&mut self) -> Result<(), Stop> {
        let mut profile = self.profile.lock().expect("nothing panics while holding the profile");
        let mut counted = 0;
        for (depth, states) in self.levels.drain(..) {
            if depth as usize >= profile.histogram.len() {
                profile.memory.resize(2 * size_of::<u64>() as u64 * depth)?;
                profile.histogram.resize(depth as usize + 1, 0);
            }
            profile.histogram[depth as usize] += states;
            counted += states;
        }
        profile.deepest = self.deepest.into_iter().fold(profile.deepest, Ord::max);
        drop(profile);
        self.watch.advance(counted)
    }
}
