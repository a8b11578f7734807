//! Turns a state on a cycle into a refutation.

use immobilizer_limits::{Meter, Stop};
use immobilizer_policy::Table;
use immobilizer_report::{Counterexample, cycle_example};
use immobilizer_state::State;

use crate::{
    diagram::Node,
    lehmer::{Lehmer, state_in},
    shrink::Play,
};

/// The work of one move of one state.
pub(crate) const MOVE_WORK: usize = 8;

/// The first word of the least view in an exact set that has stopped shrinking and is not empty.
///
/// Each state has one successor, and the set is its own image, so the policy permutes it: it is
/// exactly the states on cycles that miss the goal.
pub(crate) fn circling_state(play: &Play<Lehmer>) -> State {
    let mut sets = play.machine.controls.iter().zip(&play.sets);
    let (&view, &set) = sets.find(|(_, set)| **set != Node::EMPTY).expect("states are in play");
    state_in(play.machine.encoding.0, view, set, &play.store, |labels| labels[0])
}

/// The cycle that `first` lies on, from its least state.
pub(crate) fn counterexample(
    table: &Table,
    first: &State,
    meter: &Meter,
) -> Result<Counterexample, Stop> {
    let (mut state, mut least, mut length) = (first.clone(), first.clone(), 0);
    while length == 0 || state != *first {
        advance(table, &mut state, meter)?;
        length += 1;
        if state < least {
            least.clone_from(&state);
        }
    }
    Ok(cycle_example(least, length, |state| table.moves(state.view()).first()))
}

/// Makes the policy's move from a state other than the goal.
#[inline]
pub(crate) fn advance(table: &Table, state: &mut State, meter: &Meter) -> Result<(), Stop> {
    let step = table.moves(state.view()).first();
    step.and_then(|step| state.apply(step)).expect("views with no move are refuted first");
    meter.spend(MOVE_WORK)
}
