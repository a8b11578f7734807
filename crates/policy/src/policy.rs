//! What a policy is, and the things that are policies.

use std::fmt;

use immobilizer_state::{Moves, View};

use crate::{Rules, text};

/// Maps each view to the moves allowed in it. The answer must depend on the view alone.
///
/// Functions from a [`View`] to a move or moves are policies too.
pub trait Policy: Sync {
    /// The moves allowed in `view`. If any of them draws from an empty stack, the view has no move.
    fn decide(&self, view: View) -> Moves;

    /// The name that reports carry.
    fn name(&self) -> &str {
        "unnamed"
    }

    /// The written rule that decides `view`, for a policy that has written rules.
    fn rule(&self, _view: View) -> Option<RuleLine<'_>> {
        None
    }

    /// The rules that this policy is, if it is a rule file. Proofs are made from them, so no other type
    /// may claim to be one: its argument cannot be named outside this workspace.
    #[doc(hidden)]
    fn as_rules(&self, _: Sealed) -> Option<&Rules> {
        None
    }
}

/// Keeps users from overriding [`Policy::as_rules`].
#[derive(Clone, Copy, Debug)]
pub struct Sealed;

/// One rule of a rule file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleLine<'a> {
    /// Its line number, from 1.
    pub line: usize,
    /// Its text, without the comment and with single spaces.
    pub text: &'a str,
}

impl RuleLine<'_> {
    /// Its text, safe to print, and cut short after 200 characters.
    pub fn brief(&self) -> String {
        text::head(self.text, 200)
    }
}

impl fmt::Display for RuleLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.brief())
    }
}

impl<F: Fn(View) -> M + Sync, M: Into<Moves>> Policy for F {
    #[inline]
    fn decide(&self, view: View) -> Moves {
        self(view).into()
    }
}

macro_rules! delegate {
    ($($pointer:ty),*) => {$(
        impl Policy for $pointer {
            fn decide(&self, view: View) -> Moves {
                (**self).decide(view)
            }
            fn name(&self) -> &str {
                (**self).name()
            }
            fn rule(&self, view: View) -> Option<RuleLine<'_>> {
                (**self).rule(view)
            }
            fn as_rules(&self, sealed: Sealed) -> Option<&Rules> {
                (**self).as_rules(sealed)
            }
        }
    )*};
}
delegate!(Box<dyn Policy + '_>, Box<dyn Policy + Send + '_>, &(dyn Policy + '_));

/// A named closure; see [`from_fn`].
#[derive(Clone)]
pub struct FromFn<F> {
    name: String,
    decide: F,
}

/// Makes a named policy of a closure that returns a `Move`, an `Option<Move>`, an array or `Moves`.
pub fn from_fn<F, M>(name: impl Into<String>, decide: F) -> FromFn<F>
where
    F: Fn(View) -> M + Sync,
    M: Into<Moves>,
{
    FromFn { name: name.into(), decide }
}

impl<F: Policy> Policy for FromFn<F> {
    #[inline]
    fn decide(&self, view: View) -> Moves {
        self.decide.decide(view)
    }

    fn name(&self) -> &str {
        &self.name
    }
}

impl<F> fmt::Debug for FromFn<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").field("name", &self.name).finish_non_exhaustive()
    }
}
