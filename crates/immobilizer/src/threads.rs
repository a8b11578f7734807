//! The threads that a job runs on.

use std::sync::{Arc, OnceLock};

use immobilizer_crew::Pool;

use crate::Error;

/// The most threads that can be asked for.
pub const MAX_THREADS: usize = 1024;

/// The caller's rayon pool, or a pool of a set size that is started once and then reused.
#[derive(Clone, Debug, Default)]
pub(crate) struct Threads(Option<(usize, Arc<OnceLock<Pool>>)>);

impl Threads {
    /// A pool of `count` threads, of which the caller's is one.
    pub(crate) fn exactly(count: usize) -> Threads {
        Threads(Some((count, Arc::default())))
    }

    /// Runs `job` on this thread, with the pool's help.
    pub(crate) fn run<T>(&self, job: impl FnOnce() -> T) -> Result<T, Error> {
        let Some((count, pool)) = &self.0 else { return Ok(job()) };
        if !(1..=MAX_THREADS).contains(count) {
            return Err(Error::ThreadCount(*count));
        }
        let pool = match pool.get() {
            Some(pool) => pool,
            None => {
                let started =
                    Pool::new(*count).map_err(|error| Error::Threads(error.to_string()))?;
                pool.get_or_init(|| started)
            }
        };
        Ok(pool.install(job))
    }
}
