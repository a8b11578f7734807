//! The run that a report's page opens on: its counterexample, or its worst start.
//!
//! The table settles every move but the choices, so a start and its choices describe a run of any
//! length.

use std::collections::HashMap;

use immobilizer::{Move, Report, State, Table};
use serde::Serialize;

use super::table::code;

/// The most states examined in search of a worst start's slowest choices.
const MAX_EXAMINED: usize = 500_000;

#[derive(Serialize)]
pub(super) struct Opening {
    start: State,
    /// The code of the move taken at each choice. Without them the script tosses coins.
    choices: Option<Vec<usize>>,
}

impl Opening {
    pub(super) fn of(report: &Report, table: &Table) -> Option<Opening> {
        let (start, choices) = match &report.counterexample {
            Some(example) => {
                let listed = example.steps.iter();
                let listed = listed.filter(|step| table.moves(step.state.view()).is_choice());
                let later = example.later_choices.iter().copied();
                let choices = listed.filter_map(|step| step.play).chain(later).collect();
                (&example.steps.first()?.state, Some(choices))
            }
            None => {
                let start = report.moves.as_ref()?.worst_start.as_ref()?;
                (start, report.choices.map_or(Some(vec![]), |_| slowest_choices(table, start)))
            }
        };
        let choices = choices.map(|choices| choices.into_iter().map(code).collect());
        Some(Opening { start: start.clone(), choices })
    }
}

/// The choices that make the longest run from `start`, for a policy that wins whichever are taken.
fn slowest_choices(table: &Table, start: &State) -> Option<Vec<Move>> {
    let options = |state: &State| -> Vec<(Move, State)> {
        let moves = table.moves(state.view()).iter();
        moves.filter_map(|play| Some((play, state.after(play)?))).collect()
    };

    // The proof rules out cycles, so a depth-first walk measures each state after its successors.
    let mut longest = HashMap::from([(State::goal(start.cards()).ok()?, 0u64)]);
    let mut path = Vec::from_iter((!start.is_goal()).then(|| start.clone()));
    while let Some(state) = path.last() {
        if longest.len() + path.len() > MAX_EXAMINED {
            return None;
        }
        let next = options(state);
        match next.iter().find(|(_, next)| !longest.contains_key(next)) {
            Some((_, unmeasured)) => path.push(unmeasured.clone()),
            None => {
                let most = next.iter().map(|(_, next)| longest[next]).max()?;
                longest.insert(path.pop()?, most + 1);
            }
        }
    }

    let (mut state, mut choices) = (start.clone(), vec![]);
    while !state.is_goal() {
        let (play, next) = options(&state).into_iter().max_by_key(|(_, next)| longest[next])?;
        choices.extend(table.moves(state.view()).is_choice().then_some(play));
        state = next;
    }
    Some(choices)
}

#[cfg(test)]
mod tests {
    use immobilizer::{Moves, verify_policy};

    use super::*;

    #[test]
    fn a_cycle_that_was_cut_short_opens_with_the_same_choices() {
        let table = Table::compile(4, &Moves::legal).unwrap();
        let whole = verify_policy(4, &Moves::legal).unwrap();
        let mut cut = whole.clone();
        let example = cut.counterexample.as_mut().unwrap();
        example.later_choices = example.steps.drain(1..).filter_map(|step| step.play).collect();
        assert!(!example.later_choices.is_empty());
        let [whole, cut] = [whole, cut].map(|report| Opening::of(&report, &table).unwrap());
        assert_eq!((whole.start, whole.choices), (cut.start, cut.choices));
    }
}
