//! The cycle that a report shows for a policy with choices.
//!
//! From a given start, always take the least move that stays within a set. That is a policy without
//! choices, so it runs into one cycle, which is shown from its least state.

use immobilizer_limits::Stop;
use immobilizer_report::Counterexample;
use immobilizer_state::{Move, PackedState};

use crate::{
    fate::{Fate, watched_fate},
    site::Site,
};

/// Every state `within` the set, `start` included, must have a move that stays within it.
pub(super) fn cycle_within(
    site: Site,
    start: PackedState,
    within: impl Fn(PackedState) -> bool,
) -> Result<Counterexample, Stop> {
    let choose = |state| -> Option<Move> {
        site.graph.successors(state).find(|&(_, next)| within(next)).map(|(step, _)| step)
    };
    let Fate::Circles(cycle) = watched_fate(site.watch, choose, start, &mut 0)? else {
        unreachable!("a run that always has a move circles")
    };
    let mut example = cycle.counterexample(choose);
    // No move leads from a state to itself.
    example.shortest = Some(cycle.length == 2);
    let run = std::iter::successors(Some(cycle.least), |&state| Some(state.after(choose(state)?)));
    let unlisted = run.take(cycle.length as usize).skip(example.steps.len());
    let choices = unlisted.filter(|&state| site.graph.moves(state).is_choice());
    example.later_choices.extend(choices.filter_map(choose));
    Ok(example)
}
