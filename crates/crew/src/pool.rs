//! The rayon pools that helpers come from.

use std::{
    error::Error,
    panic,
    sync::{Arc, LazyLock},
};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::queue::Queue;

/// A set number of threads for a job: the caller's, and helpers that clones share.
#[derive(Clone, Debug)]
pub struct Pool(Option<Arc<ThreadPool>>);

impl Pool {
    /// Starts all of `threads` but the caller's.
    pub fn new(threads: usize) -> Result<Pool, ThreadPoolBuildError> {
        let start = || ThreadPoolBuilder::new().num_threads(threads - 1).build().map(Arc::new);
        (threads > 1).then(start).transpose().map(Pool)
    }

    /// Runs `job` on this thread, where each [`Crew`](crate::Crew) then draws on this pool.
    pub fn install<T>(&self, job: impl FnOnce() -> T) -> T {
        Queue::new(Some(self.clone())).enter(job)
    }

    pub(crate) fn threads(&self) -> usize {
        1 + self.0.as_ref().map_or(0, |helpers| helpers.current_num_threads())
    }

    pub(crate) fn spawn(&self, helper: impl FnOnce() + Send + 'static) {
        if let Some(helpers) = &self.0 {
            helpers.spawn(helper);
        }
    }
}

/// Makes rayon safe to call from this thread. If the global pool cannot start, every such call would
/// panic, so the thread becomes a pool of one.
pub fn ensure_pool() {
    static GLOBAL_POOL_RUNS: LazyLock<bool> = LazyLock::new(|| {
        match ThreadPoolBuilder::new().build_global() {
            // It was tried before, and only a panic tells whether that failed.
            Err(error) if error.source().is_none() => {
                panic::catch_unwind(rayon::current_num_threads).is_ok()
            }
            started => started.is_ok(),
        }
    });
    if rayon::current_thread_index().is_none() && !*GLOBAL_POOL_RUNS {
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
}
