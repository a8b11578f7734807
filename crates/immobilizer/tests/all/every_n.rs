//! The answers for every number of cards, against the engines.

use std::time::Duration;

use immobilizer::{
    Answer, Cancel, Engine, Method, Policy, Reason, Rules, Verdict, Verifier, View, catalog, check,
    prove_policy, verify_policy,
};
use immobilizer_testkit::named;

fn ahead_of(name: &str, rules: &str) -> Rules {
    format!("{rules}\n{}", named(name).source()).parse().unwrap()
}

fn refuted_at(rules: &Rules) -> Option<usize> {
    let Answer::Refuted(report) = prove_policy(rules).unwrap() else { return None };
    assert!(check(&report, rules).unwrap().is_confirmed());
    Some(report.cards)
}

#[test]
fn the_catalogues_winners_are_proved_and_pass_both_engines() {
    for name in [
        "fzy",
        "chiba",
        "auslander",
        "infeld",
        "best-worst",
        "best-mean",
        "wide",
        "conway",
        "needs-induction",
    ] {
        let rules = named(name);
        assert!(prove_policy(&rules).unwrap().is_proved(), "{name}");
        for (engine, most) in [(Engine::Explicit, 9), (Engine::Symbolic, 10)] {
            let verifier = Verifier::new().engine(engine).verdict_only();
            assert!((1..=most).all(|cards| verifier.verify(cards, &rules).unwrap().is_proved()));
        }
    }
}

#[test]
fn a_loser_is_refuted_at_its_least_size_by_an_ordinary_report() {
    for (name, cards) in [("fails-at-4", 4), ("fails-at-9", 9), ("winkler", 4), ("random", 1)] {
        let answer = prove_policy(&named(name)).unwrap();
        assert_eq!(answer, Answer::Refuted(verify_policy(cards, &named(name)).unwrap().into()));
    }
}

#[test]
fn a_rule_for_large_decks_does_not_slip_through() {
    let circles = |guard: &str| {
        ahead_of(
            "fzy",
            &format!("a * * if {guard} : L -> M\n- b * if {} : M -> L", guard.replace('a', "b")),
        )
    };
    assert_eq!(refuted_at(&circles("n > 500")), Some(501));
    assert_eq!(refuted_at(&circles("a == 60")), Some(60));
    assert_eq!(refuted_at(&circles("n == 13")), Some(13));
    assert_eq!(refuted_at(&ahead_of("fzy", "33 * 31 : M -> L")), Some(33));
    for rules in [circles("a == 70000"), ahead_of("fzy", "70000 * * : M -> L")] {
        let Answer::Undecided(open) = prove_policy(&rules).unwrap() else { panic!("{rules:?}") };
        assert_eq!((open.wins_through, open.reason), (10, Reason::Work));
    }
}

#[test]
fn a_guard_that_cannot_be_read_is_followed_both_ways() {
    // With one stack in use, it does not matter which of the others gets the card.
    let either = "- - c if c % 2 == 0 and n > 70000 : R -> L\na - - if (a + n) % 3 == 1 : L -> M";
    assert!(prove_policy(&ahead_of("fzy", either)).unwrap().is_proved());
}

#[test]
fn a_policy_with_choices_is_proved_whichever_is_taken() {
    let rules = named("free-choice");
    assert!(prove_policy(&rules).unwrap().is_proved());
    let report = Verifier::new().verify(30, &rules).unwrap();
    assert!(
        report.is_proved() && report.choices.is_some() && report.incomplete == Some(Reason::Work)
    );
}

#[test]
fn a_limit_leaves_it_undecided_with_what_is_known() {
    let (rules, cancel) = (named("needs-induction"), Cancel::new());
    let cancelled = Verifier::new().cancel(cancel.clone()).progress(move |progress| {
        if progress.task == "ruling out kinds of move" {
            cancel.cancel();
        }
    });
    for (verifier, reason, wins_through) in [
        (Verifier::new().timeout(Duration::ZERO), Reason::Timeout, 0),
        (Verifier::new().memory(1 << 20), Reason::Memory, 6),
        (cancelled, Reason::Cancelled, 6),
    ] {
        let Answer::Undecided(open) = verifier.prove(&rules).unwrap() else { panic!("{reason}") };
        assert_eq!((open.reason, open.wins_through), (reason, wins_through));
    }
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let [one, three] =
        [1, 3].map(|threads| Verifier::new().threads(threads).prove(&named("needs-induction")));
    assert_eq!(one.unwrap(), three.unwrap());
}

#[test]
fn auto_proves_any_size_of_a_rule_file_by_its_certificate() {
    let quick = Verifier::new().verdict_only();
    for cards in [11, 52, 101, 65_535] {
        let report = quick.verify(cards, &catalog::fzy()).unwrap();
        assert_eq!(
            (report.verdict, report.engine, report.incomplete),
            (Verdict::Proved, Method::Certificate, None)
        );
    }
    assert_eq!(verify_policy(200, &catalog::fzy()).unwrap().incomplete, Some(Reason::Work));
    assert!(quick.verify(200, &named("ping-pong")).unwrap().is_refuted());
    assert_eq!(
        quick.verify(200, &ahead_of("fzy", "70000 * * : M -> L")).unwrap().reason,
        Some(Reason::Work)
    );
    assert!(quick.verify(65_536, &catalog::fzy()).is_err());

    let fzy = catalog::fzy();
    assert_eq!(quick.verify(11, &|view: View| fzy.decide(view)).unwrap().engine, Method::Symbolic);
}

#[test]
#[ignore = "takes minutes"]
#[cfg(feature = "search")]
fn no_comparison_policy_that_loses_late_is_proved_and_those_proved_pass_both_engines() {
    use immobilizer::{Limits, search::comparison};
    use immobilizer_limits::{Meter, Watch};
    use immobilizer_prover::{Prover, Technique};

    let winners = |most| comparison::count(1..=most, &Limits::default()).unwrap();
    let lasting = std::collections::BTreeSet::from_iter(winners(9).policies());
    let late = Vec::from_iter(winners(6).policies().filter(|policy| !lasting.contains(policy)));
    assert_eq!(late.len(), 500);
    // The prover alone, since a refutation would otherwise come first and hide a false proof.
    for rules in late.iter().map(|policy| policy.rule_file().parse::<Rules>().unwrap()) {
        let watch = Watch::default();
        let meter = Meter::new(&watch, 150_000_000);
        assert_ne!(
            Prover::new(&rules, &meter).unwrap().climb(Technique::Turns),
            Ok(true),
            "{rules:?}"
        );
    }
    let sample =
        lasting.iter().step_by(400).map(|policy| policy.rule_file().parse::<Rules>().unwrap());
    let proved = sample.filter(|rules| prove_policy(rules).unwrap().is_proved());
    let passes = |rules: &Rules| {
        for (engine, cards) in [(Engine::Explicit, 10), (Engine::Symbolic, 8)] {
            assert!(
                Verifier::new()
                    .engine(engine)
                    .verdict_only()
                    .verify(cards, rules)
                    .unwrap()
                    .is_proved()
            );
        }
    };
    assert!(proved.inspect(passes).count() > 60);
}

#[test]
#[cfg(feature = "search")]
fn a_stopped_census_accounts_for_every_policy() {
    let cancel = Cancel::new();
    let verifier = Verifier::new().cancel(cancel.clone()).progress(move |progress| {
        if progress.task == "proving policies" && progress.done >= 6 {
            cancel.cancel();
        }
    });
    let census = verifier.prove_comparisons().unwrap();
    let (proved, refuted) =
        (census.proved.values().sum::<u64>(), census.refuted.values().sum::<u64>());
    assert!(proved >= 2 && census.stop.is_some() && census.refuted[&4] == 187_500);
    assert_eq!(proved + refuted + census.open.len() as u64 + census.untried, 1_528_823_808);
}
