//! One forged report for each way the replay check can say no.

use std::time::Duration;

use immobilizer::{Limits, Method, Report, Stop, Tracer, Verifier, check};
use immobilizer_report::{Finding, Outcome, cycle_example};
use immobilizer_testkit::named;
use serde_json::{Value, json};

fn genuine(policy: &str, cards: usize) -> Value {
    crate::json(&Verifier::new().histogram().verify(cards, &named(policy)).unwrap())
}

fn state(text: &str) -> Value {
    json!(text.parse::<immobilizer::State>().unwrap())
}

/// Applies edits by JSON pointer, where null removes a field, and returns the check's complaint.
pub(crate) fn complaint(policy: &str, report: &Value, edits: &[(&str, Value)]) -> String {
    let mut forged = report.clone();
    for (pointer, value) in edits {
        let (parent, field) = pointer.rsplit_once('/').unwrap();
        forged.pointer_mut(parent).unwrap()[field] = value.clone();
    }
    let forged: Report = serde_json::from_value(forged).unwrap();
    check(&forged, &named(policy)).expect_err(&format!("{edits:?}")).to_string()
}

pub(crate) fn assert_rejects(policy: &str, report: &Value, cases: &[(&[(&str, Value)], &str)]) {
    check(&serde_json::from_value(report.clone()).unwrap(), &named(policy)).unwrap();
    for (edits, expected) in cases {
        let complaint = complaint(policy, report, edits);
        assert!(complaint.contains(expected), "{edits:?}: {complaint}");
    }
}

#[test]
fn a_forged_cycle_is_rejected() {
    let report = genuine("fails-at-4", 4);
    let steps = &report["counterexample"]["steps"];
    let twice = json!([steps[0], steps[1], steps[0], steps[1]]);
    let goal = ("/counterexample/steps/0/state", state("1 2 3 4 | - | -"));
    let cases: &[(&[_], _)] = &[
        (&[("/states", json!("361"))], "wrong number of states"),
        (&[("/cards", json!(0))], "wrong number of states"),
        (&[("/cards", json!(u64::MAX))], "wrong number of states"),
        (&[("/cards", json!(5)), ("/states", json!("2520"))], "has 4"),
        (&[("/verdict", json!("proved"))], "no other verdict does"),
        (&[("/counterexample", Value::Null)], "has a counterexample"),
        (&[("/reason", json!("timeout"))], "names its limit"),
        (&[("/stuck", json!("360"))], "more failures"),
        (&[("/stuck", json!("1"))], "no room"),
        (&[("/cycles", json!("0"))], "no room"),
        (&[("/counterexample/length", json!(u64::MAX)), ("/stuck", Value::Null)], "no room"),
        (&[("/counterexample/length", json!(1))], "a cycle has a length"),
        (&[("/counterexample/steps", json!([]))], "a cycle has a length"),
        (&[("/counterexample/steps/1/move", Value::Null)], "each with a move"),
        (&[("/counterexample/size", json!("2"))], "a cycle has none"),
        (&[("/choices", json!("random"))], "a cycle does not"),
        (&[("/counterexample/length", json!(3))], "does not first return"),
        (&[("/counterexample/length", json!(4)), ("/counterexample/steps", twice)], "first return"),
        (
            &[("/counterexample/length", json!(1)), ("/counterexample/steps", json!([steps[0]]))],
            "first return",
        ),
        (&[("/counterexample/steps/0/move/to", json!("right"))], "step 0 plays L -> R"),
        (&[("/counterexample/steps/1/state", state("2 3 4 | 1 | -"))], "step 1 is 2 3 4"),
        (&[goal, ("/counterexample/steps/1/state", state("2 3 4 | 1 | -"))], "reaches the goal"),
    ];
    assert_rejects("fails-at-4", &report, cases);
    assert!(complaint("infeld", &report, &[]).contains("but the policy plays"));
    assert!(complaint("choice-with-gap", &report, &[]).contains("has no move"));
    assert!(complaint("random", &report, &[]).contains("has a choice"));
}

#[test]
fn a_forged_dead_end_is_rejected() {
    let report = genuine("auslander-as-posted", 3);
    let cases: &[(&[_], _)] = &[
        (&[("/counterexample/steps/0/state", state("1 2 3 | - | -"))], "reaches the goal"),
        (&[("/counterexample/steps/0/state", state("1 | 2 | 3"))], "but the policy plays"),
        (&[("/counterexample/steps", json!([]))], "one step"),
        (&[("/no_move", json!("0"))], "no room"),
    ];
    assert_rejects("auslander-as-posted", &report, cases);
}

#[test]
fn a_forged_proof_is_rejected() {
    let report = genuine("fzy", 4);
    let plain = || ("/moves/histogram", Value::Null);
    let cases: &[(&[_], _)] = &[
        (&[("/stuck", json!("1"))], "only a refutation"),
        (&[("/engine", json!("simulation"))], "a simulation proves nothing"),
        (&[("/moves/worst_start", Value::Null)], "comes with its start"),
        (&[("/verdict", json!("undecided")), ("/reason", json!("memory"))], "only a proof"),
        (&[("/moves/p99", json!(26))], "exceed its worst case"),
        (&[("/moves/total", json!("9001")), plain()], "exceed its worst case"),
        (&[("/moves/total", json!("4861"))], "does not add up"),
        (&[("/moves/worst", json!(26))], "does not add up"),
        (&[("/moves/worst", json!(24)), plain()], "exactly 24 moves"),
        (&[("/moves/worst", json!(u64::MAX)), plain()], "exactly"),
        (&[("/moves/worst_start", state("2 3 4 | 1 | -"))], "exactly 25 moves"),
    ];
    assert_rejects("fzy", &report, cases);
    let endless = [("/moves/worst", json!(u64::MAX)), plain()];
    assert!(complaint("ping-pong", &report, &endless).contains("exactly"));
}

#[test]
fn a_replay_confirms_a_refutation_and_never_a_proof() {
    for (name, confirmed, words) in
        [("fails-at-4", true, "confirmed"), ("fzy", false, "not re-prove")]
    {
        let checked =
            check(&serde_json::from_value(genuine(name, 4)).unwrap(), &named(name)).unwrap();
        assert_eq!(checked.is_confirmed(), confirmed);
        assert!(checked.to_string().contains(words), "{checked}");
    }
}

#[test]
fn a_cycle_too_long_to_list_is_cut_short_and_still_replays() {
    // Pours 40,000 cards round the stacks for ever.
    let policy: immobilizer::Rules =
        "_ * - : L -> M\n- _ * : M -> R\n* - _ : R -> L".parse().unwrap();
    let cards: Vec<_> = [2, 1].into_iter().chain(3..=40_000).map(|card| card.to_string()).collect();
    let first: immobilizer::State = format!("- | {} | -", cards.join(" ")).parse().unwrap();
    let first = first.after(immobilizer::Move::ALL[3]).unwrap();
    let immobilizer::Ending::Cycle { length } = Tracer::new().trace(&first, &policy).ending else {
        panic!("it never wins");
    };
    let next =
        |state: &immobilizer::State| immobilizer::Policy::decide(&policy, state.view()).first();
    let finding = Some(Finding::Refuted(cycle_example(first, length, next)));
    let mut report = Outcome { finding, ..Outcome::new(40_000, Method::Explicit) }.into_report("");
    assert!(length > 1 << 16 && report.counterexample.as_ref().unwrap().steps.len() == 10);
    assert!(check(&report, &policy).unwrap().is_confirmed());
    let no_time = Limits::default().timeout(Duration::ZERO).start();
    let stopped = immobilizer_report::check_within(&report, &policy, &no_time).unwrap();
    assert_eq!((stopped.is_confirmed(), stopped.stop()), (false, Some(Stop::Timeout)));
    report.counterexample.as_mut().unwrap().length = Some(length + 1);
    assert!(check(&report, &policy).is_err());
}
