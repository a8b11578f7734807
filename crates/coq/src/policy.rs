//! A rule file as a Coq function: each line as a comment, and under it the rule as an `if`.
//!
//! The tops are always called `a`, `b` and `c`. So no word of the file reaches Coq but in a comment.

use immobilizer_policy::{Action, Pattern, Policy, Rules, Symbol, WrittenRule, written_lines};

const TOPS: [&str; 3] = ["a", "b", "c"];

const HEADER: &str = "\
(** The rule file, line by line. The first rule that matches decides.

    [n] is the number of cards. [a], [b] and [c] are the top cards of left, middle and right, whatever
    the file calls them, and 0 where a stack is empty. *)

From Coq Require Import Bool List ZArith.
From Immobilizer Require Import Puzzle.
Import ListNotations.
Local Open Scope Z_scope.
";

/// The text of `Policy.v`.
pub(crate) fn source(rules: &Rules) -> String {
    let name = comment(&format!("The policy {}.", rules.name()));
    let mut text = format!("{HEADER}\n{name}\nDefinition rules : policy := fun n a b c =>\n");
    for line in written_lines(rules) {
        if !line.text.trim().is_empty() {
            text += &format!("  {}\n", comment(line.text.trim()));
        }
        if let Some(rule) = line.rule {
            text += &format!("  if {} then {} else\n", condition(&rule), moves(rule.action));
        }
    }
    text + "  [].\n"
}

/// `text` as one comment. Coq's comments nest, and the quotes in them must pair up.
fn comment(text: &str) -> String {
    let text = text.replace(char::is_control, " ").replace('"', "\"\"");
    format!("(* {} *)", text.replace("(*", "( *").replace("*)", "* )"))
}

fn moves(action: Action) -> String {
    let Action::Listed(moves) = action else { return "any a b c".into() };
    let pairs = moves.iter().map(|step| format!("({}, {})", step.from.letter(), step.to.letter()));
    format!("[{}]", pairs.collect::<Vec<_>>().join("; "))
}

fn condition(rule: &WrittenRule) -> String {
    let patterns = TOPS.into_iter().zip(rule.patterns).filter_map(|(top, pattern)| match pattern {
        Pattern::Anything => None,
        Pattern::Empty => Some(format!("({top} =? 0)")),
        Pattern::AnyCard => Some(format!("({top} >? 0)")),
        Pattern::Card(card) => Some(format!("({top} =? {card})")),
    });
    let tests = patterns.map(Term::atom).chain(guard(&rule.guard));
    tests.reduce(Term::and).map_or("true".into(), |all| all.text)
}

/// How tightly a term holds together in Coq, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Or,
    And,
    Sum,
    Remainder,
    Application,
    Atom,
}

struct Term {
    text: String,
    precedence: Precedence,
}

impl Term {
    fn atom(text: impl ToString) -> Term {
        Term { text: text.to_string(), precedence: Precedence::Atom }
    }

    /// The text, in brackets if it is looser than `least`.
    fn at_least(self, least: Precedence) -> String {
        if self.precedence < least { format!("({})", self.text) } else { self.text }
    }

    /// `self sign other`, where each side must be as tight as `sides` says.
    fn infix(
        self,
        sign: &str,
        other: Term,
        precedence: Precedence,
        sides: [Precedence; 2],
    ) -> Term {
        let mut text = self.at_least(sides[0]);
        text.extend([" ", sign, " ", &other.at_least(sides[1])]);
        Term { text, precedence }
    }

    fn and(self, other: Term) -> Term {
        self.infix("&&", other, Precedence::And, [Precedence::And; 2])
    }

    fn not(self) -> Term {
        let text = format!("negb {}", self.at_least(Precedence::Atom));
        Term { text, precedence: Precedence::Application }
    }

    fn compare(&self, sign: &str, other: &Term) -> Term {
        match sign {
            "!=" => self.compare("==", other).not(),
            "==" => self.compare("=", other),
            _ => Term::atom(format!("({} {sign}? {})", self.text, other.text)),
        }
    }
}

/// The guard with these `symbols`, if there are any.
fn guard(symbols: &[Symbol]) -> Option<Term> {
    use Precedence::*;
    let mut terms: Vec<Term> = vec![];
    for symbol in symbols {
        let mut pop = || terms.pop().expect("an operator comes after its operands");
        let mut infix = |sign, precedence, sides| {
            let right = pop();
            pop().infix(sign, right, precedence, sides)
        };
        let term = match symbol {
            Symbol::Literal(number) => Term::atom(number),
            Symbol::Top(stack) => Term::atom(TOPS[*stack as usize]),
            Symbol::Cards => Term::atom("n"),
            Symbol::Negate => Term::atom(format!("(- {})", pop().at_least(Atom))),
            Symbol::Add => infix("+", Sum, [Sum, Remainder]),
            Symbol::Subtract => infix("-", Sum, [Sum, Remainder]),
            // For a positive divisor, which is all that a guard can have, `mod` is Python's `%`.
            Symbol::Remainder => infix("mod", Remainder, [Atom, Atom]),
            Symbol::Chain(signs) => {
                let numbers = terms.split_off(terms.len() - signs.len() - 1);
                let links = signs.iter().zip(numbers.windows(2));
                let links = links.map(|(sign, pair)| pair[0].compare(sign, &pair[1]));
                links.reduce(Term::and).expect("a chain has a sign")
            }
            Symbol::Not => pop().not(),
            Symbol::And => infix("&&", And, [And, And]),
            Symbol::Or => infix("||", Or, [Or, Or]),
        };
        terms.push(term);
    }
    terms.pop()
}
