//! The count of winning tables, against the published figure and against playing every table.

use std::{
    collections::HashMap,
    sync::Arc,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use immobilizer_limits::{Cancel, Limits, Stop};
use immobilizer_policy::Policy;
use immobilizer_search::{SearchError, table_count};
use immobilizer_state::{Move, Moves, Stack, View};
use immobilizer_testkit::{Oracle, named, random_table};

/// Plays every start of every table that `allowed` allows.
fn brute_force(cards: usize, allowed: &dyn Policy) -> u64 {
    let Oracle { states, goal, .. } = Oracle::new(cards, allowed);
    // For each view and each of its moves, the steps that it makes from state to state.
    let steps = |view, step| {
        let shown = (0..states.len()).filter(|&at| at != goal && states[at].view() == view);
        let after = |at: usize| states[at].after(step).unwrap();
        shown.map(|at| (at, states.iter().position(|s| *s == after(at)).unwrap())).collect()
    };
    let views: Vec<Vec<Vec<(usize, usize)>>> = View::all(cards)
        .map(|view| allowed.decide(view).playable(view).iter().map(|m| steps(view, m)).collect())
        .collect();
    let mut next = vec![goal; states.len()];
    let wins = |&table: &usize| {
        views.iter().fold(table, |digits, moves| {
            moves[digits % moves.len()].iter().for_each(|&(from, to)| next[from] = to);
            digits / moves.len()
        });
        (0..next.len()).all(|start| (0..next.len()).fold(start, |at, _| next[at]) == goal)
    };
    (0..views.iter().map(Vec::len).product()).filter(wins).count() as u64
}

fn count_among(cards: usize, allowed: &dyn Policy) -> u64 {
    table_count::count_among(cards, allowed, &Limits::default()).unwrap().to_u64().unwrap()
}

/// Gives every legal move to a seeded choice of `free` views; the others keep the move of `fixed`.
fn freed(fixed: &dyn Policy, free: usize, seed: u64) -> impl Policy + use<> {
    let mut views: Vec<View> = View::all(3).collect();
    let mut table: HashMap<_, _> = views.iter().map(|&view| (view, fixed.decide(view))).collect();
    let mut random = seed;
    for _ in 0..free {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let view = views.swap_remove((random >> 33) as usize % views.len());
        table.insert(view, Moves::legal(view));
    }
    move |view| table[&view]
}

#[test]
fn three_cards_give_the_figure_of_conway_and_heuer_and_progress_reaches_the_end() {
    let percent = Arc::new(AtomicU64::new(0));
    let seen = percent.clone();
    let limits = Limits::default().progress(move |progress| {
        let total = progress.total.unwrap();
        assert!(progress.done <= total);
        seen.fetch_max(progress.done * 100 / total, Relaxed);
    });
    assert_eq!(table_count::count(3, &limits).unwrap(), 14_287_056_546);
    assert!(percent.load(Relaxed) >= 99);
}

#[test]
fn one_and_two_cards_agree_with_brute_force() {
    for cards in 1..=2 {
        let count = table_count::count(cards, &Limits::default()).unwrap();
        assert_eq!(count, brute_force(cards, &Moves::legal), "{cards} cards");
    }
}

#[test]
fn winning_tables_with_some_views_freed_agree_with_brute_force() {
    for (name, base) in ["fzy", "conway", "chiba", "infeld"].into_iter().zip(0..) {
        for seed in (base * 25..).take(25) {
            let allowed = freed(&named(name), 8, seed);
            let expected = brute_force(3, &allowed);
            assert!(expected > 0);
            assert_eq!(count_among(3, &allowed), expected, "{name}, seed {seed}");
        }
    }
}

#[test]
fn random_tables_with_some_views_freed_agree_with_brute_force() {
    for seed in 0..100 {
        let allowed = freed(&random_table(3, seed, 0.0), 7, seed);
        assert_eq!(count_among(3, &allowed), brute_force(3, &allowed), "seed {seed}");
    }
}

#[test]
fn random_choices_for_two_cards_agree_with_brute_force() {
    let mut winners = 0;
    for seed in 0..200 {
        let allowed = random_table(2, seed, 0.9);
        let expected = brute_force(2, &allowed);
        assert_eq!(count_among(2, &allowed), expected, "seed {seed}");
        winners += expected;
    }
    assert!(winners > 0);
}

#[test]
fn the_counts_for_the_moves_of_any_one_view_add_up_to_the_whole() {
    let whole = count_among(2, &Moves::legal);
    for fixed in View::all(2) {
        let with = |step: Move| {
            count_among(2, &|view| if view == fixed { step.into() } else { Moves::legal(view) })
        };
        assert_eq!(Moves::legal(fixed).iter().map(with).sum::<u64>(), whole, "{fixed}");
    }
}

#[test]
fn a_view_with_no_move_leaves_no_table() {
    assert_eq!(count_among(3, &|_| Moves::from(Move::new(Stack::Middle, Stack::Left))), 0);
}

#[test]
fn no_cards_and_too_many_are_refused() {
    let refusal = |cards| table_count::count(cards, &Limits::default()).unwrap_err();
    assert!(matches!(refusal(0), SearchError::Cards(_)));
    for cards in [4, 5, usize::MAX] {
        assert!(refusal(cards).to_string().contains("at most 3 cards"));
    }
}

#[test]
fn each_limit_stops_the_count() {
    let stop = |limits: Limits| table_count::count(3, &limits).unwrap_err();
    let cancel = Cancel::new();
    let limits = Limits::default().cancel(cancel.clone()).progress(move |progress| {
        if progress.done > 0 {
            cancel.cancel();
        }
    });
    assert_eq!(stop(limits), Stop::Cancelled.into());
    assert_eq!(stop(Limits::default().timeout(Duration::from_millis(5))), Stop::Timeout.into());
    let full = stop(Limits::default().memory(100_000));
    assert!(matches!(full, SearchError::Stopped(Stop::Memory { limit: 100_000, .. })));
}
