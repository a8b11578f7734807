//! Plays one start to its end, and can then show the run again step by step.
//!
//! No step is stored: the run is a function of the start and the seed, so it is played again.

use immobilizer_limits::Limits;
use immobilizer_policy::Policy;
use immobilizer_state::{Move, State};

use crate::{
    Ending,
    deal::{Deal, dice},
    default_max_moves,
    game::Game,
};

/// Plays single starts.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Tracer {
    seed: u64,
    max_moves: Option<u64>,
    limits: Limits,
}

/// One run of a policy.
#[derive(Debug)]
pub struct Trace<'a, P: ?Sized> {
    policy: &'a P,
    start: State,
    unplayed: Game,
    /// The moves made. A cycle ends at the first state that repeats.
    pub moves: u64,
    /// How it ends.
    pub ending: Ending,
}

impl Tracer {
    /// A tracer with seed 0 and the default limits.
    pub fn new() -> Tracer {
        Tracer::default()
    }

    /// Seeds the coins that settle a policy's choices.
    pub fn seed(self, seed: u64) -> Tracer {
        Tracer { seed, ..self }
    }

    /// Cuts a run off after this many moves. The default is [`default_max_moves`].
    pub fn max_moves(self, max_moves: u64) -> Tracer {
        Tracer { max_moves: Some(max_moves), ..self }
    }

    /// Sets the time limit and cancellation.
    pub fn limits(self, limits: Limits) -> Tracer {
        Tracer { limits: limits.or(self.limits), ..self }
    }

    /// Plays `start` with `policy`.
    pub fn trace<'a, P: Policy + ?Sized>(&self, start: &State, policy: &'a P) -> Trace<'a, P> {
        let unplayed = Game::new(&Deal::of(start), dice(self.seed, 0));
        let max_moves = self.max_moves.unwrap_or(default_max_moves(start.cards()));
        let mut game = unplayed.clone();
        let ending = game.finish(policy, max_moves, &self.limits.start());
        let moves = match ending {
            Ending::Cycle { length } => first_repeat(&unplayed, policy, game.settled_since, length),
            _ => game.moves,
        };
        Trace { policy, start: start.clone(), unplayed, moves, ending }
    }
}

/// The first step whose state is that of `length` steps before, when no choice comes after `from`.
fn first_repeat<P: Policy + ?Sized>(unplayed: &Game, policy: &P, from: u64, length: u64) -> u64 {
    let mut behind = unplayed.clone();
    (0..from).for_each(|_| _ = behind.play(policy));
    let mut ahead = behind.clone();
    (0..length).for_each(|_| _ = ahead.play(policy));
    while ahead.position != behind.position && ahead.play(policy).and(behind.play(policy)).is_some()
    {
    }
    ahead.moves
}

impl<P: Policy + ?Sized> Trace<'_, P> {
    /// Calls `each` with every step's number, state and move; the last state comes with no move.
    pub fn replay<E>(
        &self,
        mut each: impl FnMut(u64, &State, Option<Move>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut game, mut state) = (self.unplayed.clone(), self.start.clone());
        for step in 0..self.moves {
            let play = game.play(self.policy);
            each(step, &state, play)?;
            play.and_then(|play| state.apply(play));
        }
        each(self.moves, &state, None)
    }
}
