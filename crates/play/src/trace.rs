//! Plays one start to its end, and can then show the run again step by step.
//!
//! No step is stored: the run is a function of the start and the seed, so it is played again.

use immobilizer_limits::{Limits, Stop};
use immobilizer_policy::Policy;
use immobilizer_state::{CycleFinder, Move, Moves, State};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Plays single starts.
#[derive(Clone, Debug)]
pub struct Tracer {
    seed: u64,
    max_moves: u64,
    limits: Limits,
}

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// At the goal.
    Goal,
    /// At a state with no move.
    NoMove,
    /// Back at the state of an earlier step, with no choice on the way.
    Cycle {
        /// The moves in the cycle.
        length: u64,
    },
    /// The move limit ended it.
    CutOff,
    /// Another limit ended it.
    Stopped(Stop),
}

/// One run of a policy.
#[derive(Debug)]
pub struct Trace<'a, P: ?Sized> {
    start: Game<'a, P>,
    /// The moves made. A cycle ends at the first state that repeats.
    pub moves: u64,
    /// How it ends.
    pub ending: Ending,
}

#[derive(Debug)]
struct Game<'a, P: ?Sized> {
    policy: &'a P,
    state: State,
    coins: Xoshiro256PlusPlus,
}

impl<P: ?Sized> Clone for Game<'_, P> {
    fn clone(&self) -> Self {
        Game { policy: self.policy, state: self.state.clone(), coins: self.coins.clone() }
    }
}

impl<P: Policy + ?Sized> Game<'_, P> {
    fn allowed(&self) -> Moves {
        let view = self.state.view();
        if self.state.is_goal() { Moves::NONE } else { self.policy.decide(view).playable(view) }
    }

    fn play(&mut self, moves: Moves) -> Option<Move> {
        let pick = if moves.is_choice() { self.coins.random_range(0..moves.len()) } else { 0 };
        moves.iter().nth(pick).inspect(|&step| _ = self.state.apply(step))
    }

    fn advance(&mut self) -> Option<Move> {
        self.play(self.allowed())
    }
}

impl Default for Tracer {
    fn default() -> Tracer {
        Tracer { seed: 0, max_moves: Tracer::DEFAULT_MAX_MOVES, limits: Limits::default() }
    }
}

impl Tracer {
    /// The move limit, unless another is set.
    pub const DEFAULT_MAX_MOVES: u64 = 10_000_000;

    /// A tracer with seed 0 and the default limits.
    pub fn new() -> Tracer {
        Tracer::default()
    }

    /// Seeds the coins that settle a policy's choices.
    pub fn seed(self, seed: u64) -> Tracer {
        Tracer { seed, ..self }
    }

    /// Cuts a run off after this many moves.
    pub fn max_moves(self, max_moves: u64) -> Tracer {
        Tracer { max_moves, ..self }
    }

    /// Sets the time limit and cancellation.
    pub fn limits(self, limits: Limits) -> Tracer {
        Tracer { limits, ..self }
    }

    /// Plays `start` with `policy`.
    pub fn trace<'a, P: Policy + ?Sized>(&self, start: &State, policy: &'a P) -> Trace<'a, P> {
        let coins = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let start = Game { policy, state: start.clone(), coins };
        let (watch, mut game, mut moves) = (self.limits.start(), start.clone(), 0);
        let (mut finder, mut last_choice) = (None, 0);
        let ending = loop {
            let allowed = game.allowed();
            if allowed.is_empty() {
                break if game.state.is_goal() { Ending::Goal } else { Ending::NoMove };
            } else if moves == self.max_moves {
                break Ending::CutOff;
            } else if let Err(stop) = watch.check_at(moves) {
                break Ending::Stopped(stop);
            }
            game.play(allowed);
            moves += 1;
            if allowed.is_choice() {
                (finder, last_choice) = (None, moves);
            } else if let Some(finder) = &mut finder {
                if let Some(length) = CycleFinder::visit(finder, &game.state) {
                    moves = first_repeat(&start, last_choice, length);
                    break Ending::Cycle { length };
                }
            } else {
                finder = Some(CycleFinder::new(game.state.clone()));
            }
        };
        Trace { start, moves, ending }
    }
}

/// The first step whose state is that of `length` steps before, when no choice comes after `from`.
fn first_repeat<P: Policy + ?Sized>(start: &Game<P>, from: u64, length: u64) -> u64 {
    let mut behind = start.clone();
    (0..from).for_each(|_| _ = behind.advance());
    let mut ahead = behind.clone();
    (0..length).for_each(|_| _ = ahead.advance());
    let mut step = from + length;
    while ahead.state != behind.state && ahead.advance().and(behind.advance()).is_some() {
        step += 1;
    }
    step
}

impl<P: Policy + ?Sized> Trace<'_, P> {
    /// Calls `each` with every step's number, state and move; the last state comes with no move.
    pub fn replay<E>(
        &self,
        mut each: impl FnMut(u64, &State, Option<Move>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut game, mut state) = (self.start.clone(), self.start.state.clone());
        for step in 0..self.moves {
            let play = game.advance();
            each(step, &state, play)?;
            play.and_then(|play| state.apply(play));
        }
        each(self.moves, &state, None)
    }
}
