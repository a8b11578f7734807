//! What a job gets to work with: a graph, limits and threads.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use immobilizer_graph::PolicyGraph;
use immobilizer_limits::{Stop, Watch};
use immobilizer_state::{Move, PackedState};
use rayon::prelude::*;

use crate::{Kernel, set::StateSet};

/// Jobs over fewer states than this end before another thread could wake.
const MIN_PARALLEL_STATES: u64 = 100_000;

/// What every analysis works with.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub(crate) graph: &'a PolicyGraph,
    pub(crate) kernel: Kernel,
    pub(crate) crew: Crew,
    pub(crate) watch: &'a Watch,
}

impl<'a> Site<'a> {
    pub(crate) fn new(graph: &'a PolicyGraph, watch: &'a Watch) -> Site<'a> {
        let crew = Crew::for_states(graph.index().states());
        Site { graph, kernel: Kernel::default(), crew, watch }
    }

    /// The move of each state, for a policy without choices.
    #[inline(always)]
    pub(crate) fn only_move(self) -> impl Fn(PackedState) -> Option<Move> + Copy + use<'a> {
        #[inline(always)]
        move |state| self.graph.moves(state).first()
    }

    /// An empty set of this graph's states.
    pub(crate) fn set(self) -> Result<StateSet<'a>, Stop> {
        StateSet::new(self.graph.index().states(), self.watch)
    }

    /// Fails now, and not half way, if this many sets of states will not fit.
    pub(crate) fn require_sets(self, sets: u64) -> Result<(), Stop> {
        self.watch.reserve(sets * self.graph.index().states().div_ceil(8)).map(drop)
    }
}

/// The threads of the current rayon pool, or the calling thread alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crew(usize);

impl Crew {
    pub(crate) const ALONE: Crew = Crew(1);

    fn for_states(states: u64) -> Crew {
        if states < MIN_PARALLEL_STATES { Crew::ALONE } else { Crew(rayon::current_num_threads()) }
    }

    pub(crate) fn threads(self) -> usize {
        self.0
    }

    /// Runs `job` on a thread of the pool, from where handing out work is quickest.
    pub(crate) fn enter<T: Send>(self, job: impl FnOnce() -> T + Send) -> T {
        if self.0 == 1 { job() } else { rayon::scope(|_| job()) }
    }

    /// Cuts `0..len` into pieces, which the threads take in order. Each thread folds its pieces
    /// into a value of its own, and all give up once one fails.
    pub(crate) fn share<T: Send, E: Send>(
        self,
        len: u64,
        piece: u64,
        start: impl Fn() -> T + Sync,
        fold: impl Fn(&mut T, Range<u64>) -> Result<(), E> + Sync,
    ) -> Result<Vec<T>, E> {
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
