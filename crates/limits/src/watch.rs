//! The limits of one run, while it runs.

use std::{
    sync::Mutex,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use web_time::Instant;

use crate::{Cancel, Limits, Progress, Stop, memory::Ledger};

/// Enforces [`Limits`] for one run. All its threads share it.
#[derive(Debug)]
pub struct Watch {
    limits: Limits,
    deadline: Option<Instant>,
    pub(crate) ledger: Ledger,
    task: Mutex<Progress>,
    done: AtomicU64,
}

impl Limits {
    /// Starts the clock.
    pub fn start(&self) -> Watch {
        let idle = Progress { task: "", done: 0, total: None, states_left: None, memory: 0 };
        Watch {
            limits: self.clone(),
            deadline: self.timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            ledger: Ledger::new(self.memory),
            task: Mutex::new(idle),
            done: AtomicU64::new(0),
        }
    }
}

impl Default for Watch {
    fn default() -> Watch {
        Limits::default().start()
    }
}

impl Watch {
    /// Fails once the run is cancelled or its time is up, and from then on.
    pub fn check(&self) -> Result<(), Stop> {
        if self.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    /// The watch of one of a run's many small jobs: it has the same limits, and reports no progress.
    pub fn unobserved(&self) -> Watch {
        Watch {
            deadline: self.deadline,
            ..Limits { progress: None, ..self.limits.clone() }.start()
        }
    }

    /// Whether a timeout will end the run, so that open-ended work needs no limit of its own.
    pub fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    /// [`check`](Self::check) for a tight loop: it looks only once in 65,536 turns.
    #[inline(always)]
    pub fn check_at(&self, turn: u64) -> Result<(), Stop> {
        if turn & 0xFFFF == 0xFFFF { self.check() } else { Ok(()) }
    }

    /// Begins a task of at most `total` units.
    pub fn begin(&self, task: &'static str, total: Option<u64>) -> Result<(), Stop> {
        self.update(|progress| {
            *progress = Progress { task, total, states_left: None, ..*progress }
        });
        self.done.store(0, Relaxed);
        self.advance(0)
    }

    /// Whether anyone takes progress reports, which can cost something to prepare.
    pub fn is_observed(&self) -> bool {
        self.limits.progress.is_some()
    }

    /// Records roughly how many states are left, for the next [`advance`](Self::advance).
    pub fn set_states_left(&self, states: f64) {
        self.update(|progress| progress.states_left = Some(states));
    }

    /// Counts `units` of the task as done, reports progress and checks the limits.
    pub fn advance(&self, units: u64) -> Result<(), Stop> {
        let done = self.done.fetch_add(units, Relaxed) + units;
        if let Some(report) = &self.limits.progress {
            report(self.progress_at(done));
        }
        self.check()
    }

    /// How far the run has got, if it has begun a task.
    pub fn progress(&self) -> Option<Progress> {
        Some(self.progress_at(self.done.load(Relaxed))).filter(|progress| !progress.task.is_empty())
    }

    fn progress_at(&self, done: u64) -> Progress {
        Progress { done, memory: self.ledger.held(), ..self.update(|_| ()) }
    }

    fn update(&self, change: impl FnOnce(&mut Progress)) -> Progress {
        let mut progress = self.task.lock().expect("nothing panics while holding the task");
        change(&mut progress);
        *progress
    }
}
