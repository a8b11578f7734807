//! A job among other work. No test reads a clock: one that fails never ends, or trips an assertion.

use std::{
    cell::Cell,
    collections::HashSet,
    convert::Infallible,
    panic,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    sync::{Barrier, Mutex},
    thread,
};

use immobilizer_crew::{Crew, Pool, Step};
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

fn rayon_pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// Adds up `0..len` in small pieces.
fn sum(len: u64) -> u64 {
    let add = |sum: &mut u64, piece: std::ops::Range<u64>| {
        *sum += piece.sum::<u64>();
        thread::yield_now();
        Ok::<_, Infallible>(())
    };
    Crew::current().share(len, 7, || 0, add).unwrap().into_iter().sum()
}

/// Keeps every thread of the crew at work for as long as `goes_on` says.
fn work_while(goes_on: impl Fn() -> bool + Sync) {
    let step = |_: &mut ()| Ok::<_, Infallible>(if goes_on() { Step::More } else { Step::Done });
    Crew::current().drive(Crew::current().threads(), |_| (), step).unwrap();
}

#[test]
fn every_piece_is_taken_once_even_in_nested_jobs() {
    for threads in [1, 2, 5] {
        let nested = |all: &mut u64, _| {
            *all += sum(100);
            Ok::<_, Infallible>(())
        };
        let sums =
            Pool::new(threads).unwrap().install(|| Crew::current().share(50, 1, || 0, nested));
        assert_eq!(sums.unwrap().into_iter().sum::<u64>(), 50 * 4950);
    }
}

#[test]
fn a_job_uses_all_its_threads_and_the_callers_is_one() {
    let seen = Mutex::new(HashSet::new());
    Pool::new(3).unwrap().install(|| {
        work_while(|| {
            let mut seen = seen.lock().unwrap();
            seen.insert(thread::current().id());
            seen.len() < 3
        })
    });
    assert!(seen.lock().unwrap().contains(&thread::current().id()));
}

#[test]
fn a_job_never_runs_its_callers_other_items() {
    thread_local!(static IN_JOB: Cell<bool> = const { Cell::new(false) });
    let own = Pool::new(2).unwrap();
    rayon_pool(4).install(|| {
        (0..500).into_par_iter().for_each(|item| {
            assert!(!IN_JOB.replace(true));
            assert_eq!(if item % 2 == 0 { sum(100) } else { own.install(|| sum(100)) }, 4950);
            IN_JOB.set(false);
        })
    });
}

#[test]
fn a_job_ends_though_no_helper_is_ever_free() {
    let meeting = Barrier::new(3);
    rayon_pool(3).broadcast(|thread| {
        if thread.index() == 0 {
            assert_eq!(sum(1000), 499_500);
        }
        meeting.wait();
    });
}

#[test]
fn helpers_step_aside_for_other_work() {
    let (pool, helped, served) = (rayon_pool(2), AtomicBool::new(false), AtomicBool::new(false));
    let long_job = || {
        let caller = thread::current().id();
        work_while(|| {
            helped.fetch_or(thread::current().id() != caller, Relaxed);
            !served.load(Relaxed)
        })
    };
    thread::scope(|threads| {
        threads.spawn(|| pool.install(long_job));
        while !helped.load(Relaxed) {
            thread::yield_now();
        }
        pool.install(|| served.store(true, Relaxed));
    });
}

#[test]
fn a_panic_on_any_thread_ends_the_job_and_reaches_the_caller() {
    let (pool, caller) = (Pool::new(3).unwrap(), thread::current().id());
    for in_caller in [true, false] {
        let goes_on = || (thread::current().id() == caller) != in_caller || panic!("no idea");
        let job = panic::AssertUnwindSafe(|| pool.install(|| work_while(goes_on)));
        assert_eq!(panic::catch_unwind(job).unwrap_err().downcast_ref(), Some(&"no idea"));
    }
    assert_eq!(pool.install(|| sum(100)), 4950);
}

#[test]
fn an_error_ends_the_job() {
    let fail =
        |_: &mut (), piece: std::ops::Range<u64>| if piece.start == 9 { Err(9) } else { Ok(()) };
    let outcome = Pool::new(3).unwrap().install(|| Crew::current().share(1 << 60, 1, || (), fail));
    assert_eq!(outcome, Err(9));
}

#[test]
fn it_sorts() {
    for threads in [1, 2, 7] {
        let mut items: Vec<u32> = (0..50_000).map(|at| at * 7919 % 50_000).collect();
        Pool::new(threads).unwrap().install(|| Crew::current().sort(&mut items, |&item| item));
        assert!(items.into_iter().eq(0..50_000));
    }
}
