//! Policies to test with.

use std::{collections::BTreeMap, path::PathBuf};

use immobilizer_policy::{Policy, Rules, catalog};
use immobilizer_state::{Moves, View};
use rand::{Rng, SeedableRng, seq::IteratorRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Dice;

/// Where a file of `fixtures/` lies.
pub fn fixture_path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../fixtures", name].iter().collect()
}

/// A policy of the catalogue or of `fixtures/policies/`.
pub fn named(name: &str) -> Rules {
    let file = || Rules::from_path(fixture_path(&format!("policies/{name}.rules"))).unwrap();
    catalog::get(name).unwrap_or_else(file)
}

/// One legal move, and then another for as long as a coin with this chance says so.
fn roll(view: View, choice: f64, dice: &mut Dice) -> Moves {
    let step = Moves::from(Moves::legal(view).iter().choose(dice));
    if dice.random_bool(choice) { step | roll(view, choice, dice) } else { step }
}

fn tabulate(cards: usize, mut moves: impl FnMut(View) -> Moves) -> Box<dyn Policy> {
    let table: BTreeMap<View, Moves> = View::all(cards).map(|view| (view, moves(view))).collect();
    Box::new(move |view| table.get(&view).copied().unwrap_or_default())
}

/// Random moves for each view; `choice` is the chance of rolling for more than one.
pub fn random_table(cards: usize, seed: u64, choice: f64) -> Box<dyn Policy> {
    let mut dice = Dice::seed_from_u64(seed);
    tabulate(cards, |view| roll(view, choice, &mut dice))
}

/// Random moves for each of the 15 shapes: which stacks are empty, and the order of the tops.
pub fn random_comparison(seed: u64, choice: f64) -> Box<dyn Policy> {
    Box::new(move |view: View| {
        let tops = view.numbers();
        let rank = |top| tops.iter().filter(|&&other| other != 0 && other <= top).count() as u64;
        let shape = tops.iter().fold(0, |shape, &top| 4 * shape + rank(top));
        roll(view, choice, &mut Dice::seed_from_u64(64 * seed + shape))
    })
}

/// `policy` with `changes` views rolled anew. One change in ten leaves its view with no move.
pub fn mutant(
    policy: &dyn Policy,
    cards: usize,
    seed: u64,
    changes: usize,
    choice: f64,
) -> Box<dyn Policy> {
    let mut dice = Dice::seed_from_u64(seed);
    let changed = View::all(cards).choose_multiple(&mut dice, changes);
    tabulate(cards, |view| match changed.contains(&view) {
        true if dice.random_bool(0.1) => Moves::NONE,
        true => roll(view, choice, &mut dice),
        false => policy.decide(view),
    })
}

/// A random table, a random comparison policy or a near miss of a winner, as the seed falls.
pub fn varied(cards: usize, seed: u64, choice: f64) -> Box<dyn Policy> {
    let winner = named(["fzy", "infeld", "conway", "chiba", "slow"][(seed / 4 % 5) as usize]);
    match seed % 4 {
        0 => random_table(cards, seed, choice),
        1 => random_comparison(seed, choice),
        2 => mutant(&winner, cards, seed, 1, choice),
        _ => mutant(&winner, cards, seed, 4, choice),
    }
}
