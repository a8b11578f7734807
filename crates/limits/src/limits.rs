//! The limits a caller sets.

use std::{
    fmt,
    sync::Arc,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

/// What a run may use. The default is unlimited time and the memory that is free.
#[derive(Clone, Default)]
pub struct Limits {
    pub(crate) timeout: Option<Duration>,
    pub(crate) memory: Option<u64>,
    pub(crate) cancel: Option<Cancel>,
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
        Limits { cancel: Some(cancel), ..self }
    }

    /// Calls `report` as a run advances, often and from any thread.
    pub fn progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Limits {
        Limits { progress: Some(Arc::new(report)), ..self }
    }

    /// These limits, and those of `other` where these set none.
    pub fn or(self, other: Limits) -> Limits {
        Limits {
            timeout: self.timeout.or(other.timeout),
            memory: self.memory.or(other.memory),
            cancel: self.cancel.or(other.cancel),
            progress: self.progress.or(other.progress),
        }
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

/// The task and how much of it is done, such as `finding the cycles, 37% done`.
impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |total: u64| (100 * u128::from(self.done)).checked_div(total.into());
        match (self.total.and_then(share), self.done) {
            (Some(percent), _) => write!(f, "{}, {}% done", self.task, percent.min(100))?,
            (None, 0) => f.write_str(self.task)?,
            (None, done) => write!(f, "{}, {done} steps done", self.task)?,
        }
        self.states_left.iter().try_for_each(|states| write!(f, ", {states:.2e} states left"))
    }
}
