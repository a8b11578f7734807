//! The checks of measures and predicates, against the oracle.

use std::hash::{DefaultHasher, Hash, Hasher};

use immobilizer::{Error, Stack, State, Verifier, Violation, catalog, check_measure};
use immobilizer_testkit::{Oracle, named, varied};

fn noise(state: &State, seed: u64) -> u64 {
    let mut hasher = DefaultHasher::new();
    (state, seed).hash(&mut hasher);
    hasher.finish()
}

fn cases(choice: f64) -> impl Iterator<Item = (usize, u64, Box<dyn immobilizer::Policy>)> {
    let seeds = (1..=4).flat_map(|cards| (0..60).map(move |seed| (cards, seed)));
    seeds.map(move |(cards, seed)| (cards, seed, varied(cards, seed, choice)))
}

#[test]
fn a_measure_fails_at_the_least_state_where_it_does_not_fall() {
    let mut held = 0;
    for (cards, seed, policy) in cases(0.1) {
        let oracle = Oracle::new(cards, &policy);
        let (needed, state) = (oracle.moves_needed(), |at: usize| oracle.states[at].clone());
        // The true distance, spoiled at one state in fifty.
        let measure = |s: &State| {
            needed[oracle.states.binary_search(s).unwrap()]
                .map(|d| d + u64::from(noise(s, seed).is_multiple_of(50)))
        };
        let expected = oracle.all().filter(|&at| at != oracle.goal).find_map(|at| {
            let next =
                oracle.next[at].iter().find(|&&next| measure(&state(next)) >= measure(&state(at)));
            let not_lower =
                next.map(|&next| Violation::NotLower { state: state(at), next: state(next) });
            not_lower.or(oracle.next[at].is_empty().then(|| Violation::NoMove { state: state(at) }))
        });
        held += usize::from(expected.is_none());
        assert_eq!(check_measure(cards, &policy, measure).unwrap().violation, expected);
    }
    assert!((10..200).contains(&held));
}

#[test]
fn rounds_fail_at_the_least_state_that_is_endless_or_does_not_improve() {
    let mut held = 0;
    for (cards, seed, policy) in cases(0.0) {
        let oracle = Oracle::new(cards, &policy);
        let (needed, state) = (oracle.moves_needed(), |at: usize| oracle.states[at].clone());
        let is_mark = |s: &State| noise(s, seed).is_multiple_of(2 + seed % 20);
        let measure =
            |s: &State| needed[oracle.states.binary_search(s).unwrap()].map(|moves| moves / 2);
        let expected = oracle.all().filter(|&at| at != oracle.goal).find_map(|at| {
            let run = std::iter::successors(Some(at), |&at| oracle.next[at].first().copied());
            match run.skip(1).take(360).find(|&next| next == oracle.goal || is_mark(&state(next))) {
                None if oracle.next[at].is_empty() => Some(Violation::NoMove { state: state(at) }),
                None => Some(Violation::Endless { state: state(at) }),
                Some(next) if next == oracle.goal || !is_mark(&state(at)) => None,
                Some(next) => (measure(&state(next)) >= measure(&state(at)))
                    .then(|| Violation::NotLower { state: state(at), next: state(next) }),
            }
        });
        held += usize::from(expected.is_none());
        assert_eq!(
            Verifier::new().check_rounds(cards, &policy, is_mark, measure).unwrap().violation,
            expected
        );
    }
    assert!((10..200).contains(&held));
    let with_choices = Verifier::new().check_rounds(3, &named("random"), |_| true, |_| 0);
    assert!(matches!(with_choices, Err(Error::RoundsWithChoices)));
}

#[test]
fn an_invariant_is_told_from_a_near_miss_on_any_number_of_threads() {
    let at_most = |most| move |state: &State| state.stack(Stack::Middle).len() <= most;
    for threads in [1, 2, 16] {
        let check = |most| {
            Verifier::new()
                .threads(threads)
                .check_invariant(7, &catalog::chiba(), at_most(most))
                .unwrap()
        };
        assert!(check(1).holds());
        let broken = "it is true of 1 2 3 4 5 7 6 | - | - and false of 2 3 4 5 7 6 | 1 | -.";
        assert!(check(0).to_string().ends_with(broken), "{}", check(0));
    }
}
