//! One comparison policy: a legal move for each shape.

use std::fmt;

use immobilizer_policy::Policy;
use immobilizer_state::{Move, Moves, View};

use super::{
    clue::CLUE_SETS,
    shape::{SHAPES, Shape},
    track::Sheet,
};

/// A policy that sees only which stacks are empty and the order of the visible cards.
///
/// Policies are ordered by their moves, column by column of [`Comparison::HEADING`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Comparison(pub(super) [Move; SHAPES]);

impl Comparison {
    /// Explains the columns of a listing, and names each above its move.
    pub const HEADING: &str = "\
        Columns rank the top cards of left, middle and right: 1 is the lowest, - an empty stack.\n\
        1-- -1- --1 12- 21- 1-2 2-1 -12 -21 123 132 213 231 312 321";

    /// The move for a shape.
    #[inline(always)]
    pub(super) fn step(&self, shape: Shape) -> Move {
        self.0[shape.index()]
    }

    /// The policy with middle and right swapped, which has the same figures.
    pub fn mirrored(&self) -> Comparison {
        super::symmetry::mirrored(self)
    }

    /// The policy as a rule file, with one rule for each shape.
    pub fn rule_file(&self) -> String {
        Shape::all()
            .map(|shape| format!("{:18} : {}\n", shape.to_string(), self.step(shape)))
            .concat()
    }

    /// Its moves as a track reads them.
    pub(super) fn sheet(&self) -> Sheet {
        std::array::from_fn(|kind| self.0[kind / CLUE_SETS])
    }
}

impl Policy for Comparison {
    fn decide(&self, view: View) -> Moves {
        self.step(Shape::of(view.numbers())).into()
    }
}

/// The 15 moves on one line, each as `L>M`.
impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.0.map(|step| format!("{}>{}", step.from.letter(), step.to.letter()));
        f.pad(&steps.join(" "))
    }
}
