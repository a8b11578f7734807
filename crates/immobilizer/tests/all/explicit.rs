//! The explicit engine on policies without choices, against the oracle and against itself.

use std::cmp::Reverse;

use immobilizer::{Count, Kernel, Kind, Policy, Verifier, View, check, from_fn, verify_policy};
use immobilizer_testkit::{Oracle, mutant, named, varied};

use crate::json;

fn agrees_with_the_oracle(cards: usize, policy: &dyn Policy) -> bool {
    let oracle = Oracle::new(cards, policy);
    let needed = oracle.moves_needed();
    let stuck = needed.iter().filter(|moves| moves.is_none()).count() as u64;
    let quick = Verifier::new().verdict_only().verify(cards, policy).unwrap();
    assert_eq!((quick.is_proved(), quick.is_refuted()), (stuck == 0, stuck > 0));
    let report = Verifier::new().histogram().verify(cards, policy).unwrap();
    assert_eq!(report.verdict, quick.verdict);
    if let Some(moves) = report.moves {
        let mut sorted: Vec<u64> = needed.iter().flatten().copied().collect();
        sorted.sort();
        let worst = sorted[sorted.len() - 1];
        let count = |k| Count::from(sorted.iter().filter(|&&moves| moves == k).count() as u64);
        let start = needed.iter().position(|&moves| moves == Some(worst)).unwrap();
        assert_eq!(moves.histogram.unwrap(), (0..=worst).map(count).collect::<Vec<_>>());
        assert_eq!(moves.worst_start.unwrap(), oracle.states[start]);
        assert_eq!(moves.median, Some(sorted[sorted.len().div_ceil(2) - 1]));
        assert_eq!(moves.p99, Some(sorted[(99 * sorted.len()).div_ceil(100) - 1]));
        return true;
    }
    let (basins, no_move) = (oracle.basins(), oracle.no_move());
    assert_eq!(report.stuck.unwrap(), stuck);
    assert_eq!(report.no_move.unwrap(), no_move.len() as u64);
    assert_eq!(report.cycles.unwrap(), basins.len() as u64);
    let (kind, witness) = match no_move.first() {
        Some(&least) => (Kind::NoMove, vec![least]),
        None => (Kind::Cycle, basins.keys().min_by_key(|cycle| cycle.len()).unwrap().clone()),
    };
    let example = report.counterexample.unwrap();
    assert_eq!(example.kind, kind);
    assert!(example.steps.iter().map(|s| &s.state).eq(witness.iter().map(|&s| &oracle.states[s])));
    let describe = |(cycle, &starts): (&Vec<usize>, &u64)| {
        (Reverse(Count::from(starts)), cycle.len() as u64, oracle.states[cycle[0]].clone())
    };
    let mut largest: Vec<_> = basins.iter().map(describe).collect();
    largest.sort();
    largest.truncate(3);
    let listed = report.basins.into_iter().map(|b| (Reverse(b.starts), b.length, b.state));
    assert_eq!(listed.collect::<Vec<_>>(), largest);
    false
}

#[test]
fn seeded_policies_get_the_oracles_report() {
    let mut proofs = 0;
    for (cards, seeds) in [(1, 40), (2, 200), (3, 400), (4, 300), (5, 100), (6, 12)] {
        for seed in 0..seeds {
            proofs += usize::from(agrees_with_the_oracle(cards, &varied(cards, seed, 0.0)));
        }
    }
    assert!((100..900).contains(&proofs), "both verdicts must be common: {proofs} proofs");
}

#[test]
fn a_cycle_through_the_goal_is_no_refutation() {
    // From the goal, infeld would play 1 to the right and bring it back.
    assert!(verify_policy(4, &named("infeld")).unwrap().is_proved());
}

#[test]
fn the_view_that_only_the_goal_shows_needs_no_move() {
    let fzy = named("fzy");
    let idle =
        |view: View| (view.numbers() != [1, 0, 0]).then(|| fzy.decide(view).first()).flatten();
    let verdicts = [1, 2, 3].map(|cards| verify_policy(cards, &from_fn("idle", idle)).unwrap());
    assert!(verdicts[0].is_proved() && verdicts[1].is_proved());
    let example = verdicts[2].counterexample.as_ref().unwrap();
    assert_eq!(example.steps[0].state.to_string(), "1 3 2 | - | -");
}

#[test]
fn bytes_are_the_same_on_every_kernel_and_number_of_threads() {
    let names = ["fzy", "slow", "ping-pong", "rarely-fails", "auslander-as-posted"];
    let mut policies: Vec<Box<dyn Policy>> = names.map(|name| Box::new(named(name)) as _).into();
    policies.extend((0..4).map(|seed| mutant(&named("slow"), 7, seed, 2, 0.0)));
    for (policy, base) in policies.iter().flat_map(|policy| {
        [Verifier::new().histogram(), Verifier::new().verdict_only()].map(|base| (policy, base))
    }) {
        let expected = json(&base.verify(7, policy).unwrap());
        for (kernel, threads) in Kernel::available().flat_map(|k| [1, 2, 16].map(|t| (k, t))) {
            let report = base.clone().kernel(kernel).threads(threads).verify(7, policy).unwrap();
            assert_eq!(json(&report), expected, "{kernel} on {threads} threads");
        }
    }
}

#[test]
fn every_kernel_handles_the_largest_cards() {
    // The goal's tree is tiny, so these take no time; its size comes from the reference figures.
    for (kernel, cards) in
        Kernel::available().flat_map(|kernel| (12..=15).map(move |n| (kernel, n)))
    {
        let verifier = Verifier::new().engine(immobilizer::Engine::Explicit).kernel(kernel);
        for (name, winners) in
            [("ping-pong", cards as u64 + 1), ("auslander-as-posted", 3 * (1 << (cards - 2)) + 1)]
        {
            let (policy, states) = (named(name), Count::states(cards));
            let report = verifier.verify(cards, &policy).unwrap();
            assert_eq!(report.stuck, Some(states.saturating_sub(&winners.into())), "{kernel}");
            assert!(report.cycles.is_none() && check(&report, &policy).unwrap().is_confirmed());
        }
    }
}
