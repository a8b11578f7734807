//! The threads that a job gets.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use immobilizer_limits::Stop;
use rayon::prelude::*;

/// Jobs over fewer states than this end before another thread could wake.
const MIN_PARALLEL_STATES: u64 = 100_000;

/// The threads of the current rayon pool, or the calling thread alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crew(usize);

impl Crew {
    pub(crate) const ALONE: Crew = Crew(1);

    pub(crate) fn for_states(states: u64) -> Crew {
        if states < MIN_PARALLEL_STATES { Crew::ALONE } else { Crew(rayon::current_num_threads()) }
    }

    pub(crate) fn threads(self) -> usize {
        self.0
    }

    /// Cuts `0..len` into pieces, which the threads take in order. Each thread folds its pieces
    /// into a value of its own, and all give up once one fails.
    pub(crate) fn share<T: Send>(
        self,
        len: u64,
        piece: u64,
        start: impl Fn() -> T + Sync,
        fold: impl Fn(&mut T, Range<u64>) -> Result<(), Stop> + Sync,
    ) -> Result<Vec<T>, Stop> {
        let next = AtomicU64::new(0);
        let work = |_| {
            let mut value = start();
            loop {
                let first = next.fetch_add(piece, Relaxed);
                if first >= len {
                    return Ok(value);
                }
                let done = fold(&mut value, first..len.min(first + piece));
                done.inspect_err(|_| next.store(len, Relaxed))?;
            }
        };
        match self.0.min(len.div_ceil(piece) as usize) {
            0 | 1 => Ok(vec![work(0)?]),
            threads => (0..threads).into_par_iter().with_max_len(1).map(work).collect(),
        }
    }
}
