//! Counts an engine's work, so that a choice between methods never depends on the clock.

use std::cell::Cell;

use crate::{Stop, Watch};

/// The work between two looks at the limits.
const STRIDE: u64 = 1 << 16;

/// Holds one thread's work to an allowance. A unit is a few nanoseconds: about one edge read or written.
#[derive(Debug)]
pub struct Meter<'a> {
    /// The limits of the run.
    pub watch: &'a Watch,
    spent: Cell<u64>,
    allowance: Cell<u64>,
}

impl<'a> Meter<'a> {
    /// No work done yet.
    pub fn new(watch: &'a Watch, allowance: u64) -> Meter<'a> {
        Meter { watch, spent: Cell::new(0), allowance: Cell::new(allowance) }
    }

    /// The work done so far.
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// The work that is still allowed.
    pub fn left(&self) -> u64 {
        self.allowance.get().saturating_sub(self.spent.get())
    }

    /// Runs `job`, or gives it up once it has done `work`.
    pub fn attempt<T>(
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

    /// Counts `work`, and now and then looks at the allowance and the limits.
    #[inline]
    pub fn spend(&self, work: usize) -> Result<(), Stop> {
        let before = self.spent.replace(self.spent.get() + work as u64);
        match self.spent.get() {
            spent if spent / STRIDE == before / STRIDE => Ok(()),
            spent if spent > self.allowance.get() => Err(Stop::Work),
            _ => self.watch.check(),
        }
    }
}
