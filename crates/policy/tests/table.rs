//! What compiling a policy to a table finds out about it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use immobilizer_policy::{Policy, Rules, Table, TableError, catalog};
use immobilizer_state::{Count, Move, Moves, Stack::*, State, View};

/// Whether a policy that picks its move by how often it has been asked is caught.
fn is_caught(cards: usize, pick: fn(usize) -> usize) -> bool {
    let asked = AtomicUsize::new(0);
    let policy = |_: View| Move::ALL[pick(asked.fetch_add(1, Relaxed))];
    matches!(Table::compile(cards, &policy), Err(TableError::HiddenMemory { .. }))
}

#[test]
fn a_counter_is_hidden_memory() {
    for cards in 1..=12 {
        assert!(is_caught(cards, |asked| asked % 3), "{cards} cards");
        assert!(is_caught(cards, |asked| asked % 6), "{cards} cards");
    }
}

#[test]
fn an_alternating_flag_is_hidden_memory() {
    let missed: Vec<_> = (1..=12).filter(|&cards| !is_caught(cards, |asked| asked % 2)).collect();
    assert_eq!(missed, [0; 0]);
}

#[test]
fn a_special_first_move_is_hidden_memory() {
    assert!((1..=12).all(|cards| is_caught(cards, |asked| asked.min(1))));
}

#[test]
fn a_move_onto_the_same_stack_is_an_error() {
    let error = Table::compile(3, &|_: View| Move::new(Middle, Middle));
    assert!(matches!(error, Err(TableError::SameStack { stack: Middle, .. })));
}

#[test]
fn no_cards_or_too_many_is_an_error() {
    for cards in [0, Table::MAX_CARDS + 1, usize::MAX] {
        assert!(matches!(Table::compile(cards, &catalog::fzy()), Err(TableError::Cards(_))));
    }
}

#[test]
fn the_goal_needs_no_move() {
    for cards in 1..=8 {
        let table = Table::compile(cards, &|_: View| Moves::NONE).unwrap();
        assert_eq!(table.no_move_states() + &Count::from(1), Count::states(cards));
    }
}

#[test]
fn a_choice_that_draws_from_an_empty_stack_leaves_its_view_no_move() {
    let rules: Rules = "2 1 * : M -> L | R -> L\n* * * : any".parse().unwrap();
    let table = Table::compile(4, &rules).unwrap();
    assert!(table.has_choices());
    assert_eq!(table.moves(View::from_numbers([2, 1, 0], 4)), Moves::NONE);
    assert_eq!(table.no_move_states(), 6);
    assert_eq!(table.least_no_move_state(), Some("2 | 1 3 4 | -".parse::<State>().unwrap()));
}

#[test]
fn a_complete_policy_has_no_state_without_a_move() {
    let table = Table::compile(9, &catalog::fzy()).unwrap();
    assert!(!table.has_choices());
    assert_eq!(table.no_move_states(), 0);
    assert_eq!(table.least_no_move_state(), None);
}

#[test]
fn a_table_holds_the_policys_playable_moves() {
    let rules: Rules = "a b * if a < b : L -> M | M -> R\n* * _ : R -> L | M -> L".parse().unwrap();
    let table = Table::compile(5, &rules).unwrap();
    assert_eq!(table.cards(), 5);
    for view in View::all(4) {
        assert_eq!(table.moves(view), rules.decide(view).playable(view), "{view}");
    }
}
