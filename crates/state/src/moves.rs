//! A move, and a set of moves.

use std::{fmt, ops::BitOr};

use serde::{Deserialize, Serialize};

use crate::{Stack, Stack::*, View};

/// Puts the top card of one stack on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Move {
    /// The stack that gives the card.
    pub from: Stack,
    /// The stack that takes it.
    pub to: Stack,
}

impl Move {
    /// The six moves, in order.
    pub const ALL: [Move; 6] = [
        Move::new(Left, Middle),
        Move::new(Left, Right),
        Move::new(Middle, Left),
        Move::new(Middle, Right),
        Move::new(Right, Left),
        Move::new(Right, Middle),
    ];

    /// The move from one stack to another. A move onto the same stack is never legal.
    #[inline(always)]
    pub const fn new(from: Stack, to: Stack) -> Move {
        Move { from, to }
    }

    /// The move that takes this one back.
    #[inline(always)]
    pub const fn reversed(self) -> Move {
        Move::new(self.to, self.from)
    }

    #[inline(always)]
    const fn bit(self) -> u16 {
        1 << (4 * self.from as u16 + self.to as u16)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", self.from.letter(), self.to.letter())
    }
}

/// A set of moves: what a policy allows in one view.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Moves(u16);

/// The move that each bit of a [`Moves`] stands for. Bits that are never set repeat a stack.
static MOVE_OF_BIT: [Move; 16] = {
    let stacks = [Left, Middle, Right, Right];
    let mut moves = [Move::ALL[0]; 16];
    let mut bit = 0;
    while bit < 16 {
        moves[bit] = Move::new(stacks[bit / 4], stacks[bit % 4]);
        bit += 1;
    }
    moves
};

impl Moves {
    /// No move.
    pub const NONE: Moves = Moves(0);

    /// Every move that draws from a stack with a card on it.
    #[inline]
    pub fn legal(view: View) -> Moves {
        let from = |stack: Stack| {
            let others = 0b111 ^ (1 << stack as u16);
            u16::from(view.top(stack).is_some()) * (others << (4 * stack as u16))
        };
        Moves(from(Left) | from(Middle) | from(Right))
    }

    /// This set if all of it is legal in `view`, and otherwise no move.
    #[inline]
    pub fn playable(self, view: View) -> Moves {
        if self.0 & !Moves::legal(view).0 == 0 { self } else { Moves::NONE }
    }

    /// Whether the set holds `step`.
    #[inline(always)]
    pub const fn contains(self, step: Move) -> bool {
        self.0 & step.bit() != 0
    }

    /// Whether the set holds no move.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds more than one move.
    #[inline(always)]
    pub const fn is_choice(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// How many moves the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The least move, by `from` and then `to`.
    #[inline(always)]
    pub fn first(self) -> Option<Move> {
        if self.0 == 0 { None } else { Some(MOVE_OF_BIT[self.0.trailing_zeros() as usize]) }
    }

    /// Removes and returns the least move.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Move> {
        let first = self.first();
        self.0 &= self.0.wrapping_sub(1);
        first
    }

    /// The moves in order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Move> + Clone {
        std::iter::from_fn(move || self.pop())
    }
}

impl BitOr for Moves {
    type Output = Moves;
    #[inline]
    fn bitor(self, other: Moves) -> Moves {
        Moves(self.0 | other.0)
    }
}

impl From<Move> for Moves {
    #[inline]
    fn from(step: Move) -> Moves {
        Moves(step.bit())
    }
}

impl From<Option<Move>> for Moves {
    #[inline]
    fn from(step: Option<Move>) -> Moves {
        step.map_or(Moves::NONE, Moves::from)
    }
}

impl<const K: usize> From<[Move; K]> for Moves {
    #[inline]
    fn from(steps: [Move; K]) -> Moves {
        steps.into_iter().collect()
    }
}

impl FromIterator<Move> for Moves {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Move>>(steps: I) -> Moves {
        steps.into_iter().fold(Moves::NONE, |set, step| set | step.into())
    }
}

/// As in a rule file: `M -> L | M -> R`. The empty set reads `no move`.
impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps: Vec<String> = self.iter().map(|step| step.to_string()).collect();
        if steps.is_empty() { f.pad("no move") } else { f.pad(&steps.join(" | ")) }
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moves({self})")
    }
}
