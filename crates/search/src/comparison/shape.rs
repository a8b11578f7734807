//! What a comparison policy can tell of a view.

use std::fmt;

use immobilizer_state::{Moves, View};

/// How many shapes there are.
pub(super) const SHAPES: usize = 15;

/// What rules call the top cards of left, middle and right.
const NAMES: [&str; 3] = ["a", "b", "c"];

/// For each shape, the least view that has it: one card visible, then two, then three.
#[rustfmt::skip]
const TOPS: [[u16; 3]; SHAPES] = [
    [1, 0, 0], [0, 1, 0], [0, 0, 1],
    [1, 2, 0], [2, 1, 0], [1, 0, 2], [2, 0, 1], [0, 1, 2], [0, 2, 1],
    [1, 2, 3], [1, 3, 2], [2, 1, 3], [2, 3, 1], [3, 1, 2], [3, 2, 1],
];

/// The shape that each value of [`answers`] stands for.
static SHAPE_OF_ANSWERS: [Shape; 64] = {
    let mut shapes = [Shape(0); 64];
    let mut shape = 0;
    while shape < SHAPES {
        shapes[answers(TOPS[shape])] = Shape(shape as u8);
        shape += 1;
    }
    shapes
};

/// One bit for each of the six questions that a comparison policy may ask.
#[inline(always)]
const fn answers([a, b, c]: [u16; 3]) -> usize {
    let filled = (a > 0) as usize | ((b > 0) as usize) << 1 | ((c > 0) as usize) << 2;
    filled | ((a < b) as usize) << 3 | ((a < c) as usize) << 4 | ((b < c) as usize) << 5
}

/// Which stacks are empty, and the order of the visible cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape(u8);

impl Shape {
    /// Every shape, in order.
    pub(super) fn all() -> [Shape; SHAPES] {
        std::array::from_fn(|index| Shape(index as u8))
    }

    /// The shape of these top cards, where 0 is an empty stack.
    #[inline(always)]
    pub(super) fn of(tops: [u16; 3]) -> Shape {
        SHAPE_OF_ANSWERS[answers(tops)]
    }

    /// Its place in [`Shape::all`].
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// The least top cards that have this shape.
    pub(super) fn tops(self) -> [u16; 3] {
        TOPS[self.index()]
    }

    /// How many cards are visible.
    pub(super) fn visible(self) -> usize {
        self.tops().iter().filter(|&&top| top > 0).count()
    }

    /// The names that rules give the visible cards, lowest card first.
    pub(super) fn rising(self) -> Vec<&'static str> {
        let stack_of = |rank| self.tops().iter().position(|&top| top == rank);
        (1..=3).filter_map(stack_of).map(|stack| NAMES[stack]).collect()
    }

    /// The moves that draw from a stack with a card on it.
    pub(super) fn legal(self) -> Moves {
        Moves::legal(View::from_numbers(self.tops(), 3))
    }
}

/// As a rule file would match it: `a - c if c < a`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pattern = |(top, name)| if top > 0 { name } else { "-" };
        let patterns: Vec<_> = self.tops().into_iter().zip(NAMES).map(pattern).collect();
        f.write_str(&patterns.join(" "))?;
        let rising = self.rising();
        if rising.len() > 1 { write!(f, " if {}", rising.join(" < ")) } else { Ok(()) }
    }
}
