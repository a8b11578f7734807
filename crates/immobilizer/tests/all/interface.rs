//! Everything that is a policy, and everything that is bad input.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use immobilizer::{Stack::*, *};

fn naive(view: View) -> Move {
    match (view.middle, view.right) {
        (Some(_), _) => Move::new(Middle, Left),
        (None, Some(_)) => Move::new(Right, Left),
        (None, None) => Move::new(Left, Middle),
    }
}

#[test]
fn functions_closures_boxes_and_types_are_policies() {
    struct Mine;
    impl Policy for Mine {
        fn decide(&self, view: View) -> Moves {
            naive(view).into()
        }
    }
    let text = "* _ * : M -> L\n* - _ : R -> L\n_ - - : L -> M";
    let boxed: Box<dyn Policy> = Box::new(from_fn("boxed", |view| [naive(view)]));
    let reports = [
        verify_policy(4, &naive),
        verify_policy(4, &Mine),
        verify_policy(4, &boxed),
        verify_policy(4, &*boxed),
        verify_policy(4, &text.parse::<Rules>().unwrap().named("text")),
    ]
    .map(Result::unwrap);
    let names = reports.each_ref().map(|report| report.policy.name.as_str());
    assert_eq!(names, ["unnamed", "unnamed", "boxed", "boxed", "text"]);
    let needed = immobilizer_testkit::Oracle::new(4, &naive).moves_needed();
    let stuck = Count::from(needed.iter().filter(|moves| moves.is_none()).count() as u64);
    assert!(reports.iter().all(|report| report.stuck.as_ref() == Some(&stuck)));
}

#[test]
fn a_bad_number_of_cards_or_threads_is_an_error() {
    assert!(matches!(verify_policy(0, &naive), Err(Error::Cards(_))));
    for cards in [101, usize::MAX] {
        assert!(matches!(verify_policy(cards, &naive), Err(Error::TooManyCards { .. })), "{cards}");
    }
    for threads in [0, usize::MAX] {
        let outcome = Verifier::new().threads(threads).verify(3, &naive);
        assert!(matches!(outcome, Err(Error::ThreadCount(_))));
    }
}

#[test]
fn a_policy_that_changes_after_its_table_is_made_fails_the_replay() {
    let (fzy, asked) = (catalog::fzy(), AtomicUsize::new(0));
    let honest = 2 * View::all(4).count();
    let fickle = |view| {
        if asked.fetch_add(1, Relaxed) < honest { fzy.decide(view) } else { naive(view).into() }
    };
    assert!(matches!(verify_policy(4, &fickle), Err(Error::Replay(_))));
}

#[test]
fn a_policy_that_panics_panics_in_the_caller() {
    let verify = || verify_policy(8, &|_: View| -> Move { panic!("no idea") });
    let panic = std::panic::catch_unwind(verify).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"no idea"));
}

#[test]
fn it_runs_inside_a_callers_own_pool() {
    use rayon::prelude::*;
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let stuck = |_| verify_policy(7, &catalog::fails_at_4()).unwrap().stuck.unwrap();
        assert!(pool.install(|| (0..16).into_par_iter().map(stuck).all(|stuck| stuck == 9640)));
    }
}
