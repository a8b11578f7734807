//! Answers most views by one look-up, with no branch on the cards and for any number of them.
//!
//! Most rules ask only which stacks are empty, how the tops are ordered, whether a top is some
//! small card, and whether two tops are adjacent. Those facts are a view's **shape**. Such rules
//! cannot tell two views of one shape apart, and a small deck shows every shape, so asking the
//! rules about that deck fills a table that is right for all decks.
//!
//! Where a rule that asks more can apply, the table is left blank and the rules are asked each time.

use immobilizer_state::{Moves, View};

use crate::{
    index::{Index, stacks_where},
    number::Form,
    rule::{Pattern, Rule},
};

/// The largest card that a shape tells from the rest. The table grows with its cube.
const MAX_SMALL: i64 = 6;

/// How much a shape says beyond the empty stacks and the order of the tops.
#[derive(Clone, Copy, Debug, Default)]
struct Detail {
    /// The cards up to this one are told apart.
    small: i64,
    /// Whether tops that differ by one are noticed.
    adjacency: bool,
}

impl Detail {
    /// The detail that settles whether `rule` matches, if any does.
    fn needed_by(rule: &Rule) -> Option<Detail> {
        let (mut detail, mut enough) = (Detail::default(), true);
        for pattern in rule.patterns {
            if let Pattern::Card(card) = pattern {
                detail.small = detail.small.max(card.into());
            }
        }
        rule.for_each_number(|number| match number.form() {
            Form::Constant | Form::Gap { offset: 0 } => {}
            Form::Gap { offset: 1 | -1 } => detail.adjacency = true,
            Form::Top { card, .. } => detail.small = detail.small.max(card),
            Form::Gap { .. } | Form::Other => enough = false,
        });
        (enough && detail.small <= MAX_SMALL).then_some(detail)
    }

    fn union(self, other: Detail) -> Detail {
        Detail { small: self.small.max(other.small), adjacency: self.adjacency || other.adjacency }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Shortcut {
    /// Whether shapes have no detail, which makes them cheaper to number.
    order_only: bool,
    /// The card that stands for itself and all larger ones.
    large: u32,
    adjacency: bool,
    /// The weight of each stack's top in a shape's number.
    strides: [u32; 3],
    by_shape: Vec<Option<Moves>>,
}

impl Shortcut {
    pub(crate) fn new(index: &Index) -> Shortcut {
        let mut by_occupied = [Some(Detail::default()); 8];
        for (place, occupied) in index.reachable() {
            by_occupied[occupied] = by_occupied[occupied]
                .and_then(|detail| Some(detail.union(Detail::needed_by(&index.rules()[place])?)));
        }
        let Detail { small, adjacency } =
            by_occupied.into_iter().flatten().fold(Detail::default(), Detail::union);

        let large = small as u32 + 1;
        let (pairs, tops) = (if adjacency { 64 } else { 8 }, large + 1);
        let strides = [pairs, pairs * tops, pairs * tops * tops];
        let by_shape = vec![None; (pairs * tops.pow(3)) as usize];
        let order_only = small == 0 && !adjacency;
        let mut shortcut = Shortcut { order_only, large, adjacency, strides, by_shape };

        // Room for three large cards, and for gaps between them where gaps are noticed.
        let deck = large as usize + if adjacency { 4 } else { 2 };
        for view in View::all(deck) {
            let shape = shortcut.shape(view);
            let settled = by_occupied[stacks_where(view.numbers(), |top| top != 0)].is_some();
            if settled && shortcut.by_shape[shape].is_none() {
                shortcut.by_shape[shape] = Some(index.decide(view));
            }
        }
        shortcut
    }

    /// The moves of `view`, if its shape settles them.
    #[inline]
    pub(crate) fn get(&self, view: View) -> Option<Moves> {
        cov_mark::hit!(shortcut_is_asked);
        // With no index that could panic, `ask` need not keep the view at hand.
        self.by_shape.get(self.shape(view)).copied().flatten()
    }

    #[inline]
    fn shape(&self, view: View) -> usize {
        let [a, b, c] = view.numbers();
        let (a, b, c) = (u32::from(a), u32::from(b), u32::from(c));
        let top = |top: u32, stack: usize| top.min(self.large) * self.strides[stack];
        let order = u32::from(a < b) | u32::from(b < c) << 1 | u32::from(a < c) << 2;
        if self.order_only {
            return order as usize | stacks_where([a, b, c], |top| top != 0) << 3;
        }
        let mut shape = top(a, 0) + top(b, 1) + top(c, 2) + order;
        if self.adjacency {
            let near = |x: u32, y: u32| u32::from((x + 1).wrapping_sub(y) <= 2);
            shape += near(a, b) << 3 | near(b, c) << 4 | near(a, c) << 5;
        }
        shape as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{catalog, syntax};

    #[test]
    fn the_catalogue_has_shortcuts_that_agree_with_the_rules_except_where_they_ask_for_n() {
        for entry in catalog::entries() {
            let index = Index::new(syntax::parse(entry.source, entry.name).unwrap());
            let shortcut = Shortcut::new(&index);
            for view in View::all(14) {
                let asks_for_n = entry.name == "wide" && !view.numbers().contains(&0);
                let expected = (!asks_for_n).then(|| index.decide(view));
                assert_eq!(shortcut.get(view), expected, "{}: {view}", entry.name);
            }
        }
    }

    #[test]
    fn a_rule_that_asks_more_costs_only_its_own_views_their_shortcut() {
        let rules = syntax::parse("a b - if a % 2 == 0 : L -> M\n* * * : any", "test").unwrap();
        let shortcut = Shortcut::new(&Index::new(rules));
        for view in View::all(9) {
            assert_eq!(shortcut.get(view).is_none(), matches!(view.numbers(), [(1..), (1..), 0]));
        }
    }
}
