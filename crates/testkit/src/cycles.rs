//! Real cycles of rule files, as the edges of a certificate's graph.
//!
//! Their tags are worked out from the definitions in `docs/certificates.md`, on plain states.

use std::collections::BTreeSet;

use immobilizer_policy::Rules;
use immobilizer_state::{Move, Stack, State};
use rand::{Rng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Dice;

use crate::{Oracle, named};

const GUARDS: [&str; 12] = [
    "a == 1",
    "b == 2",
    "c == n",
    "a == n - 1",
    "c == a - 1",
    "a - b > 2",
    "n > 5",
    "a + b < c + 2",
    "(a + c) % 2 == 0",
    "b % a == 1 or c < 3",
    "not (n - b) % 3 < 2",
    "0 - a % 4 + b < n - 2",
];

/// A near miss of a winner: one or two rules with odd guards, ahead of its own.
pub fn varied_rules(dice: &mut Dice) -> Rules {
    let rule = |dice: &mut Dice| {
        let moves: BTreeSet<_> = (0..dice.random_range(1..=2))
            .map(|_| Move::ALL.choose(dice).unwrap().to_string())
            .collect();
        let shape = ["a < b", "b < c < a", "c < b", "a < c < b"].choose(dice).unwrap();
        format!(
            "a b c if {shape} and ({}) : {}\n",
            GUARDS.choose(dice).unwrap(),
            Vec::from_iter(moves).join(" | ")
        )
    };
    let rules: String = (0..dice.random_range(1..=2)).map(|_| rule(dice)).collect();
    let winner =
        ["fzy", "chiba", "infeld", "best-mean", "auslander", "fails-at-4"].choose(dice).unwrap();
    (rules + named(winner).source()).parse().unwrap()
}

/// One refinement of the tags.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    /// How many cards are marked.
    pub marks: u8,
    /// The automaton's table.
    pub automaton: &'a [Vec<u16>],
    /// The first card that is not low, which need not exist.
    pub first: i32,
}

/// The key of each move of a cycle, under `layers`.
pub fn edge_keys(cycle: &[(State, Move)], layers: &[Layer]) -> Vec<[u64; 10]> {
    // The stack from which each card that moves came, when the cycle begins.
    let mut origins = vec![None; cycle[0].0.cards() + 1];
    let moved = |(state, step): &(State, Move)| usize::from(state.stack(step.from).next().unwrap());
    cycle.iter().for_each(|turn| origins[moved(turn)] = Some(turn.1.from as usize));
    let key = |turn @ (state, step): &(State, Move)| {
        let stacks =
            Stack::ALL.map(|stack| state.stack(stack).map(usize::from).collect::<Vec<_>>());
        let four = [&stacks[0][..], &stacks[1], &stacks[2], &stacks[step.from as usize][1..]];
        let [a, b, c, d] = four.map(|cards| tag(cards, &origins, layers));
        let tops = four.map(|cards| cards.first().copied().unwrap_or(0));
        let [p, q, r, s] =
            tops.map(|top| tops.iter().filter(|&other| (1..=top).contains(other)).count() as u64);
        origins[moved(turn)] = Some(step.from as usize);
        [a, b, c, d, p, q, r, s, step.from as u64, step.to as u64]
    };
    cycle.iter().map(key).collect()
}

/// The tag of the top of `cards`. A card with no origin never moves.
fn tag(cards: &[usize], origins: &[Option<usize>], layers: &[Layer]) -> u64 {
    let Some(&top) = cards.first() else { return 0 };
    let floor = cards.iter().position(|&card| origins[card].is_none());
    let base = match floor {
        Some(0) => 1,
        Some(_) => 2,
        None => 4 - u64::from(cards.is_sorted()),
    };
    layers.iter().fold(base, |tag, tags| {
        let colour =
            |card: usize| (card as i32 - tags.first + 1).clamp(0, i32::from(tags.marks) + 1) as u8;
        let mut state = floor.map_or(0, |at| 1 + u16::from(colour(cards[at])));
        for at in (0..floor.unwrap_or(cards.len())).rev() {
            let larger = cards.get(at + 1).is_none_or(|&under| cards[at] > under);
            let column = 6 * usize::from(colour(cards[at]))
                + 3 * usize::from(larger)
                + origins[cards[at]].unwrap();
            state = tags.automaton[usize::from(state)][column];
        }
        let marked = cards
            .iter()
            .map(|&card| colour(card))
            .filter(|colour| (1..=tags.marks).contains(colour));
        let marks: u64 = marked.map(|colour| 1 << (colour - 1)).sum();
        let digits = ((tag * tags.automaton.len() as u64 + u64::from(state)) << tags.marks) + marks;
        digits * u64::from(tags.marks + 2) + u64::from(colour(top))
    })
}

/// Some cycles of `rules` that miss the goal, found by taking allowed moves at random.
pub fn cycles(cards: usize, rules: &Rules, dice: &mut Dice) -> Vec<Vec<(State, Move)>> {
    let oracle = Oracle::new(cards, rules);
    let walk = |_| {
        let mut path = vec![dice.random_range(oracle.all())];
        loop {
            let next = *oracle.next[*path.last()?].choose(dice)?;
            let first = path.iter().position(|&at| at == next);
            path.push(next);
            if let Some(first) = first {
                let turn = |pair: &[usize]| {
                    let [state, next] = [0, 1].map(|at| &oracle.states[pair[at]]);
                    let step = Move::ALL
                        .into_iter()
                        .find(|&step| state.after(step).as_ref() == Some(next));
                    (state.clone(), step.unwrap())
                };
                return Some(path[first..].windows(2).map(turn).collect());
            }
        }
    };
    (0..300).filter_map(walk).take(20).collect()
}
