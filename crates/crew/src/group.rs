//! What the tasks of one scope share: how many are unfinished, and whether one has panicked.

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicUsize, Ordering::*},
    sync::{Mutex, OnceLock},
};

#[derive(Default)]
pub(crate) struct Group {
    unfinished: AtomicUsize,
    first_panic: OnceLock<Mutex<Option<Box<dyn Any + Send>>>>,
}

impl Group {
    pub(crate) fn begin_task(&self) {
        self.unfinished.fetch_add(1, Relaxed);
    }

    pub(crate) fn end_task(&self) {
        self.unfinished.fetch_sub(1, Release);
    }

    /// Whether every task has ended. If so, the caller sees all that they did.
    pub(crate) fn is_finished(&self) -> bool {
        self.unfinished.load(Acquire) == 0
    }

    pub(crate) fn has_panicked(&self) -> bool {
        self.first_panic.get().is_some()
    }

    /// Runs `work`, and keeps its panic for [`resume_panic`](Self::resume_panic).
    pub(crate) fn catch<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        // A later payload is leaked, since dropping it could panic with tasks still running.
        let keep = |payload| std::mem::forget(self.first_panic.set(Mutex::new(Some(payload))));
        panic::catch_unwind(AssertUnwindSafe(work)).map_err(keep).ok()
    }

    pub(crate) fn resume_panic(&self) {
        if let Some(payload) = self.first_panic.get().and_then(|first| first.lock().ok()?.take()) {
            panic::resume_unwind(payload);
        }
    }
}
