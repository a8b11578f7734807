//! Policies that the engines were not tuned to, by name.

use std::fmt::Write;

use immobilizer::{Policy, View};
use immobilizer_testkit::{mutant, named, random_comparison, random_table};

use crate::plain_loop;

const SEED: u64 = 2027;

/// A seeded policy, `closure`, or one of the catalogue or the fixtures.
pub fn policy(name: &str, cards: usize) -> Box<dyn Policy> {
    match name {
        "closure" => Box::new(plain_loop::fzy),
        "random-table" => random_table(cards, SEED, 0.0),
        "random-choices" => random_table(cards, SEED, 0.5),
        "random-comparison" => random_comparison(SEED, 0.0),
        _ => match name.strip_suffix("-mutant") {
            Some(parent) => mutant(&named(parent), cards, SEED, 3, 0.0),
            None => Box::new(named(name)),
        },
    }
}

/// A rule file with a line for each view that has a move.
pub fn table_text(policy: &dyn Policy, cards: usize) -> String {
    let mut text = String::new();
    for view in View::all(cards).filter(|&view| !policy.decide(view).is_empty()) {
        writeln!(text, "{view} : {}", policy.decide(view)).unwrap();
    }
    text
}
