//! The three places a card can lie.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the three stacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stack {
    /// The stack that holds every card at the goal.
    Left,
    /// The middle stack.
    Middle,
    /// The right stack.
    Right,
}

impl Stack {
    /// Left, middle, right.
    pub const ALL: [Stack; 3] = [Stack::Left, Stack::Middle, Stack::Right];

    /// `L`, `M` or `R`.
    pub const fn letter(self) -> char {
        ['L', 'M', 'R'][self as usize]
    }
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["left", "middle", "right"][*self as usize])
    }
}
