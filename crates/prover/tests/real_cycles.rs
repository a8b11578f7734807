//! The prover's steps against real play.

use std::collections::BTreeSet;

use immobilizer_certificate::{Certificate, End, Induction, Rejection, Step, Tags, check};
use immobilizer_limits::{Meter, Watch};
use immobilizer_policy::Rules;
use immobilizer_prover::{Prover, Technique};
use immobilizer_testkit::{Layer, cycles, edge_keys, varied_rules};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Dice;

/// Ends `steps` with an induction that assumes no card to be on the moves with these `keys`. The checker
/// objects exactly if one of them is still live, since singling out a card strikes no real move either.
fn survives(rules: &Rules, certificate: &Certificate, key: [u64; 10]) -> bool {
    let mut certificate = certificate.clone();
    let tags = Tags { marks: 0, automaton: vec![vec![0; 12]; 3] };
    let induction = Induction::Falling;
    certificate.steps.push(Step::EachCard {
        tags,
        induction,
        assume: vec![(key, 15)],
        steps: vec![],
    });
    check(&certificate, rules, &Watch::default()) == Err(Rejection::Unshown(key))
}

#[test]
fn no_step_of_the_prover_strikes_a_move_of_a_real_cycle() {
    let (mut dice, watch, mut kinds) = (Dice::seed_from_u64(2), Watch::default(), BTreeSet::new());
    let mut tried = 0;
    for round in 0..28 {
        let (rules, cards) = (varied_rules(&mut dice), 4 + round % 3);
        let cycles = cycles(cards, &rules, &mut dice);
        let Some(cycle) = cycles.iter().max_by_key(|cycle| cycle.len()) else { continue };
        let meter = Meter::new(&watch, 30_000_000);
        let Ok(mut prover) = Prover::new(&rules, &meter) else { continue };
        assert_ne!(prover.climb(Technique::Turns), Ok(true), "{}", rules.source());
        let certificate = prover.certificate();
        let layers = certificate.steps.iter().filter_map(|step| {
            let Step::Refine { end, tags: Tags { marks, automaton } } = step else { return None };
            let first = if *end == End::Least { 1 } else { cards as i32 + 1 - i32::from(*marks) };
            Some(Layer { marks: *marks, automaton, first })
        });
        let keys = edge_keys(cycle, &layers.collect::<Vec<_>>());
        assert!(
            keys.choose_multiple(&mut dice, 3).all(|&key| survives(&rules, &certificate, key)),
            "{}",
            rules.source()
        );
        assert!(!survives(&rules, &certificate, [0; 10]));
        kinds.extend(certificate.steps.iter().map(|step| match step {
            Step::EachCard { assume, .. } => 2 + usize::from(!assume.is_empty()),
            other => usize::from(matches!(other, Step::Measure { .. })),
        }));
        tried += 1;
    }
    assert!(tried > 10 && kinds.len() == 4, "{tried} {kinds:?}");
}
