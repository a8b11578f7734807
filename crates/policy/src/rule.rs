//! One parsed rule: three patterns, perhaps a guard, and an action.

use immobilizer_state::{Moves, View};

use crate::{
    RuleLine,
    guard::Guard,
    number::{Number, Values, values},
};

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) line: usize,
    pub(crate) text: Box<str>,
    pub(crate) patterns: [Pattern; 3],
    pub(crate) guard: Option<Guard>,
    pub(crate) action: Action,
}

/// What a rule asks of one stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// `-`
    Empty,
    /// `*`
    Anything,
    /// `_` or a name.
    AnyCard,
    /// A number or a named card.
    Card(u32),
}

/// What follows the colon.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// One move, or a choice.
    Listed(Moves),
    /// `any`
    AnyLegal,
}

impl Pattern {
    /// Whether it fits a stack with this top card, 0 standing for none.
    fn fits(self, top: u16) -> bool {
        match self {
            Pattern::Empty => top == 0,
            Pattern::Anything => true,
            Pattern::AnyCard => top != 0,
            Pattern::Card(card) => top != 0 && u32::from(top) == card,
        }
    }
}

impl Rule {
    /// Whether the patterns fit `view` and the guard, if any, holds in it.
    pub(crate) fn applies_to(&self, view: View) -> bool {
        self.patterns.iter().zip(view.numbers()).all(|(pattern, top)| pattern.fits(top))
            && self.allows(&values(view))
    }

    /// Whether the guard, if any, holds in a view that the patterns match.
    pub(crate) fn allows(&self, values: &Values) -> bool {
        self.guard.as_ref().is_none_or(|guard| guard.holds(values))
    }

    pub(crate) fn moves(&self, view: View) -> Moves {
        match self.action {
            Action::Listed(moves) => moves,
            Action::AnyLegal => Moves::legal(view),
        }
    }

    /// Calls `visit` with every number that the guard, if any, compares with zero.
    pub(crate) fn for_each_number(&self, mut visit: impl FnMut(&Number)) {
        if let Some(guard) = &self.guard {
            guard.for_each_number(&mut visit);
        }
    }

    pub(crate) fn uses_n(&self) -> bool {
        let mut uses_n = false;
        self.for_each_number(|number| uses_n |= number.uses_n());
        uses_n
    }

    pub(crate) fn as_line(&self) -> RuleLine<'_> {
        RuleLine { line: self.line, text: &self.text }
    }
}
