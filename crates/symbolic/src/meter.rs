//! Counts the engine's work, so that a choice between methods never depends on the clock.

use std::cell::Cell;

use immobilizer_limits::{Stop, Watch};

/// The work between two looks at the limits.
const STRIDE: u64 = 1 << 16;

/// A unit of work is about one edge read or written.
pub(crate) struct Meter<'a> {
    pub(crate) watch: &'a Watch,
    spent: Cell<u64>,
    allowance: Cell<u64>,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(watch: &'a Watch, allowance: u64) -> Meter<'a> {
        Meter { watch, spent: Cell::new(0), allowance: Cell::new(allowance) }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// The work that is still allowed.
    pub(crate) fn left(&self) -> u64 {
        self.allowance.get().saturating_sub(self.spent.get())
    }

    /// Runs `job`, or gives it up once it has done `work`.
    pub(crate) fn attempt<T>(
        &self,
        work: u64,
        job: impl FnOnce() -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let whole = self.allowance.get();
        self.allowance.set(whole.min(self.spent.get().saturating_add(work)));
        let outcome = job();
        self.allowance.set(whole);
        match outcome {
            Err(Stop::Work) if self.spent.get() <= whole => Ok(None),
            outcome => outcome,
        }
    }

    #[inline]
    pub(crate) fn spend(&self, work: usize) -> Result<(), Stop> {
        let before = self.spent.replace(self.spent.get() + work as u64);
        match self.spent.get() {
            spent if spent / STRIDE == before / STRIDE => Ok(()),
            spent if spent > self.allowance.get() => Err(Stop::Work),
            _ => self.watch.check(),
        }
    }
}
