//! What rules may do in infinitely many views at once: abstract interpretation with intervals.
//!
//! The visible cards cut the rest of the deck into gaps: under the lowest, between neighbours, and over
//! the highest. A view is its shape and the sizes of its gaps, and every card and `n` is a sum of those.
//! So once each gap is either fixed or free to grow, the range of a guard's sum can be read off.

use immobilizer_state::{Moves, View};

use crate::{
    RuleLine, Rules,
    guard::{Guard, Relation},
    number::{N, Number, Operand, Values},
    rule::{Pattern, Rule},
};

/// How many hidden cards lie in one stretch of the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// This many.
    Exactly(u8),
    /// This many or more.
    AtLeast(u8),
}

/// The views, of any number of cards, with one shape and given gaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    /// The rank of each top among the tops, from 1; 0 for an empty stack.
    pub ranks: [u8; 3],
    /// One more than there are tops: under the lowest first, over the highest last.
    pub gaps: Vec<Gap>,
}

/// All that a policy does in a [`Region`], and perhaps more.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Possible<'a> {
    /// Each rule that may decide a view, with its moves.
    pub rules: Vec<(RuleLine<'a>, Moves)>,
    /// Whether a view may have no move.
    pub no_move: bool,
}

impl Possible<'_> {
    /// The moves of all the rules.
    pub fn moves(&self) -> Moves {
        self.rules.iter().fold(Moves::NONE, |all, (_, moves)| all | *moves)
    }
}

impl Region {
    /// The variables in the view with the smallest gaps.
    pub(crate) fn least_values(&self) -> Values {
        let size = |(Gap::Exactly(size) | Gap::AtLeast(size)): &Gap| i64::from(*size) + 1;
        let card = |rank: usize| self.gaps[..rank].iter().map(size).sum::<i64>();
        let [a, b, c] = self.ranks.map(|rank| card(rank.into()));
        [a, b, c, card(self.gaps.len()) - 1]
    }

    pub(crate) fn is_one_view(&self) -> bool {
        self.gaps.iter().all(|gap| matches!(gap, Gap::Exactly(_)))
    }

    /// For each gap that can grow, what one more card in it adds to a sum with these `factors`.
    pub(crate) fn slopes(&self, factors: [i64; 4]) -> impl Iterator<Item = i64> {
        let open = (0..).zip(&self.gaps).filter(|(_, gap)| matches!(gap, Gap::AtLeast(_)));
        open.map(move |(gap, _)| {
            let above = (0..3).filter(|&stack| self.ranks[stack] > gap);
            factors[N] + above.map(|stack| factors[stack]).sum::<i64>()
        })
    }
}

impl Rule {
    /// Whether this rule may match a view of `region`, and whether it must match them all.
    fn matches(&self, region: &Region) -> (bool, bool) {
        let mut cards = vec![];
        for (stack, pattern) in self.patterns.into_iter().enumerate() {
            match (pattern, region.ranks[stack]) {
                (Pattern::Anything, _) | (Pattern::Empty, 0) | (Pattern::AnyCard, 1..) => {}
                (Pattern::Card(card), 1..) => {
                    let [top, card] =
                        [Operand::Variable(stack), Operand::Literal(card)].map(Number::from);
                    cards.push(Guard::Compare(top - card, Relation::EQUAL));
                }
                _ => return (false, false),
            }
        }
        let tests = || cards.iter().chain(&self.guard);
        let may = tests().all(|test| test.may_be(true, region));
        (may, may && !tests().any(|test| test.may_be(false, region)))
    }
}

impl Rules {
    /// What the rules may do in `region`. A test that the region does not settle goes both ways.
    pub fn possible(&self, region: &Region) -> Possible<'_> {
        let shape = View::from_numbers(region.ranks.map(u16::from), 3);
        let mut possible = Possible::default();
        for rule in self.parsed() {
            let (may, must) = rule.matches(region);
            if may {
                let moves = rule.moves(shape).playable(shape);
                possible.rules.push((rule.as_line(), moves));
                possible.no_move |= moves.is_empty();
            }
            if must {
                return possible;
            }
        }
        Possible { no_move: true, ..possible }
    }
}
