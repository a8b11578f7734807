//! Reads the rules that a search starts from as moves for shapes.

use std::ops::RangeInclusive;

use immobilizer_policy::{Policy, Table};
use immobilizer_state::{Moves, View};

use super::{
    Comparison,
    candidates::Space,
    shape::{SHAPES, Shape},
};
use crate::SearchError;

/// What a user's rules say of each shape.
pub(super) struct Draft {
    /// The moves that keep to the rules: every legal one where they give none.
    pub(super) space: Space,
    /// Whether moves may be changed if no policy that keeps them wins. Rules that only leave shapes
    /// out are meant to be kept; rules that cover them all, or draw from an empty stack, are wrong.
    pub(super) is_repairable: bool,
}

impl Draft {
    /// Asks `rules` about every view of `cards`, and refuses them if they tell two of a shape apart.
    pub(super) fn read(
        rules: &dyn Policy,
        cards: RangeInclusive<usize>,
    ) -> Result<Draft, SearchError> {
        let mut answers: [Option<(View, Moves)>; SHAPES] = [None; SHAPES];
        let (mut has_gap, mut has_illegal) = (false, false);
        for cards in cards {
            let table = Table::compile(cards, rules)?;
            for view in View::all(cards) {
                let answer = (view, table.moves(view));
                let first = *answers[Shape::of(view.numbers()).index()].get_or_insert(answer);
                if first.1 != answer.1 {
                    return Err(not_comparison(first, answer));
                }
                has_gap |= answer.1.is_empty();
                has_illegal |= answer.1 != rules.decide(view);
            }
        }
        let space = Shape::all().map(|shape| match answers[shape.index()] {
            Some((_, moves)) if !moves.is_empty() => moves,
            _ => shape.legal(),
        });
        Ok(Draft { space, is_repairable: has_illegal || !has_gap })
    }

    /// The shapes in which `policy` departs from the rules.
    pub(super) fn changes(&self, policy: &Comparison) -> impl Iterator<Item = Shape> {
        let departs = |shape: &Shape| !self.space[shape.index()].contains(policy.step(*shape));
        Shape::all().into_iter().filter(departs)
    }
}

fn not_comparison(first: (View, Moves), second: (View, Moves)) -> SearchError {
    let [first, second] = [first, second]
        .map(|(view, moves)| format!("`{view}` of {} cards gets `{moves}`", view.cards));
    SearchError::Refused(format!(
        "the rules to start from are not comparison rules, which see only the empty stacks and \
         the order of the top cards: {first} but {second}; use `--class table`"
    ))
}
