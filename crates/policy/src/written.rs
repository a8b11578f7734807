//! A rule file as it was written, for translation into another language.
//!
//! Rules keep their guards in a normal form, in which `c == a - 1` and `a - c == 1` are the same. A
//! translation should read like its source, so the parser also lists what it meets, in postfix order.

use immobilizer_state::Stack;

use crate::{
    Action, Pattern, Rules,
    number::Operand,
    syntax,
    text::{self, as_seen},
};

/// One line of a rule file.
#[derive(Clone, Debug)]
pub struct WrittenLine {
    /// The line and its comment, without control characters.
    pub text: String,
    /// The rule on it, if there is one.
    pub rule: Option<WrittenRule>,
}

/// A rule, with its names resolved and nothing simplified.
#[derive(Clone, Debug)]
pub struct WrittenRule {
    /// What it asks of left, middle and right.
    pub patterns: [Pattern; 3],
    /// The guard in postfix order; empty if there is none.
    pub guard: Vec<Symbol>,
    /// What follows the colon.
    pub action: Action,
}

/// A part of a guard. An operator comes after its operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// Digits, or a named card.
    Literal(u32),
    /// A name, which stands for the top card of this stack.
    Top(Stack),
    /// `n`
    Cards,
    /// `-x`
    Negate,
    /// `x + y`
    Add,
    /// `x - y`
    Subtract,
    /// `x % y`
    Remainder,
    /// `x < y <= z`, with its signs in their plain spelling. It has one more operand than signs.
    Chain(Vec<String>),
    /// `not g`
    Not,
    /// `g and h`
    And,
    /// `g or h`
    Or,
}

impl From<Operand> for Symbol {
    fn from(operand: Operand) -> Symbol {
        match operand {
            Operand::Literal(number) => Symbol::Literal(number),
            Operand::Variable(place) => {
                Stack::ALL.get(place).map_or(Symbol::Cards, |&stack| Symbol::Top(stack))
            }
        }
    }
}

/// Every line of the file that `rules` were read from.
pub fn written_lines(rules: &Rules) -> impl Iterator<Item = WrittenLine> {
    let mut parsed = rules.parsed().iter().peekable();
    (1..).zip(text::lines(rules.source())).map(move |(number, line)| WrittenLine {
        text: as_seen(line),
        rule: parsed.next_if(|rule| rule.line == number).map(|rule| WrittenRule {
            patterns: rule.patterns,
            guard: syntax::postfix(rule),
            action: rule.action,
        }),
    })
}
