//! What a job gets to work with: a graph, limits and threads.

use immobilizer_crew::Crew;
use immobilizer_graph::PolicyGraph;
use immobilizer_limits::{Stop, Watch};
use immobilizer_state::{Move, PackedState};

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
        let is_small = graph.index().states() < MIN_PARALLEL_STATES;
        let crew = if is_small { Crew::ALONE } else { Crew::current() };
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
