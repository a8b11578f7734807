//! The condition after `if`, and the one evaluator that gives it meaning.
//!
//! Chains of `and` and `or` are lists, so only brackets add depth, and the parser limits those.

use crate::{
    Region,
    number::{Form, Number, Values},
};

#[derive(Clone, Debug)]
pub(crate) enum Guard {
    /// A number compared with zero.
    Compare(Number, Relation),
    Not(Box<Guard>),
    All(Vec<Guard>),
    Any(Vec<Guard>),
}

/// Whether a comparison holds for a number below zero, at zero and above zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Relation([bool; 3]);

impl Relation {
    pub(crate) const EQUAL: Relation = Relation([false, true, false]);

    pub(crate) fn from_symbol(symbol: &str) -> Option<Relation> {
        Some(match symbol {
            "<" => Relation([true, false, false]),
            "<=" => Relation([true, true, false]),
            "==" => Relation::EQUAL,
            "!=" => Relation([true, false, true]),
            ">=" => Relation([false, true, true]),
            ">" => Relation([false, false, true]),
            _ => return None,
        })
    }
}

impl Guard {
    pub(crate) fn holds(&self, values: &Values) -> bool {
        match self {
            Guard::Compare(number, Relation(by_sign)) => {
                by_sign[(number.value(values).signum() + 1) as usize]
            }
            Guard::Not(guard) => !guard.holds(values),
            Guard::All(guards) => guards.iter().all(|guard| guard.holds(values)),
            Guard::Any(guards) => guards.iter().any(|guard| guard.holds(values)),
        }
    }

    /// Whether the guard may come out as `outcome` in some view of `region`. False is certain.
    pub(crate) fn may_be(&self, outcome: bool, region: &Region) -> bool {
        match (self, outcome) {
            (Guard::Compare(number, Relation(by_sign)), _) => {
                let [low, high] = number.bounds(region).map(|bound| (bound.signum() + 1) as usize);
                by_sign[low..=high].contains(&outcome)
            }
            (Guard::Not(guard), _) => guard.may_be(!outcome, region),
            (Guard::All(guards), true) | (Guard::Any(guards), false) => {
                guards.iter().all(|guard| guard.may_be(outcome, region))
            }
            (Guard::All(guards), false) | (Guard::Any(guards), true) => {
                guards.iter().any(|guard| guard.may_be(outcome, region))
            }
        }
    }

    /// Calls `visit` with every number that the guard compares with zero.
    pub(crate) fn for_each_number(&self, visit: &mut impl FnMut(&Number)) {
        match self {
            Guard::Compare(number, _) => visit(number),
            Guard::Not(guard) => guard.for_each_number(visit),
            Guard::All(guards) | Guard::Any(guards) => {
                guards.iter().for_each(|guard| guard.for_each_number(visit));
            }
        }
    }

    /// The card that must top `stack`, where the guard plainly says so, as `a == 7 and b < c` does.
    pub(crate) fn required_top(&self, stack: usize) -> Option<u32> {
        match self {
            Guard::Compare(number, Relation::EQUAL) => match number.form() {
                Form::Top { stack: compared, card } if compared == stack => card.try_into().ok(),
                _ => None,
            },
            Guard::All(guards) => guards.iter().find_map(|guard| guard.required_top(stack)),
            _ => None,
        }
    }
}
