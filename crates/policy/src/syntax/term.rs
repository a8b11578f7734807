//! Keeps numbers and conditions apart.
//!
//! A bracket may open either, so a part of a guard is parsed first and its kind is checked where it
//! is used.

use std::ops::Range;

use super::cursor::{Mistake, Parsed};
use crate::{guard::Guard, number::Number};

/// A part of a guard, and its bytes in the line.
pub(super) enum Term {
    Number(Number, Range<usize>),
    Guard(Guard, Range<usize>),
}

impl Term {
    pub(super) fn into_guard(self) -> Parsed<Guard> {
        match self {
            Term::Guard(guard, _) => Ok(guard),
            Term::Number(_, span) => Err(Mistake::new(
                span,
                "a number is not a condition",
                "compare it with something, as in `a > 1` or `a % 2 == 1`",
            )),
        }
    }

    pub(super) fn into_number(self) -> Parsed<Number> {
        match self {
            Term::Number(number, _) => Ok(number),
            Term::Guard(_, span) => Err(Mistake::new(
                span,
                "a condition is not a number",
                "join conditions with `and`, `or` and `not`",
            )),
        }
    }
}
