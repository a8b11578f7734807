//! Sets of moves agree with plain lists. The engines and their oracle both rest on them.

use immobilizer_state::{Move, Moves, Stack, View};

/// Each set of pairs of stacks, a stack onto itself included, in order.
fn lists() -> impl Iterator<Item = Vec<Move>> {
    let pair = |at: usize| Move::new(Stack::ALL[at / 3], Stack::ALL[at % 3]);
    (0..512).map(move |bits| (0..9).filter(|at| bits >> at & 1 == 1).map(pair).collect())
}

#[test]
fn a_set_holds_the_moves_put_in_it() {
    for list in lists() {
        let set: Moves = list.iter().rev().chain(&list).copied().collect();
        assert_eq!(set.iter().take(10).collect::<Vec<_>>(), list);
        assert_eq!((set.len(), set.first()), (list.len(), list.first().copied()));
        assert_eq!((set.is_empty(), set.is_choice()), (list.is_empty(), list.len() > 1));
        assert!(Move::ALL.iter().all(|step| set.contains(*step) == list.contains(step)));
        assert_eq!(Moves::from(set.first()).first(), set.first());
    }
    assert!(Moves::from(Move::ALL).iter().eq(Move::ALL));
}

#[test]
fn a_set_is_playable_only_if_all_its_moves_are_legal() {
    for view in View::all(3) {
        let is_legal = |step: &Move| step.from != step.to && view.top(step.from).is_some();
        assert!(Moves::legal(view).iter().eq(Move::ALL.into_iter().filter(is_legal)));
        for list in lists() {
            let set: Moves = list.iter().copied().collect();
            let expected = if list.iter().all(is_legal) { set } else { Moves::NONE };
            assert_eq!(set.playable(view), expected);
        }
    }
}
