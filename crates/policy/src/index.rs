//! Finds the first rule that matches a view, without scanning the file.
//!
//! Rules are filed in buckets by their patterns, with `*` filed both as `-` and as `_`. A top card
//! is matched by its number or by `_`, so at most eight buckets match a view. Each is in file
//! order, and the earliest rule in any of them whose guard holds is the first match.

use std::array;

use immobilizer_state::{MAX_CARDS, Moves, View};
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

/// Three patterns in one word, with `*` as `_`, so that a large file's buckets stay in the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Key(u64);

impl Key {
    const BITS: usize = 17;

    fn new(patterns: [Pattern; 3]) -> Key {
        let code = |pattern| match pattern {
            Pattern::Empty => 0,
            Pattern::AnyCard | Pattern::Anything => 1,
            // No view shows a card past the largest deck, so all those can share a code.
            Pattern::Card(card) => 2 + u64::from(card).min(MAX_CARDS as u64 + 1),
        };
        Key(patterns.into_iter().fold(0, |key, pattern| key << Key::BITS | code(pattern)))
    }

    fn codes(self) -> [u64; 3] {
        [2, 1, 0].map(|place| self.0 >> (place * Key::BITS) & ((1 << Key::BITS) - 1))
    }

    fn occupied(self) -> Stacks {
        stacks_where(self.codes(), |code| code > 0)
    }

    fn named(self) -> Stacks {
        stacks_where(self.codes(), |code| code > 1)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Index {
    rules: Vec<Rule>,
    /// Places in `rules`, by bucket. One ends at its first rule with no guard, which hides all later ones.
    filed: Vec<(Key, usize)>,
    /// Where each bucket starts in `filed`.
    buckets: FxHashMap<Key, usize>,
    /// For each set of occupied stacks, the sets of stacks at which some bucket names a card.
    probes: [Vec<Stacks>; 8],
}

impl Index {
    pub(crate) fn new(rules: Vec<Rule>) -> Index {
        let places = rules.iter().enumerate();
        let mut filed: Vec<_> =
            places.flat_map(|(place, rule)| keys(rule).map(move |key| (key, place))).collect();
        filed.sort_unstable();
        filed
            .dedup_by(|(key, _), (earlier, place)| key == earlier && rules[*place].guard.is_none());
        let mut buckets = FxHashMap::with_capacity_and_hasher(filed.len(), Default::default());
        let mut probes: [Vec<Stacks>; 8] = Default::default();
        for (at, &(key, _)) in filed.iter().enumerate() {
            buckets.entry(key).or_insert(at);
            if !probes[key.occupied()].contains(&key.named()) {
                probes[key.occupied()].push(key.named());
            }
        }
        Index { rules, filed, buckets, probes }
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
        cov_mark::hit!(index_is_asked);
        let (tops, values) = (view.numbers(), values(view));
        let mut first = None;
        for named in &self.probes[stacks_where(tops, |top| top != 0)] {
            let key = Key::new(array::from_fn(|stack| match tops[stack] {
                0 => Pattern::Empty,
                top if named >> stack & 1 == 1 => Pattern::Card(top.into()),
                _ => Pattern::AnyCard,
            }));
            let Some(&start) = self.buckets.get(&key) else { continue };
            let bucket = self.filed[start..].iter().take_while(|entry| entry.0 == key);
            let mut earlier =
                bucket.map(|entry| entry.1).take_while(|&place| first.is_none_or(|f| place < f));
            first = earlier.find(|&place| self.rules[place].allows(&values)).or(first);
        }
        first
    }

    /// The place of each rule that a view may reach, with the stacks occupied in that view.
    pub(crate) fn reachable(&self) -> impl Iterator<Item = (usize, Stacks)> {
        self.filed.iter().map(|&(key, place)| (place, key.occupied()))
    }
}

/// The buckets that `rule` belongs in. A guard such as `a == 7` counts as the pattern `7`.
fn keys(rule: &Rule) -> impl Iterator<Item = Key> {
    let patterns: [Pattern; 3] = array::from_fn(|stack| {
        let required = rule.guard.as_ref().and_then(|guard| guard.required_top(stack));
        required.map_or(rule.patterns[stack], Pattern::Card)
    });
    let stars = stacks_where(patterns, |pattern| pattern == Pattern::Anything);
    (0..8).filter(move |emptied| emptied & !stars == 0).map(move |emptied: Stacks| {
        Key::new(array::from_fn(|stack| match emptied >> stack & 1 {
            1 => Pattern::Empty,
            _ => patterns[stack],
        }))
    })
}
