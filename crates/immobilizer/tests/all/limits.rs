//! A limit that comes before the verdict ends a run as undecided, with no figure.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    sync::{Arc, Mutex},
    time::Duration,
};

use immobilizer::{Cancel, Engine, Policy, Reason, Report, Verdict, Verifier, View, catalog};
use immobilizer_testkit::{mutant, named};

fn explicit() -> Verifier {
    Verifier::new().engine(Engine::Explicit)
}

pub(crate) fn assert_undecided(report: Report, reason: Reason) {
    assert_eq!((report.verdict, report.reason), (Verdict::Undecided, Some(reason)));
    assert!(report.moves.is_none() && report.stuck.is_none() && report.counterexample.is_none());
}

#[test]
fn a_timeout_ends_a_run_of_hours() {
    let report = explicit().timeout(Duration::from_millis(20)).verify(14, &catalog::fzy());
    assert_undecided(report.unwrap(), Reason::Timeout);
}

#[test]
fn cancelling_in_the_middle_ends_the_run() {
    let cancel = Cancel::new();
    let verifier = explicit().cancel(cancel.clone()).progress(move |progress| {
        if progress.done > 0 {
            cancel.cancel();
        }
    });
    assert_undecided(verifier.verify(14, &catalog::fzy()).unwrap(), Reason::Cancelled);
}

#[test]
fn cancelling_ends_the_questions_to_a_slow_policy() {
    let (cancel, asked, fzy) = (Cancel::new(), AtomicU64::new(0), catalog::fzy());
    let policy = |view: View| {
        if asked.fetch_add(1, Relaxed) == 1000 {
            cancel.cancel();
        }
        fzy.decide(view)
    };
    let report = Verifier::new().cancel(cancel.clone()).verify(100, &policy).unwrap();
    assert_undecided(report, Reason::Cancelled);
    assert!(asked.into_inner() < 2000, "of a million views");
}

#[test]
fn only_a_census_of_many_deep_cycles_needs_memory() {
    let tight = explicit().threads(2).memory(2 << 20);
    assert!(tight.verify(9, &catalog::fzy()).unwrap().is_proved());
    assert_eq!(tight.verify(9, &catalog::fails_at_9()).unwrap().cycles, Some(1.into()));
    assert_eq!(tight.verify(9, &catalog::fails_at_4()).unwrap().cycles, Some(5039.into()));
    let deep = mutant(&named("slow"), 9, 2, 3, 0.0);
    assert_eq!(tight.verify(9, &deep).unwrap().incomplete, Some(Reason::Memory));
    assert!(tight.verdict_only().verify(9, &deep).unwrap().is_refuted());
}

#[test]
fn progress_counts_up_to_the_states() {
    let most = Arc::new(Mutex::new((0, None)));
    let seen = most.clone();
    let verifier = explicit().progress(move |progress| {
        let mut most = seen.lock().unwrap();
        *most = (progress.done, progress.total).max(*most);
    });
    verifier.verify(8, &catalog::fzy()).unwrap();
    assert_eq!(*most.lock().unwrap(), (1_814_399, Some(1_814_400)), "all but the goal");
}
