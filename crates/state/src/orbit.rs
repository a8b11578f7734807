//! Notices that a run repeats itself, in constant memory (Brent's method).
//!
//! One state is kept, and replaced whenever the number of moves since it was kept reaches the next
//! power of two. Once a kept state lies on the cycle and the wait is as long as the cycle, the run
//! meets that state again.

/// Watches the successive states of a run in which each state has one successor.
#[derive(Clone, Debug)]
pub struct CycleFinder<S> {
    kept: S,
    since: u64,
    wait: u64,
}

impl<S: Clone + PartialEq> CycleFinder<S> {
    /// Begins at the run's first state.
    #[inline(always)]
    pub fn new(start: S) -> Self {
        CycleFinder { kept: start, since: 0, wait: 2 }
    }

    /// Takes the run's next state. If that is known to lie on a cycle, returns the cycle's length.
    /// The finder is then spent.
    #[inline(always)]
    pub fn visit(&mut self, state: &S) -> Option<u64> {
        self.since += 1;
        if *state == self.kept {
            return Some(self.since);
        }
        if self.since == self.wait {
            self.kept.clone_from(state);
            (self.since, self.wait) = (0, 2 * self.wait);
        }
        None
    }
}
