//! The limits a caller sets.

use std::{
    fmt,
    sync::Arc,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use bytesize::ByteSize;

/// What a run may use. The default is unlimited time and the memory that is free.
#[derive(Clone, Default)]
pub struct Limits {
    pub(crate) timeout: Option<Duration>,
    pub(crate) memory: Option<u64>,
    pub(crate) cancel: Cancel,
    pub(crate) progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Limits {
    /// Ends each run after this long.
    pub fn timeout(self, timeout: Duration) -> Limits {
        Limits { timeout: Some(timeout), ..self }
    }

    /// Ends a run that would hold more than this many bytes.
    pub fn memory(self, bytes: u64) -> Limits {
        Limits { memory: Some(bytes), ..self }
    }

    /// Ends a run when `cancel` is set.
    pub fn cancel(self, cancel: Cancel) -> Limits {
        Limits { cancel, ..self }
    }

    /// Calls `report` as a run advances, often and from any thread.
    pub fn progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Limits {
        Limits { progress: Some(Arc::new(report)), ..self }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Limits");
        fields.field("timeout", &self.timeout).field("memory", &self.memory).finish_non_exhaustive()
    }
}

/// A switch that ends a run from another thread. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not set.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// Sets the switch, for good.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the switch is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Where a run has got to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The task in hand, in a few words.
    pub task: &'static str,
    /// The units of it that are done.
    pub done: u64,
    /// The most units it can have, where that is known.
    pub total: Option<u64>,
    /// Roughly how many states are not yet known to reach the goal, where that is tracked.
    pub states_left: Option<f64>,
    /// The bytes the run holds.
    pub memory: u64,
}

/// The limit that ended a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// The [`Cancel`] switch was set.
    #[error("the run was cancelled")]
    Cancelled,
    /// The time was up.
    #[error("the time limit was reached")]
    Timeout,
    /// A fixed allowance of counted work was used up.
    #[error("the work is more than its fixed limit allows")]
    Work,
    /// The work does not fit in memory.
    #[error(
        "the work needs at least {} of memory, and the limit is {}",
        ByteSize(*needed),
        ByteSize(*limit)
    )]
    Memory {
        /// The bytes the run would have held.
        needed: u64,
        /// The bytes it may hold.
        limit: u64,
    },
}
