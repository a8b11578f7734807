//! The left side of a written rule: three patterns, and an order among some of the tops.

use std::fmt;

/// The card numbers on top, left first; 0 is an empty stack.
pub(super) type Tops = [u16; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pattern {
    Anything,
    Empty,
    AnyCard,
    Literal(u16),
}

/// The guards: stacks listed from the highest top to the lowest.
const ORDERS: [&[usize]; 13] = [
    &[],
    &[0, 1],
    &[1, 0],
    &[0, 2],
    &[2, 0],
    &[1, 2],
    &[2, 1],
    &[0, 1, 2],
    &[0, 2, 1],
    &[1, 0, 2],
    &[1, 2, 0],
    &[2, 0, 1],
    &[2, 1, 0],
];

/// A set of views that one rule can name.
#[derive(Clone, Copy, Debug)]
pub(super) struct Case {
    patterns: [Pattern; 3],
    order: &'static [usize],
}

impl Case {
    /// Every case that names no card above `literals`, the easiest to read first.
    pub(super) fn all(literals: u16) -> Vec<Case> {
        let plain = [Pattern::Anything, Pattern::Empty, Pattern::AnyCard];
        let each = || plain.into_iter().chain((1..=literals).map(Pattern::Literal));
        let triples = each().flat_map(|a| each().flat_map(move |b| each().map(move |c| [a, b, c])));
        let mut cases: Vec<_> = triples
            .flat_map(|patterns| ORDERS.map(|order| Case { patterns, order }))
            .filter(Case::compares_cards)
            .collect();
        cases.sort_by_key(Case::effort);
        cases
    }

    pub(super) fn matches(&self, tops: Tops) -> bool {
        let fits = |(pattern, top): (&Pattern, u16)| match *pattern {
            Pattern::Anything => true,
            Pattern::Empty => top == 0,
            Pattern::AnyCard => top != 0,
            Pattern::Literal(card) => top == card,
        };
        self.patterns.iter().zip(tops).all(fits)
            && self.order.windows(2).all(|pair| tops[pair[0]] > tops[pair[1]])
    }

    /// Whether the guard compares only stacks that hold a card, and never two literals.
    fn compares_cards(&self) -> bool {
        use Pattern::{AnyCard, Literal};
        self.order.windows(2).all(|pair| {
            let sides = (self.patterns[pair[0]], self.patterns[pair[1]]);
            matches!(sides, (AnyCard, AnyCard | Literal(_)) | (Literal(_), AnyCard))
        })
    }

    /// How much there is to read.
    fn effort(&self) -> usize {
        let effort = |pattern| match pattern {
            Pattern::Anything => 0,
            Pattern::Empty | Pattern::AnyCard => 1,
            Pattern::Literal(_) => 2,
        };
        self.patterns.map(effort).iter().sum::<usize>() + 2 * self.order.len()
    }

    fn word(&self, stack: usize) -> String {
        match self.patterns[stack] {
            Pattern::Anything => "*".into(),
            Pattern::Empty => "-".into(),
            Pattern::AnyCard if self.order.contains(&stack) => ["a", "b", "c"][stack].into(),
            Pattern::AnyCard => "_".into(),
            Pattern::Literal(card) => card.to_string(),
        }
    }
}

/// As in a rule file: `a b c  if b > a > c`.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&[0, 1, 2].map(|stack| self.word(stack)).join(" "))?;
        let words: Vec<_> = self.order.iter().map(|&stack| self.word(stack)).collect();
        match self.order {
            [] => Ok(()),
            [high, low] if high > low => write!(f, "  if {} < {}", words[1], words[0]),
            _ => write!(f, "  if {}", words.join(" > ")),
        }
    }
}
