//! Finds the first rule that matches a view, without scanning the file.
//!
//! Rules are filed in buckets by their patterns, with `*` filed both as `-` and as `_`. A top card
//! is matched by its number or by `_`, so at most eight buckets match a view. Each is in file
//! order, and the earliest rule in any of them whose guard holds is the first match.

use std::array;

use immobilizer_state::{Moves, View};
use rustc_hash::FxHashMap;

use crate::{
    number::values,
    rule::{Pattern, Rule},
};

/// A set of stacks, one bit each.
pub(crate) type Stacks = usize;

/// The stacks for which `test` holds.
pub(crate) fn stacks_where<T: Copy>(stacks: [T; 3], test: impl Fn(T) -> bool) -> Stacks {
    Stacks::from(test(stacks[0]))
        | Stacks::from(test(stacks[1])) << 1
        | Stacks::from(test(stacks[2])) << 2
}

/// Three patterns, none of them `*`.
type Key = [Pattern; 3];

#[derive(Clone, Debug)]
pub(crate) struct Index {
    rules: Vec<Rule>,
    /// Places in `rules`. A bucket ends at its first rule with no guard, which hides all later ones.
    buckets: FxHashMap<Key, Vec<usize>>,
    /// For each set of occupied stacks, the sets of stacks at which some bucket names a card.
    probes: [Vec<Stacks>; 8],
}

impl Index {
    pub(crate) fn new(rules: Vec<Rule>) -> Index {
        let mut buckets = FxHashMap::<Key, Vec<usize>>::default();
        let mut probes: [Vec<Stacks>; 8] = Default::default();
        for (place, rule) in rules.iter().enumerate() {
            for key in keys(rule) {
                let bucket = buckets.entry(key).or_default();
                if bucket.last().is_none_or(|&last| rules[last].guard.is_some()) {
                    bucket.push(place);
                }
                let named = stacks_where(key, |pattern| matches!(pattern, Pattern::Card(_)));
                if !probes[occupied(key)].contains(&named) {
                    probes[occupied(key)].push(named);
                }
            }
        }
        Index { rules, buckets, probes }
    }

    /// All the rules, in file order.
    pub(crate) fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The moves of the rule that decides `view`; none if no rule does.
    pub(crate) fn decide(&self, view: View) -> Moves {
        self.first_match(view).map_or(Moves::NONE, |place| self.rules[place].moves(view))
    }

    /// The place of the rule that decides `view`.
    pub(crate) fn first_match(&self, view: View) -> Option<usize> {
        let (tops, values) = (view.numbers(), values(view));
        let mut first = None;
        for named in &self.probes[stacks_where(tops, |top| top != 0)] {
            let key: Key = array::from_fn(|stack| match tops[stack] {
                0 => Pattern::Empty,
                top if named >> stack & 1 == 1 => Pattern::Card(top.into()),
                _ => Pattern::AnyCard,
            });
            let Some(bucket) = self.buckets.get(&key) else { continue };
            let mut earlier = bucket.iter().take_while(|&&place| first.is_none_or(|f| place < f));
            first = earlier.find(|&&place| self.rules[place].allows(&values)).copied().or(first);
        }
        first
    }

    /// The place of each rule that a view may reach, with the stacks occupied in that view.
    pub(crate) fn reachable(&self) -> impl Iterator<Item = (usize, Stacks)> {
        let buckets = self.buckets.iter();
        buckets.flat_map(|(&key, bucket)| bucket.iter().map(move |&place| (place, occupied(key))))
    }
}

fn occupied(key: Key) -> Stacks {
    stacks_where(key, |pattern| pattern != Pattern::Empty)
}

/// The buckets that `rule` belongs in. A guard such as `a == 7` counts as the pattern `7`.
fn keys(rule: &Rule) -> impl Iterator<Item = Key> {
    let patterns: [Pattern; 3] = array::from_fn(|stack| {
        let required = rule.guard.as_ref().and_then(|guard| guard.required_top(stack));
        required.map_or(rule.patterns[stack], Pattern::Card)
    });
    let stars = stacks_where(patterns, |pattern| pattern == Pattern::Anything);
    (0..8).filter(move |emptied| emptied & !stars == 0).map(move |emptied: Stacks| {
        array::from_fn(|stack| match patterns[stack] {
            Pattern::Anything if emptied >> stack & 1 == 1 => Pattern::Empty,
            Pattern::Anything => Pattern::AnyCard,
            pattern => pattern,
        })
    })
}
