//! Finds the exact worst case and its start, given the history of a proof.
//!
//! A run of T moves is, d moves before its end, in a state that the history holds at step T - d. So
//! a search backwards from the goal over real states may drop every state that the history does not
//! hold there, and few are left. With an exact history the first T succeeds. With one of outlines, T
//! starts at their bound and falls until a real run is found; all longer runs were then ruled out.

use immobilizer_limits::Stop;
use immobilizer_policy::Table;
use immobilizer_state::{Move, State};

use crate::{
    encoding::{Encoding, Machine},
    history::History,
    meter::Meter,
};

/// Once a worst start is known, the search looks at this many more states for a lesser one.
const STATES_FOR_THE_LEAST: u64 = 1 << 22;

pub(crate) struct Search<'a, E> {
    pub(crate) table: &'a Table,
    pub(crate) machine: &'a Machine<E>,
    pub(crate) history: &'a History<'a>,
    pub(crate) meter: &'a Meter<'a>,
}

impl<E: Encoding> Search<'_, E> {
    /// The worst case, which is at most `bound`, and its start.
    pub(crate) fn worst(&self, bound: u64) -> Result<(u64, State), Stop> {
        self.meter.watch.begin("looking for the worst start", None)?;
        for moves in (1..=bound).rev() {
            if let Some(start) = self.start_needing(moves)? {
                return Ok((moves, start));
            }
            self.meter.watch.advance(1)?;
        }
        unreachable!("in a proof, some state is one move from the goal")
    }

    fn start_needing(&self, moves: u64) -> Result<Option<State>, Stop> {
        let (mut state, mut word, mut least) = (self.machine.goal.clone(), vec![], None::<State>);
        // The moves undone so far, by their places in `Move::ALL`, and the next to try.
        let (mut path, mut next) = (vec![], 0);
        let mut looks_left = u64::MAX;
        while looks_left > 0 {
            let Some(&step) = Move::ALL.get(next) else {
                let Some(undone) = path.pop() else { break };
                state.apply(Move::ALL[undone]);
                next = undone + 1;
                continue;
            };
            next += 1;
            if state.apply(step.reversed()).is_none() {
                continue;
            }
            if self.table.moves(state.view()).contains(step) && !state.is_goal() {
                looks_left -= 1;
                self.meter.spend(8 * state.cards())?;
                let earlier = moves - path.len() as u64 - 1;
                let control = self.machine.encode(&state, &mut word);
                if earlier == 0 {
                    looks_left = looks_left.min(STATES_FOR_THE_LEAST);
                    least = least.into_iter().chain([state.clone()]).min();
                } else if self.history.may_hold(earlier, control, &word) {
                    path.push(next - 1);
                    next = 0;
                    continue;
                }
            }
            state.apply(step);
        }
        Ok(least)
    }
}
