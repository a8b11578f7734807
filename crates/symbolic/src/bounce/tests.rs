//! Tests the search for cycles of two moves against the oracle.

use immobilizer_limits::Watch;
use immobilizer_testkit::{Oracle, varied};

use super::*;

#[test]
fn it_finds_a_cycle_of_two_moves_exactly_when_the_oracle_has_one() {
    let (watch, mut found) = (Watch::default(), 0);
    for (cards, seed) in (0..400).map(|seed| (4 + seed as usize / 300, seed)) {
        let policy = varied(cards, seed, 0.0);
        let (oracle, table) = (Oracle::new(cards, &policy), Table::compile(cards, &policy));
        let bounces = |at: usize| oracle.next[at].iter().any(|&next| oracle.next[next] == [at]);
        match bouncing_state(&table.unwrap(), &Meter::new(&watch, u64::MAX)).unwrap() {
            Some(state) => assert!(bounces(oracle.states.binary_search(&state).unwrap())),
            None => assert!(!oracle.all().any(bounces), "seed {seed}"),
        }
        found += usize::from(oracle.all().any(bounces));
    }
    assert!((100..390).contains(&found), "{found}");
}
