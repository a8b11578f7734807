//! The symbolic engine against the explicit one, the oracle and the reference figures.

use std::{ops::RangeInclusive, time::Duration};

use immobilizer::{
    Cancel, Engine, Error, Kind, Limits, Method, Policy, Reason, Rules, Stop, Table, Verifier,
    check,
};
use immobilizer_limits::Watch;
use immobilizer_report::{Finding, Outcome};
use immobilizer_symbolic::Symbolic;
use immobilizer_testkit::{Oracle, figures, named, random_comparison, random_table, varied};

use crate::limits::assert_undecided;

fn symbolic() -> Verifier {
    Verifier::new().engine(Engine::Symbolic)
}

/// Runs every method of the engine, and returns whether the policy wins.
fn agrees_with_the_explicit_engine(cards: usize, policy: &dyn Policy) -> bool {
    let explicit = Verifier::new().engine(Engine::Explicit).verify(cards, policy).unwrap();
    let table = Table::compile(cards, policy).unwrap();
    let watch = Watch::default();
    let engine = Symbolic::new(&table, &watch).unwrap();
    let is_confirmed = |finding| {
        let outcome = Outcome { finding: Some(finding), ..Outcome::new(cards, Method::Symbolic) };
        check(&outcome.into_report(""), policy).unwrap().is_confirmed()
    };
    for mut engine in [engine, engine.exact_only()] {
        let finding = engine.decide(u64::MAX).unwrap();
        assert_eq!(finding == Finding::Proved, explicit.is_proved());
        assert_eq!(is_confirmed(finding), explicit.is_refuted());
        if let Some(moves) = explicit.moves.clone() {
            assert_eq!(engine.worst_case(u64::MAX).ok(), moves.worst.zip(moves.worst_start));
        }
    }
    let report = symbolic().verify(cards, policy).unwrap();
    assert_eq!((report.worst(), &report.no_move), (explicit.worst(), &explicit.no_move));
    if cards <= 4 && report.counterexample.is_some_and(|example| example.kind == Kind::Cycle) {
        let on_cycles: usize = Oracle::new(cards, policy).basins().keys().map(Vec::len).sum();
        assert_eq!(report.on_cycles.unwrap(), on_cycles as u64);
    }
    let bare = symbolic().verdict_only().verify(cards, policy).unwrap();
    assert!(bare.verdict == explicit.verdict && bare.moves.is_none() && bare.on_cycles.is_none());
    explicit.is_proved()
}

#[test]
fn seeded_policies_get_the_explicit_engines_verdict_and_worst_start() {
    let mut proofs = 0;
    for (cards, seeds) in [(1, 20), (2, 100), (3, 300), (4, 200), (5, 100), (6, 40), (7, 12)] {
        for seed in 0..seeds {
            proofs +=
                usize::from(agrees_with_the_explicit_engine(cards, &varied(cards, seed, 0.0)));
        }
    }
    assert!((100..600).contains(&proofs), "both verdicts must be common: {proofs} proofs");
}

/// Outlines could wrongly prove only a policy that nearly wins, so this sieves for those.
#[test]
fn comparison_policies_that_win_for_3_cards_get_the_right_verdict_for_more() {
    let quick = Verifier::new().verdict_only();
    let policies = (0..120_000).map(|seed| random_comparison(seed, 0.0));
    let hopeful: Vec<_> =
        policies.filter(|p| (2..=3).all(|n| quick.verify(n, p).unwrap().is_proved())).collect();
    let wins =
        |policy| (4..=6).filter(|&cards| agrees_with_the_explicit_engine(cards, policy)).count();
    let wins: Vec<usize> = hopeful.iter().map(|policy| wins(policy)).collect();
    assert!(wins.contains(&3) && wins.contains(&0), "{wins:?}");
}

fn gives_the_figures(sizes: RangeInclusive<usize>, within_reach: impl Fn(&str, usize) -> bool) {
    let rows = figures().filter(|row| row.choices.is_none() && sizes.contains(&row.cards));
    for row in rows.filter(|row| within_reach(row.policy, row.cards)) {
        let report = symbolic().verify(row.cards, &named(row.policy)).unwrap();
        assert_eq!((report.is_refuted(), report.worst()), (row.stuck > 0, row.worst), "{row:?}");
    }
}

fn is_hard(policy: &str) -> bool {
    ["slow", "fails-at-9"].contains(&policy)
}

#[test]
fn verdicts_and_worst_cases_are_the_reference_ones() {
    gives_the_figures(1..=9, |policy, cards| cards <= 7 || !is_hard(policy));
    gives_the_figures(10..=13, |policy, _| ["fzy", "infeld", "chiba"].contains(&policy));
}

#[test]
#[ignore = "takes minutes"]
fn all_verdicts_and_worst_cases_are_the_reference_ones() {
    gives_the_figures(8..=14, |policy, cards| cards <= 9 || !is_hard(policy));
}

#[test]
fn it_proves_more_states_than_a_machine_integer_counts() {
    let report = Verifier::new().verdict_only().verify(33, &named("chiba")).unwrap();
    assert!(report.is_proved() && report.states.to_string().len() == 40);
}

fn decide(name: &str, cards: usize, allowance: u64) -> Result<Finding, Stop> {
    let table = Table::compile(cards, &named(name)).unwrap();
    Symbolic::new(&table, &Watch::default()).unwrap().decide(allowance)
}

#[test]
fn a_policy_with_no_outline_is_proved_for_14_cards_with_little_work() {
    assert_eq!(decide("conway", 14, 1 << 28), Ok(Finding::Proved));
}

#[test]
fn a_policy_that_often_circles_is_refuted_with_little_work() {
    assert!(matches!(decide("ping-pong", 60, 1 << 20), Ok(Finding::Refuted(_))));
}

#[test]
fn by_default_the_first_cycle_ends_the_run() {
    let tight = Verifier::new().memory(64 << 20);
    for (cards, seed) in [(11, 0), (20, 1), (40, 2)] {
        let report = tight.verify(cards, &random_table(cards, seed, 0.0)).unwrap();
        assert!(report.is_refuted() && report.on_cycles.is_none(), "{report}");
    }
}

#[test]
fn asked_for_by_name_it_counts_the_states_on_cycles() {
    let report = symbolic().verify(5, &named("fails-at-4")).unwrap();
    assert_eq!(report.on_cycles, Some(10.into()));
    assert!(check(&report, &named("fails-at-4")).unwrap().is_confirmed());
    assert!(symbolic().verdict_only().verify(5, &named("fzy")).unwrap().moves.is_none());
}

#[test]
fn a_card_played_straight_back_is_found_however_rarely_play_comes_to_it() {
    let typo = format!("13 15 9 : L -> R\n16 15 13 : R -> L\n{}", named("slow").source());
    let report = Verifier::new().memory(16 << 20).verify(30, &typo.parse::<Rules>().unwrap());
    assert_eq!(report.unwrap().counterexample.unwrap().length, Some(2));
}

#[test]
fn finer_outlines_give_a_worst_case_that_the_first_ones_leave_far_off() {
    // Exact diagrams would not fit.
    let report = symbolic().memory(48 << 20).verify(12, &named("auslander")).unwrap();
    assert_eq!(report.worst(), Some(238));
}

#[test]
fn a_rehearsal_ends_hopeless_work_before_it_holds_much_memory() {
    let watch = Limits::default().memory(64 << 20).start();
    let table = Table::compile(11, &named("slow")).unwrap();
    assert_eq!(
        Symbolic::new(&table, &watch).unwrap().exact_only().decide(1 << 30),
        Err(Stop::Work)
    );
}

#[test]
fn auto_chooses_by_the_job() {
    let engine =
        |name, cards, verifier: Verifier| verifier.verify(cards, &named(name)).unwrap().engine;
    assert_eq!(engine("fzy", 9, Verifier::new()), Method::Explicit);
    assert_eq!(engine("fzy", 11, Verifier::new()), Method::Symbolic);
    assert_eq!(engine("ping-pong", 12, Verifier::new()), Method::Explicit);
    assert_eq!(
        engine("fzy", 13, Verifier::new().histogram().timeout(Duration::ZERO)),
        Method::Explicit
    );
    assert_eq!(engine("random", 12, Verifier::new().memory(1 << 20)), Method::Explicit);
}

#[test]
fn limits_end_it_as_undecided() {
    let (conway, cancel) = (named("conway"), Cancel::new());
    let run = |verifier: Verifier| verifier.verify(24, &conway).unwrap();
    assert_undecided(run(symbolic().timeout(Duration::from_millis(50))), Reason::Timeout);
    assert_undecided(run(symbolic().memory(8 << 20)), Reason::Memory);
    assert_undecided(run(symbolic().verdict_only().memory(8 << 20)), Reason::Memory);
    let watched = symbolic().cancel(cancel.clone()).progress(move |progress| {
        if progress.states_left.is_some_and(|states| states > 1e26) && progress.memory > 0 {
            cancel.cancel();
        }
    });
    assert_undecided(run(watched), Reason::Cancelled);
    assert_eq!(decide("conway", 24, 1 << 20), Err(Stop::Work));
}

#[test]
fn it_refuses_choices_and_too_many_cards() {
    assert!(matches!(symbolic().verify(4, &named("random")), Err(Error::Symbolic(_))));
    assert!(matches!(symbolic().verify(101, &named("fzy")), Err(Error::TooManyCards { .. })));
    assert!(matches!(Verifier::new().verify(16, &named("random")), Err(Error::Cards(_))));
}
