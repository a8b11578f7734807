//! What a wide policy may ask of a view besides its shape.

use immobilizer_state::View;

use super::shape::{SHAPES, Shape};

/// How many values a set of [`Clue`]s has, at one bit each.
pub(super) const CLUE_SETS: usize = 1 << Clue::ALL.len();
/// How many values [`kind`] has.
pub(super) const KINDS: usize = SHAPES * CLUE_SETS;

/// A fact about the visible cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clue {
    /// The lowest is card 1.
    First,
    /// The highest is card N.
    Last,
    /// The lowest two are consecutive.
    LowPair,
    /// The second and the third lowest are consecutive.
    HighPair,
}

impl Clue {
    const ALL: [Clue; 4] = [Clue::First, Clue::Last, Clue::LowPair, Clue::HighPair];

    /// The clues that make sense in `shape`.
    pub(super) fn of(shape: Shape) -> &'static [Clue] {
        &Clue::ALL[..=shape.visible()]
    }

    /// Whether the clue holds in the views of a [`kind`].
    pub(super) fn holds(self, kind: usize) -> bool {
        kind >> self as usize & 1 == 1
    }

    /// The guard which says that the clue `holds`, or does not, in a view of `shape`.
    pub(super) fn guard(self, shape: Shape, holds: bool) -> String {
        let (names, sign) = (shape.rising(), if holds { "==" } else { "!=" });
        match self {
            Clue::First => format!("{} {sign} 1", names[0]),
            Clue::Last => format!("{} {sign} n", names[names.len() - 1]),
            Clue::LowPair => format!("{} + 1 {sign} {}", names[0], names[1]),
            Clue::HighPair => format!("{} + 1 {sign} {}", names[1], names[2]),
        }
    }
}

/// A number for the shape of `view` and the clues that hold in it.
pub(super) fn kind(view: View) -> usize {
    let mut tops = view.numbers();
    tops.sort_unstable();
    let rising = &tops[tops.partition_point(|&top| top == 0)..];
    let is_pair = |at: usize| rising.get(at + 1).is_some_and(|&next| rising[at] + 1 == next);
    let clues = [rising[0] == 1, usize::from(tops[2]) == view.cards, is_pair(0), is_pair(1)];
    let shape = Shape::of(view.numbers()).index();
    clues.iter().rfold(shape, |kind, &holds| kind << 1 | usize::from(holds))
}
