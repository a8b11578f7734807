//! Plays one start forwards, to see where it ends.

use std::ops::ControlFlow::{self, Break, Continue};

use immobilizer_limits::{Stop, Watch};
use immobilizer_report::{Counterexample, cycle_example};
use immobilizer_state::{CycleFinder, Move, PackedState};

/// Where a run ends. Two runs that end alike have equal fates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// At the goal, or at a state with no move.
    Halts(PackedState),
    Circles(Cycle),
}

/// Cycles are ordered by length, then by least state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cycle {
    pub(crate) length: u64,
    pub(crate) least: PackedState,
}

/// Plays the moves that `choose` gives until the run ends, or until `pause`, which sees each new
/// state, breaks off.
#[inline(always)]
pub(crate) fn fate<B>(
    choose: impl Fn(PackedState) -> Option<Move>,
    start: PackedState,
    mut pause: impl FnMut(PackedState) -> ControlFlow<B>,
) -> ControlFlow<B, Fate> {
    let (mut state, mut finder) = (start, CycleFinder::new(start));
    while let Some(step) = choose(state) {
        state = state.after(step);
        if let Some(length) = finder.visit(&state) {
            let (mut least, mut left) = (state, length - 1);
            while let (1.., Some(step)) = (left, choose(state)) {
                (state, left) = (state.after(step), left - 1);
                least = least.min(state);
            }
            return Continue(Fate::Circles(Cycle { length, least }));
        }
        if let Break(why) = pause(state) {
            return Break(why);
        }
    }
    Continue(Fate::Halts(state))
}

/// [`fate`] under limits, adding its moves to `played`.
pub(crate) fn watched_fate(
    watch: &Watch,
    choose: impl Fn(PackedState) -> Option<Move>,
    start: PackedState,
    played: &mut u64,
) -> Result<Fate, Stop> {
    let pause = |_| {
        *played += 1;
        watch.check_at(*played).map_or_else(Break, Continue)
    };
    match fate(choose, start, pause) {
        Continue(fate) => Ok(fate),
        Break(stop) => Err(stop),
    }
}

impl Fate {
    #[inline(always)]
    pub(crate) fn cycle(self) -> Option<Cycle> {
        if let Fate::Circles(cycle) = self { Some(cycle) } else { None }
    }

    /// The state where the run halts, or the least on its cycle.
    #[inline(always)]
    pub(crate) fn root(self) -> PackedState {
        match self {
            Fate::Halts(state) | Fate::Circles(Cycle { least: state, .. }) => state,
        }
    }
}

impl Cycle {
    /// The cycle as a report shows it, from its least state.
    pub(crate) fn counterexample(
        self,
        choose: impl Fn(PackedState) -> Option<Move>,
    ) -> Counterexample {
        cycle_example(self.least.unpack(), self.length, |state| choose(PackedState::new(state)?))
    }
}
