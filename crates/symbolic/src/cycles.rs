//! Turns an exact set that has stopped shrinking into a refutation.
//!
//! Each state has one successor, and the set is its own image, so the policy permutes it: it is
//! exactly the states on cycles that miss the goal.

use immobilizer_limits::Stop;
use immobilizer_policy::Table;
use immobilizer_report::Counterexample;
use immobilizer_state::State;

use crate::{
    diagram::Node,
    encoding::Machine,
    lehmer::{Lehmer, first_state},
    shrink::Play,
};

/// The cycle through the first word of the least view in play, from its least state.
pub(crate) fn counterexample(
    table: &Table,
    machine: &Machine<Lehmer>,
    play: &Play<Lehmer>,
) -> Result<Counterexample, Stop> {
    let mut sets = machine.controls.iter().zip(&play.sets);
    let (&view, &set) = sets.find(|(_, set)| **set != Node::EMPTY).expect("states are in play");
    let first = first_state(view, set, &play.store);
    let next = |state: &State| table.moves(state.view()).first();
    let (mut state, mut least, mut length) = (first.clone(), first.clone(), 0);
    while length == 0 || state != first {
        play.store.meter.spend(8)?;
        next(&state).and_then(|step| state.apply(step)).expect("a state on a cycle has a move");
        length += 1;
        if state < least {
            least.clone_from(&state);
        }
    }
    Ok(Counterexample::cycle(least, length, next))
}
