//! Looks for an "orderliness value" for fzy's policy: a natural one fails, and two others pass.
//!
//! Run it with `cargo run --release --example orderliness`.

use immobilizer::{Error, LemmaReport, Stack, Stack::*, State, Verifier, catalog, check_measure};

/// Pairs of cards that are in the wrong order, reading left, middle, right.
fn inversions(state: &State) -> usize {
    let cards = Stack::ALL.into_iter().flat_map(|stack| state.stack(stack));
    let later_and_less = |(at, card)| cards.clone().skip(at).filter(|&other| other < card).count();
    cards.clone().enumerate().map(later_and_less).sum()
}

/// For each card of a stack but the last, whether it lies on a greater one.
fn rises(state: &State, stack: Stack) -> impl Iterator<Item = bool> {
    state.stack(stack).zip(state.stack(stack).skip(1)).map(|(card, under)| card < under)
}

/// The cards on the left that are not in its rising run from the top.
fn unsorted(state: &State) -> usize {
    rises(state, Left).skip_while(|&rises| rises).count()
}

fn all_left(state: &State) -> bool {
    state.stack(Left).len() == state.cards()
}

/// The value of `docs/fzy.md`, which falls with every single move: disorder, then head.
fn disorder_and_head(state: &State) -> Option<(usize, usize)> {
    let tops = state.view().numbers();
    let shape = tops.map(|top| tops.iter().filter(|&&other| 0 < other && other <= top).count());
    let [l, m, r] = Stack::ALL.map(|stack| rises(state, stack).next());
    let (up, down) = (Some(true), Some(false));
    let (bonuses, [lift_m, lift_r, offset]) = match shape {
        [1, 0, 0] => ([0, 0, 3, 0, 0, 0], [0, 2, 2]),
        [0, 1, 0] => ([7, 0, 0, 0, 0, 0], [0, 1, 1]),
        [0, 0, 1] => ([2, 0, 0, 0, 0, 4], [0, 1, 0]),
        [1, 2, 0] => ([3, 0, 0, 0, 5, 0], [0, 2, 4]),
        [2, 1, 0] => ([0, 7, 8, 5, 0, 0], [0, 2, 3]),
        [1, 0, 2] => ([3, 0, 0, 0, 0, 0], [3, 4, 3]),
        [2, 0, 1] => ([0, 0, 8, 0, 0, 4], [2, 3, 3]),
        [0, 1, 2] => ([7, 0, 0, 3, 0, 0], [0, 1, 0]),
        [0, 2, 1] => ([3, 0, 0, 0, 5, 7], [0, 0, 0]),
        [1, 2, 3] => ([3, 0, 0, 4, 9, 0], [3, 4, if m == down { 0 } else { 4 }]),
        [1, 3, 2] if r == up => ([3, 0, 0, 0, 5, 4], [3, 4, if m == down { 1 } else { 4 }]),
        [1, 3, 2] => ([3, 0, 0, 0, 5, 4], [0, 2, 4]),
        [2, 1, 3] => ([4, 0, 8, 3, 0, 0], [3, 4, if m == up { 3 } else { 0 }]),
        [2, 3, 1] if l == down => ([3, 0, 0, 0, 5, 7], if r == up { [0, 1, 1] } else { [0, 2, 3] }),
        [2, 3, 1] => ([3, 0, 0, 0, 5, 7], [0, 0, 2]),
        [3, 1, 2] => ([7, 0, 8, 3, 0, 0], [1, 0, if r == down { 7 } else { 3 }]),
        _ => ([3, 0, 8, 0, 5, 7], [0, 0, 2]),
    };
    let earned = [true, unsorted(state) == 0, l == down, m == up, m == down, r == up];
    let bonus = bonuses.into_iter().zip(earned).map(|(bonus, earned)| bonus * usize::from(earned));
    let (mut disorder, mut head) = (bonus.sum(), offset);
    for stack in Stack::ALL {
        let ways: Vec<bool> = rises(state, stack).collect();
        for card in 0..state.stack(stack).len() {
            let (turn, height) = match ways[card..] {
                [true, false, ..] => ([8, 5, 0], [2, 1, 5]),
                [false, true, ..] => ([0, 3, 7], [3, 7, 0]),
                [true, ..] => ([0; 3], [2, 1 + lift_m, 1 + lift_r]),
                [false, ..] => ([0; 3], [3, 1 + lift_m, lift_r]),
                [] => ([0; 3], [0, lift_m, lift_r]),
            };
            (disorder, head) = (disorder + turn[stack as usize], head + height[stack as usize]);
        }
    }
    // `None` is the least value, which the goal must have.
    (!state.is_goal()).then_some((disorder, head))
}

fn reports(cards: usize) -> Result<[LemmaReport; 3], Error> {
    let fzy = catalog::fzy();
    Ok([
        check_measure(cards, &fzy, inversions)?,
        Verifier::new().check_rounds(cards, &fzy, all_left, unsorted)?,
        check_measure(cards, &fzy, disorder_and_head)?,
    ])
}

fn main() -> Result<(), Error> {
    reports(9)?.iter().for_each(|report| println!("{report}"));
    Ok(())
}

#[test]
fn the_natural_measure_fails_and_the_others_hold() {
    for cards in 2..=8 {
        assert_eq!(reports(cards).unwrap().map(|report| report.holds()), [false, true, true]);
    }
}
