//! Plays a cycle once round.

use immobilizer_policy::Policy;
use immobilizer_state::CycleFinder;

use super::{Halt, Replay};
use crate::{Counterexample, Fault};

impl<P: Policy + ?Sized> Replay<'_, P> {
    /// Every move must be the policy's, no state the goal, and only the last move may lead home.
    pub(super) fn cycle(&mut self, cycle: &Counterexample) -> Result<(), Halt> {
        let (first, length) = (&cycle.steps[0].state, cycle.length.unwrap_or(0));
        let (mut listed, mut choices) = (cycle.steps.iter(), cycle.later_choices.iter().copied());
        let mut state = first.clone();
        let mut finder = CycleFinder::new(state.clone());
        for step in 0..length {
            self.pace(step + 1)?;
            let listed = listed.next();
            if let Some(listed) = listed.filter(|listed| listed.state != state) {
                let (listed, reached) = (Box::new(listed.state.clone()), Box::new(state));
                return Err(Fault::Disconnected { step, listed, reached }.into());
            }
            if state.is_goal() {
                return Err(Fault::ReachesGoal.into());
            }
            let moves = self.moves(&state)?;
            let play = match listed {
                Some(listed) => listed.play,
                None if moves.is_choice() => choices.next(),
                None => moves.first(),
            };
            match play {
                None => return Err(Fault::UnsettledChoice(state).into()),
                Some(listed) if !moves.contains(listed) => {
                    return Err(Fault::NotAllowed { step, state, listed, moves }.into());
                }
                Some(play) => state.apply(play),
            };
            if state == *first && step + 1 == length {
                return Ok(());
            }
            if state == *first || finder.visit(&state).is_some() {
                break;
            }
        }
        Err(Fault::NotClosed(length).into())
    }
}
