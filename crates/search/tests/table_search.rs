//! The search for tables, against brute force and the reference figures.

use std::time::Duration;

use immobilizer_analysis::Explicit;
use immobilizer_limits::{Cancel, Limits, Stop, Watch};
use immobilizer_policy::{Policy, Rules, Table};
use immobilizer_search::{Found, Objective, Outcome, Request, SearchError, table_search::search};
use immobilizer_state::{DenseIndex, Move, Moves, View};
use immobilizer_testkit::named;

fn request(cards: usize, from: Option<&dyn Policy>) -> Request<'_> {
    Request { cards: cards..=cards, objective: Objective::Worst, from }
}

fn outcome(cards: usize, from: Option<&dyn Policy>) -> Outcome {
    search(&request(cards, from), &Limits::default()).unwrap()
}

fn found(outcome: Outcome) -> Found {
    let Outcome::Found(found) = outcome else { panic!("nothing was found: {outcome:?}") };
    *found
}

/// The moves of a table, in the order of `View::all`.
fn answers(cards: usize, policy: &dyn Policy) -> Vec<Move> {
    View::all(cards).map(|view| policy.decide(view).first().unwrap()).collect()
}

/// Every winning table with its worst case, by playing every start of every table. With so few
/// cards, the goal is the one state whose view is not listed.
fn winners(cards: usize) -> Vec<(Vec<Move>, u64)> {
    let (index, views) = (DenseIndex::new(cards).unwrap(), Vec::from_iter(View::all(cards)));
    let tables = views.iter().fold(vec![vec![]], |tables, &view| {
        let longer = |table: Vec<Move>| {
            Moves::legal(view).iter().map(move |step| [&table[..], &[step]].concat())
        };
        tables.into_iter().flat_map(longer).collect()
    });
    let worst = |table: &[Move]| {
        index.iter().try_fold(0, |worst: u64, mut state| {
            let needed = (0..index.states()).find(|_| {
                let view = views.iter().position(|view| view.numbers() == state.tops());
                view.map(|view| state = state.after(table[view])).is_none()
            });
            Some(worst.max(needed?))
        })
    };
    tables.into_iter().filter_map(|table| Some((table.clone(), worst(&table)?))).collect()
}

/// A two-card policy made from the digits of `seed`, with a gap in about `gaps` of 8 views.
fn draft(seed: u64, gaps: u64) -> impl Policy {
    move |view: View| {
        let at = View::all(2).position(|other| other == view)? as u64;
        let random = (seed * 16 + at + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let random = (random ^ random >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32;
        let legal = Moves::legal(view);
        legal.iter().nth((random / 8) as usize % legal.len()).filter(|_| random % 8 >= gaps)
    }
}

fn changes(policy: &dyn Policy, table: &[Move], cards: usize) -> usize {
    let given = View::all(cards).map(|view| policy.decide(view).playable(view));
    given.zip(table).filter(|&(moves, &step)| !moves.is_empty() && !moves.contains(step)).count()
}

#[test]
fn the_best_table_for_one_or_two_cards_is_that_of_brute_force() {
    for cards in [1, 2] {
        let best = found(outcome(cards, None));
        assert!(best.is_optimal);
        assert_eq!(best.report.worst(), winners(cards).iter().map(|winner| winner.1).min());
    }
}

#[test]
fn completions_and_repairs_of_two_cards_are_those_of_brute_force() {
    let winners = winners(2);
    let (mut completed, mut impossible) = (0, 0);
    for seed in 0..40 {
        let partial = draft(seed, 6);
        let kept = winners.iter().filter(|(table, _)| changes(&partial, table, 2) == 0);
        match (kept.map(|winner| winner.1).min(), outcome(2, Some(&partial))) {
            (None, Outcome::NoneExists(_)) => impossible += 1,
            (worst, outcome) => {
                let best = found(outcome);
                assert_eq!((best.report.worst(), best.is_optimal), (worst, true));
                assert_eq!(changes(&partial, &answers(2, &best.rules), 2), 0);
                completed += 1;
            }
        }
        let wrong = draft(seed, 0);
        let repair = found(outcome(2, Some(&wrong)));
        let fewest = winners.iter().map(|(table, _)| changes(&wrong, table, 2)).min();
        assert_eq!(Some(changes(&wrong, &answers(2, &repair.rules), 2)), fewest);
        assert!(repair.is_optimal);
    }
    assert!(completed > 5 && impossible > 5, "{completed} completed, {impossible} impossible");
}

#[test]
fn three_cards_need_8_moves_and_four_need_15() {
    for (cards, moves) in [(3, 8), (4, 15)] {
        let best = found(outcome(cards, None));
        assert_eq!((best.report.worst(), best.is_optimal, best.stop), (Some(moves), true, None));
    }
}

#[test]
fn the_best_known_table_for_five_cards_needs_23_moves() {
    let table = Table::compile(5, &named("best-table-5")).unwrap();
    assert_eq!(
        Explicit::default()
            .verify(&table, &Watch::default(), &|_| ())
            .unwrap()
            .into_report("")
            .worst(),
        Some(23)
    );
}

#[test]
fn the_table_does_not_depend_on_the_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| found(outcome(3, None)))
    });
    assert_eq!(one.rules.source(), three.rules.source());
}

#[test]
fn a_stopped_search_gives_a_proved_table_and_does_not_call_it_optimal() {
    let limits = Limits::default().timeout(Duration::from_millis(50));
    let best = found(search(&request(5, None), &limits).unwrap());
    assert_eq!((best.is_optimal, best.stop), (false, Some(Stop::Timeout)));
    assert!(best.report.is_proved());
    assert!(!best.rules.source().to_lowercase().contains("optimal"));
}

#[test]
fn a_stopped_completion_claims_nothing() {
    let rules = "1 - - : L -> R\n_ 2 - : L -> M".parse::<Rules>().unwrap();
    let cancel = Cancel::new();
    cancel.cancel();
    let outcome = search(&request(4, Some(&rules)), &Limits::default().cancel(cancel));
    assert!(matches!(outcome, Ok(Outcome::Stopped(Stop::Cancelled))), "{outcome:?}");
}

#[test]
fn a_choice_stands_for_any_one_of_its_moves() {
    let rules = "* * * : any".parse::<Rules>().unwrap();
    assert_eq!(found(outcome(3, Some(&rules))).report.worst(), Some(8));
}

#[test]
fn a_repair_does_not_count_illegal_answers_as_changes() {
    let posted = named("auslander-as-posted");
    let repair = found(outcome(3, Some(&posted)));
    let changed = changes(&posted, &answers(3, &repair.rules), 3);
    assert!(repair.is_optimal);
    assert!(repair.rules.source().contains(&format!("changes {changed} views")));
}

#[test]
fn hopeless_requests_are_refused_with_the_reason() {
    let range = Request { cards: 1..=3, ..request(3, None) };
    let mean = Request { objective: Objective::Mean, ..request(3, None) };
    for (request, words) in [(request(7, None), "at most 6"), (range, "one number"), (mean, "mean")]
    {
        let error = search(&request, &Limits::default()).unwrap_err();
        assert!(matches!(&error, SearchError::Refused(why) if why.contains(words)), "{error}");
    }
    assert!(matches!(search(&request(0, None), &Limits::default()), Err(SearchError::Cards(_))));
}
