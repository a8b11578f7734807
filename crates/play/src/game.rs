//! One game in progress. A move takes constant time, and so does the watch for a cycle.

use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::{Policy, ask};
use immobilizer_report::{Counterexample, cycle_example, no_move_example};
use immobilizer_state::{Card, CycleFinder, Move, Moves, Stack, State, View};
use rand::Rng;

use crate::deal::{Deal, Dice};

/// The moves of one game between two looks at the limits.
const MOVES_PER_CHECK: u32 = 0xFFFF;

/// The move limit unless another is set: N cubed, but from a million to a billion.
pub fn default_max_moves(cards: usize) -> u64 {
    (cards as u64).saturating_pow(3).clamp(1_000_000, 1_000_000_000)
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

/// The stacks as linked lists. The tops come first, so that most comparisons end with them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Position {
    /// 16 bits for each stack, left lowest. In one word they are written and read back without a stall.
    tops: u64,
    /// The card under each card; 0 is none.
    under: Vec<u16>,
}

impl Position {
    fn new(deal: &Deal) -> Position {
        let mut position = Position { tops: 0, under: vec![0; deal.0.len() - 1] };
        for (place, stack) in [0, 16, 32].into_iter().zip(deal.stacks()) {
            let mut top = 0;
            for card in stack.rev() {
                position.under[usize::from(card)] = std::mem::replace(&mut top, card.get());
            }
            position.tops |= u64::from(top) << place;
        }
        position
    }

    #[inline(always)]
    fn top(&self, stack: Stack) -> u16 {
        (self.tops >> (16 * stack as u32)) as u16
    }

    fn stack(&self, stack: Stack) -> impl Iterator<Item = Card> {
        let under = |&card: &Card| Card::new(self.under[usize::from(card)]);
        std::iter::successors(Card::new(self.top(stack)), under)
    }

    fn state(&self) -> State {
        State::new(Stack::ALL.map(|stack| self.stack(stack).collect()))
            .expect("moves keep every card")
    }

    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.tops == 1 && self.stack(Stack::Left).is_sorted()
    }

    /// The policy's answer, playable or not.
    #[inline(always)]
    fn ask<P: Policy + ?Sized>(&self, policy: &P) -> (Moves, View) {
        let view =
            View::from_numbers(Stack::ALL.map(|stack| self.top(stack)), self.under.len() - 1);
        (ask(policy, view), view)
    }

    /// Makes a move, if it is legal.
    #[inline(always)]
    fn apply(&mut self, step: Move) -> bool {
        let (card, covered) = (self.top(step.from), self.top(step.to));
        if card == 0 || card == covered {
            return false;
        }
        let uncovered = std::mem::replace(&mut self.under[usize::from(card)], covered);
        self.tops ^= u64::from(card ^ uncovered) << (16 * step.from as u32)
            | u64::from(card ^ covered) << (16 * step.to as u32);
        true
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) position: Position,
    pub(crate) moves: u64,
    /// The moves made when the last choice was taken.
    pub(crate) settled_since: u64,
    finder: CycleFinder<Position>,
    coins: Dice,
}

impl Game {
    pub(crate) fn new(deal: &Deal, coins: Dice) -> Game {
        let position = Position::new(deal);
        Game {
            finder: CycleFinder::new(position.clone()),
            position,
            moves: 0,
            settled_since: 0,
            coins,
        }
    }

    /// Makes the policy's move, with no look for the goal or a cycle.
    #[inline(always)]
    pub(crate) fn play<P: Policy + ?Sized>(&mut self, policy: &P) -> Option<Move> {
        let (moves, view) = self.position.ask(policy);
        let step = if moves.is_choice() { self.toss(moves.playable(view)) } else { moves.first() };
        let step = step.filter(|&step| self.position.apply(step))?;
        self.moves += 1;
        Some(step)
    }

    fn toss(&mut self, moves: Moves) -> Option<Move> {
        self.settled_since = self.moves + 1;
        moves.iter().nth(self.coins.random_range(0..moves.len().max(1)))
    }

    /// Makes one move, or says how the game has ended.
    #[inline(always)]
    pub(crate) fn step<P: Policy + ?Sized>(
        &mut self,
        policy: &P,
        max_moves: u64,
    ) -> Option<Ending> {
        if self.position.is_goal() {
            return Some(Ending::Goal);
        } else if self.moves == max_moves {
            return Some(Ending::CutOff);
        } else if self.play(policy).is_none() {
            return Some(Ending::NoMove);
        }
        let length = self.finder.visit(&self.position)?;
        if self.moves - length >= self.settled_since {
            return Some(Ending::Cycle { length });
        }
        // The coins brought it back, and they may yet take it elsewhere.
        self.finder = CycleFinder::new(self.position.clone());
        None
    }

    /// Plays until the game ends or the limits have been looked at.
    pub(crate) fn play_a_while<P: Policy + ?Sized>(
        &mut self,
        policy: &P,
        max_moves: u64,
        watch: &Watch,
    ) -> Option<Ending> {
        let ending = (0..MOVES_PER_CHECK).find_map(|_| self.step(policy, max_moves));
        ending.or_else(|| watch.check().err().map(Ending::Stopped))
    }

    /// Plays to the end.
    pub(crate) fn finish<P: Policy + ?Sized>(
        &mut self,
        policy: &P,
        max_moves: u64,
        watch: &Watch,
    ) -> Ending {
        loop {
            if let Some(ending) = self.play_a_while(policy, max_moves, watch) {
                return ending;
            }
        }
    }

    /// What refutes the policy, if the game ended stuck.
    pub(crate) fn counterexample<P: Policy + ?Sized>(
        &self,
        ending: Ending,
        policy: &P,
    ) -> Option<Counterexample> {
        let next = |state: &State| policy.decide(state.view()).first();
        match ending {
            Ending::NoMove => Some(no_move_example(self.position.state())),
            Ending::Cycle { length } => Some(cycle_example(self.position.state(), length, next)),
            _ => None,
        }
    }
}
