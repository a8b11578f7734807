//! A limit that comes after the verdict costs only figures.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use immobilizer::{
    Cancel, Choices, Engine, Limits, Method, Policy, Reason, Report, Simulator, Verdict, Verifier,
    check,
};
use immobilizer_testkit::{named, varied};

/// Verifies with a switch that is set at the `moment`th report of progress. Also gives the verdict
/// that was announced, if any.
fn cancelled_at(
    moment: u64,
    verifier: &Verifier,
    cards: usize,
    policy: &dyn Policy,
) -> (Report, Option<Verdict>) {
    let (cancel, seen, heard) = (Cancel::new(), AtomicU64::new(0), Arc::new(Mutex::new(None)));
    let (switch, ear) = (cancel.clone(), heard.clone());
    let verifier = verifier.clone().cancel(cancel).progress(move |_| {
        if seen.fetch_add(1, Relaxed) == moment {
            switch.cancel();
        }
    });
    let hear =
        move |report: &Report| assert!(ear.lock().unwrap().replace(report.verdict).is_none());
    let report = verifier.on_verdict(hear).verify(cards, policy).unwrap();
    (report, *heard.lock().unwrap())
}

#[test]
fn whenever_a_run_is_cancelled_it_keeps_what_it_knew_and_claims_no_more() {
    let random = Verifier::new().choices(Choices::Random).expected_moves();
    let symbolic = Verifier::new().engine(Engine::Symbolic);
    for (verifier, choice) in [(Verifier::new(), 0.0), (symbolic, 0.0), (random, 0.1)] {
        let mut incomplete = 0;
        for seed in 0..24 {
            let policy = varied(6, seed, choice);
            let whole = verifier.verify(6, &policy).unwrap();
            for moment in (0..8).chain([16, 32, 64, 128]) {
                let (report, heard) = cancelled_at(moment, &verifier, 6, &policy);
                assert_eq!(report.verdict, heard.unwrap_or(Verdict::Undecided), "seed {seed}");
                match (report.reason, report.incomplete) {
                    (None, None) => assert_eq!(report, whole),
                    (Some(Reason::Cancelled), None) => assert_eq!(report.stuck, None),
                    (None, Some(Reason::Cancelled)) => {
                        assert_eq!(report.verdict, whole.verdict);
                        assert!(report.stuck.is_none() || report.stuck == whole.stuck);
                        assert!(report.to_string().contains("incomplete: it lacks the"));
                        incomplete += 1;
                    }
                    other => panic!("{other:?}"),
                }
                assert_eq!(check(&report, &policy).unwrap().is_confirmed(), report.is_refuted());
            }
        }
        assert!(incomplete > 10, "{incomplete}");
    }
}

#[test]
fn too_little_memory_for_the_figures_leaves_the_verdict() {
    let random = Verifier::new().choices(Choices::Random);
    for (verifier, name, cards, lacks) in [
        (Verifier::new().memory(40 << 20), "conway", 14, "the worst case"),
        (random.expected_moves().memory(2 << 20), "random", 7, "expected"),
    ] {
        let report = verifier.verify(cards, &named(name)).unwrap();
        assert!(report.is_proved(), "{report}");
        assert!(matches!(report.incomplete, Some(Reason::Memory | Reason::Work)), "{report}");
        assert!(report.detail.unwrap().contains(lacks));
    }
}

#[test]
fn a_hopeless_worst_case_is_skipped() {
    let report = Verifier::new().memory(256 << 20).verify(40, &named("auslander")).unwrap();
    assert_eq!((report.verdict, report.incomplete), (Verdict::Proved, Some(Reason::Work)));
}

#[test]
fn auto_turns_to_the_explicit_engine_when_diagrams_do_not_fit() {
    let report = Verifier::new().threads(2).memory(6 << 20).verify(11, &named("large-diagrams"));
    let report = report.unwrap();
    assert!(report.is_proved() && report.worst().is_some() && report.engine == Method::Explicit);
}

#[test]
fn a_stopped_simulation_keeps_its_finished_runs() {
    let stopped = |name| {
        let cancel = Cancel::new();
        let limits = Limits::default().cancel(cancel.clone()).progress(move |progress| {
            if progress.done >= 200 {
                cancel.cancel();
            }
        });
        Simulator::new().runs(u64::MAX).limits(limits).simulate(30, &named(name)).unwrap()
    };
    let (loser, winner) = (stopped("ping-pong"), stopped("fzy"));
    assert!(loser.is_refuted() && loser.incomplete == Some(Reason::Cancelled));
    assert!(winner.reason == Some(Reason::Cancelled) && !winner.every_run_won());
    assert!(winner.runs >= Some(200) && winner.mean().is_some() && loser.runs >= Some(200));
}
