//! Both readings of a policy with choices, against the oracle.

use std::collections::BTreeSet;

use immobilizer::{Choices, Kind, Policy, Reason, Report, Table, Verifier};
use immobilizer_testkit::{Oracle, named, varied};
use serde_json::{Value, json};

use crate::{forgeries::assert_rejects, limits::assert_undecided};

fn verifier(choices: Choices) -> Verifier {
    Verifier::new().choices(choices)
}

/// Seeded policies that do have a choice.
fn policies() -> impl Iterator<Item = (usize, Box<dyn Policy>)> {
    let seeds = (1..=4).flat_map(|cards| (0..200).map(move |seed| (cards, seed)));
    let policies =
        seeds.map(|(cards, seed)| (cards, varied(cards, seed, [0.2, 0.5, 0.8][seed as usize % 3])));
    policies.filter(|(cards, policy)| Table::compile(*cards, policy).unwrap().has_choices())
}

fn assert_shows(
    report: &Report,
    oracle: &Oracle,
    kind: Kind,
    cycle: impl Fn() -> Option<Vec<usize>>,
) {
    let (kind, states) = match oracle.no_move().first() {
        Some(&least) => (Kind::NoMove, vec![least]),
        None => (kind, cycle().unwrap()),
    };
    let example = report.counterexample.as_ref().unwrap();
    assert_eq!(example.kind, kind);
    assert!(example.steps.iter().map(|s| &s.state).eq(states.iter().map(|&at| &oracle.states[at])));
}

#[test]
fn every_choice_gets_the_oracles_report() {
    let mut verdicts = BTreeSet::new();
    for (cards, policy) in policies() {
        let (oracle, report) =
            (Oracle::new(cards, &policy), verifier(Choices::Every).verify(cards, &policy).unwrap());
        let quick = verifier(Choices::Every).verdict_only().verify(cards, &policy).unwrap();
        assert_eq!((quick.verdict, report.choices), (report.verdict, Some(Choices::Every)));
        verdicts.insert(report.is_proved());
        let needed = oracle.moves_needed();
        let stuck: Vec<_> = oracle.all().filter(|&at| needed[at].is_none()).collect();
        if stuck.is_empty() {
            let (moves, worst) = (report.moves.unwrap(), *needed.iter().max().unwrap());
            let start = needed.iter().position(|&moves| moves == worst).unwrap();
            assert_eq!(
                (moves.worst, moves.worst_start.as_ref()),
                (worst, Some(&oracle.states[start]))
            );
            assert_eq!(moves.total.unwrap(), needed.iter().flatten().sum::<u64>());
        } else {
            assert_eq!(report.stuck, Some((stuck.len() as u64).into()));
            assert_shows(&report, &oracle, Kind::Cycle, || {
                oracle.cycle_from(stuck[0], |at| needed[at].is_none())
            });
        }
    }
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn random_choices_get_the_oracles_report() {
    let mut verdicts = BTreeSet::new();
    for (cards, policy) in policies() {
        let (oracle, report) = (
            Oracle::new(cards, &policy),
            verifier(Choices::Random).verify(cards, &policy).unwrap(),
        );
        let quick = verifier(Choices::Random).verdict_only().verify(cards, &policy).unwrap();
        assert_eq!(quick.verdict, report.verdict);
        verdicts.insert(report.is_proved());
        let hopeful = oracle.can_reach(|at| at == oracle.goal);
        let ahead: Vec<_> = oracle
            .all()
            .map(|at| if hopeful[at] { BTreeSet::new() } else { oracle.reachable(at) })
            .collect();
        let is_trap =
            |at: &usize| !hopeful[*at] && ahead[*at].iter().all(|&next| ahead[next].contains(at));
        let traps: BTreeSet<_> = oracle
            .all()
            .filter(is_trap)
            .map(|at| (ahead[at].len(), ahead[at].first().copied().unwrap()))
            .collect();
        let Some(&(size, least)) = traps.first() else {
            assert!(report.is_proved() && report.moves.is_none());
            continue;
        };
        let stuck = oracle.can_reach(|at| is_trap(&at)).into_iter().filter(|&stuck| stuck).count();
        assert_eq!(report.stuck, Some((stuck as u64).into()));
        assert_eq!(report.traps, Some((traps.len() as u64).into()));
        assert_shows(&report, &oracle, Kind::Trap, || oracle.cycle_from(least, |_| true));
        assert_eq!(report.counterexample.unwrap().size, (size > 1).then(|| (size as u64).into()));
    }
    assert_eq!(verdicts.len(), 2);
}

/// Solves h = 1 + Ph by Gaussian elimination.
fn exact_expectations(oracle: &Oracle) -> Vec<f64> {
    let size = oracle.states.len();
    let mut rows = vec![vec![0.0; size + 1]; size];
    for (at, row) in rows.iter_mut().enumerate() {
        (row[at], row[size]) = (1.0, f64::from(at != oracle.goal));
        oracle.next[at].iter().for_each(|&next| row[next] -= 1.0 / oracle.next[at].len() as f64);
    }
    for at in 0..size {
        let pivot = rows[at].clone();
        for (_, row) in
            rows.iter_mut().enumerate().filter(|(other, row)| *other != at && row[at] != 0.0)
        {
            let factor = row[at] / pivot[at];
            row.iter_mut().zip(&pivot).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
    }
    oracle.all().map(|at| rows[at][size] / rows[at][at]).collect()
}

#[test]
fn expected_moves_are_within_their_stated_error() {
    let fixtures =
        ["random", "cover-either", "free-choice"].map(|name| (4, Box::new(named(name)) as _));
    let mut proofs = 0;
    for (cards, policy) in policies().chain(fixtures) {
        let report = verifier(Choices::Random).expected_moves().verify(cards, &policy).unwrap();
        if !report.is_refuted() {
            let (stated, exact) = (
                report.moves.unwrap().expected.unwrap(),
                exact_expectations(&Oracle::new(cards, &policy)),
            );
            let (worst, mean) = (
                exact.iter().copied().fold(0.0, f64::max),
                exact.iter().sum::<f64>() / exact.len() as f64,
            );
            assert!(
                (stated.worst / worst - 1.0).abs().max((stated.mean / mean - 1.0).abs())
                    <= stated.relative_error
            );
            proofs += 1;
        }
    }
    assert!(proofs > 50);
}

#[test]
fn bytes_are_the_same_on_any_number_of_threads() {
    for name in ["random", "cover-either", "free-choice", "trapped", "choice-with-gap"] {
        for choices in [Choices::Every, Choices::Random] {
            let [one, two, many] =
                [1, 2, 16].map(|k| verifier(choices).threads(k).verify(7, &named(name)).unwrap());
            assert!(one == two && two == many, "{name}");
        }
    }
}

#[test]
fn a_policy_without_choices_has_one_report_under_both_readings() {
    for name in ["fzy", "fails-at-4"] {
        let [every, random] =
            [Choices::Every, Choices::Random].map(|c| verifier(c).verify(5, &named(name)).unwrap());
        assert!(every == random && every.choices.is_none());
    }
}

#[test]
fn work_that_cannot_fit_is_undecided_before_it_starts() {
    for choices in [Choices::Every, Choices::Random] {
        let report = verifier(choices).memory(1 << 30).verify(13, &named("random")).unwrap();
        assert_undecided(report, Reason::Memory);
    }
}

#[test]
fn a_forged_trap_is_rejected() {
    let trap = crate::json(&verifier(Choices::Random).verify(4, &named("trapped")).unwrap());
    assert_rejects(
        "trapped",
        &trap,
        &[
            (&[("/counterexample/size", json!("3"))], "do not number 3"),
            (&[("/counterexample/size", json!("1"))], "do not number 1"),
            (&[("/counterexample/size", Value::Null)], "a trap has a size"),
            (&[("/choices", json!("every"))], "otherwise a cycle"),
            (&[("/traps", json!("0"))], "no room"),
        ],
    );
    // A true cycle, dressed as a trap, of a policy whose coins do lead out of it.
    let cycle = crate::json(&verifier(Choices::Every).verify(3, &named("cover-either")).unwrap());
    let dressed = |size: u64| {
        [
            ("/choices", json!("random")),
            ("/counterexample/kind", json!("trap")),
            ("/stuck", Value::Null),
            ("/counterexample/size", json!(size.to_string())),
        ]
    };
    assert_rejects(
        "cover-either",
        &cycle,
        &[(&dressed(2), "do not number"), (&dressed(59), "reaches the goal")],
    );
    let cut = [("/counterexample/steps", json!([cycle["counterexample"]["steps"][0]]))];
    assert!(crate::forgeries::complaint("random", &cycle, &cut).contains("does not settle"));
    let proof = crate::json(&verifier(Choices::Every).verify(4, &named("free-choice")).unwrap());
    assert_rejects(
        "free-choice",
        &proof,
        &[
            (&[("/moves/worst", json!(38))], "exactly 38"),
            (&[("/moves/worst", json!(36)), ("/moves/p99", Value::Null)], "exactly 36"),
        ],
    );
}
