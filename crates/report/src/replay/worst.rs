//! Plays a proof's worst start, along every choice.

use immobilizer_limits::Stop;
use immobilizer_policy::Policy;
use immobilizer_state::{CycleFinder, State};
use rustc_hash::FxHashSet;

use super::{Halt, Replay};
use crate::Fault;

/// The most cards copied while following the choices of one start.
const MAX_COPIED_CARDS: usize = 500_000;

impl<P: Policy + ?Sized> Replay<'_, P> {
    /// The longest run from `start` must end at the goal after exactly `worst` moves.
    pub(super) fn worst_start(&mut self, start: &State, worst: u64) -> Result<(), Halt> {
        let (mut state, mut played) = (start.clone(), 0);
        let mut finder = CycleFinder::new(state.clone());
        while !state.is_goal() && played < worst {
            self.pace(played)?;
            let moves = self.moves(&state)?;
            if moves.is_choice() {
                return self.branch_out(state, played, worst);
            }
            moves.first().and_then(|play| state.apply(play));
            played += 1;
            if finder.visit(&state).is_some() {
                break;
            }
        }
        if state.is_goal() && played == worst {
            Ok(())
        } else {
            Err(Fault::WorstCase(worst).into())
        }
    }

    /// Goes on from the first choice, with the set of states still in play after each move.
    fn branch_out(&mut self, state: State, played: u64, worst: u64) -> Result<(), Halt> {
        let (mut playing, mut played, mut copied) = (FxHashSet::from_iter([state]), played, 0);
        while !playing.is_empty() && played < worst {
            copied += playing.len() * self.report.cards;
            if copied > MAX_COPIED_CARDS {
                return Err(Stop::Work.into());
            }
            for state in std::mem::take(&mut playing) {
                let next = self.moves(&state)?.iter().filter_map(|play| state.after(play));
                playing.extend(next.filter(|next| !next.is_goal()));
            }
            played += 1;
        }
        let exact = playing.is_empty() && played == worst;
        if exact { Ok(()) } else { Err(Fault::WorstCase(worst).into()) }
    }
}
