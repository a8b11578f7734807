//! The library inside another program, among its threads. A test that fails here may never end.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    process::Command,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use immobilizer::*;
use rayon::{ThreadPoolBuilder, prelude::*};

/// Runs the test `name` again in a process of its own, with `variable` set, and gives its standard
/// error. In that process it gives nothing.
fn again(name: &str, (variable, value): (&str, &str)) -> Option<String> {
    if std::env::var(variable).is_ok_and(|set| set == value) {
        return None;
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([&format!("hosts::{name}"), "--exact", "--nocapture", "--test-threads=1"]);
    let output = command.env(variable, value).output().unwrap();
    let passed = String::from_utf8_lossy(&output.stdout).contains(" 1 passed");
    assert!(passed, "{output:?}");
    Some(String::from_utf8(output.stderr).unwrap())
}

#[test]
fn no_item_of_a_par_iter_runs_on_top_of_another() {
    thread_local!(static IN_ITEM: Cell<bool> = const { Cell::new(false) });
    let (fzy, shared) = (catalog::fzy(), Verifier::new().threads(2));
    ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(|| {
        (0..500).into_par_iter().for_each(|item| {
            assert!(!IN_ITEM.replace(true));
            let report = match item % 4 {
                0 => Verifier::new().threads(2).verify(7, &fzy),
                1 => shared.verify(7, &fzy),
                2 => verify_policy(7, &fzy),
                _ => Simulator::new().runs(20).simulate(7, &fzy),
            };
            assert!(report.is_ok_and(|report| report.is_proved() || report.every_run_won()));
            IN_ITEM.set(false);
        })
    });
}

#[test]
fn a_short_proof_ends_beside_a_long_job_on_the_same_threads() {
    let (fzy, pool) = (catalog::fzy(), ThreadPoolBuilder::new().num_threads(2).build().unwrap());
    let long_jobs: [&(dyn Fn(Limits) -> Result<Report, Error> + Sync); 3] = [
        &|limits| Simulator::new().runs(u64::MAX / 2).limits(limits).simulate(50, &fzy),
        &|limits| Simulator::new().runs(1).bad_starts(1 << 60).limits(limits).simulate(50, &fzy),
        &|limits| Verifier::new().engine(Engine::Explicit).limits(limits).verify(13, &fzy),
    ];
    for long_job in long_jobs {
        let (cancel, (begun, wait)) = (Cancel::new(), std::sync::mpsc::sync_channel(1));
        let tell = move |progress: Progress| {
            _ = (progress.total.is_some() && progress.done > 100).then(|| begun.try_send(()))
        };
        let limits = Limits::default().cancel(cancel.clone()).progress(tell);
        thread::scope(|threads| {
            let long = threads.spawn(|| pool.install(|| long_job(limits)).unwrap());
            wait.recv().unwrap();
            let report = pool.install(|| verify_policy(8, &fzy));
            cancel.cancel();
            assert!(report.unwrap().is_proved());
            assert_eq!(long.join().unwrap().reason, Some(Reason::Cancelled));
        });
    }
}

#[test]
fn a_panic_ends_an_endless_simulation_and_names_its_view() {
    let name = "a_panic_ends_an_endless_simulation_and_names_its_view";
    if let Some(err) = again(name, ("IMMOBILIZER_TEST_CHILD", "1")) {
        let note = "the policy panicked in the view `2 - 1`, where N is 4";
        return assert_eq!(err.matches(note).count(), 2, "{err}");
    }
    let (fzy, is_first) = (catalog::fzy(), AtomicBool::new(true));
    let policy = |view: View| match view.numbers() == [2, 0, 1] && is_first.swap(false, Relaxed) {
        true => panic!("no idea"),
        false => fzy.decide(view),
    };
    let simulate = || Simulator::new().threads(3).runs(u64::MAX / 2).simulate(4, &policy);
    for job in [&simulate as &dyn Fn() -> _, &|| verify_policy(4, &policy)] {
        is_first.store(true, Relaxed);
        let panic = panic::catch_unwind(AssertUnwindSafe(job)).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"no idea"));
    }
}

#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn where_no_thread_can_start_the_caller_works_alone() {
    // No system grants a stack of 2^60 bytes.
    let name = "where_no_thread_can_start_the_caller_works_alone";
    if again(name, ("RUST_MIN_STACK", "1152921504606846976")).is_some() {
        return;
    }
    let fzy = catalog::fzy();
    assert!(verify_policy(8, &fzy).unwrap().is_proved());
    assert!(Simulator::new().bad_starts(8).simulate(8, &fzy).unwrap().every_run_won());
    assert!(Verifier::new().threads(1).verify(8, &fzy).unwrap().is_proved());
    assert!(matches!(Verifier::new().threads(2).verify(8, &fzy), Err(Error::Threads(_))));
}

#[test]
fn limits_leave_those_that_they_do_not_set() {
    let (fzy, memory) = (catalog::fzy(), || Limits::default().memory(1 << 30));
    let reason = |verifier: Verifier| verifier.verify(4, &fzy).unwrap().reason;
    let (hasty, cancel) = (Verifier::new().timeout(Duration::ZERO), Cancel::new());
    cancel.cancel();
    assert_eq!(reason(hasty.clone().limits(memory())), Some(Reason::Timeout));
    assert_eq!(reason(hasty.limits(memory().timeout(Duration::MAX))), None);
    assert_eq!(
        reason(Verifier::new().cancel(cancel.clone()).limits(memory())),
        Some(Reason::Cancelled)
    );
    let simulator = Simulator::new().limits(Limits::default().cancel(cancel)).limits(memory());
    assert_eq!(simulator.simulate(4, &fzy).unwrap().reason, Some(Reason::Cancelled));
}
