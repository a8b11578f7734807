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
    let turns = |stack, peak, valley| -> usize {
        let pairs = rises(state, stack).zip(rises(state, stack).skip(1));
        pairs
            .map(|pair| {
                usize::from(pair == (true, false)) * peak
                    + usize::from(pair == (false, true)) * valley
            })
            .sum()
    };
    let tops = state.view().numbers();
    let shape = tops.map(|top| tops.iter().filter(|&&other| 0 < other && other <= top).count());
    let [l, m, r] = Stack::ALL.map(|stack| rises(state, stack).next());
    let (up, down) = (Some(true), Some(false));
    let (rml, lmr, lrm) = ([Right, Middle], [Left, Middle], [Left, Right]);
    let (bonuses, flow) = match shape {
        [1, 0, 0] => ([0, 0, 0, 4, 0, 0, 0], lmr),
        [0, 1, 0] => ([7, 0, 0, 0, 0, 0, 0], lmr),
        [0, 0, 1] => ([1, 0, 0, 0, 0, 0, 3], rml),
        [1, 2, 0] => ([3, 0, 2, 0, 0, 5, 0], lrm),
        [2, 1, 0] => ([0, 7, 0, 9, 6, 0, 0], lmr),
        [1, 0, 2] => ([4, 0, 2, 0, 0, 0, 0], rml),
        [2, 0, 1] => ([1, 0, 0, 9, 0, 0, 5], rml),
        [0, 1, 2] => ([6, 0, 0, 0, 4, 0, 0], rml),
        [0, 2, 1] => ([2, 0, 0, 0, 0, 5, 8], lmr),
        [1, 2, 3] => ([4, 0, 2, 0, 6, 11, 0], rml),
        [1, 3, 2] => ([3, 0, 2, 0, 0, 5, 7], if r == up { rml } else { lrm }),
        [2, 1, 3] => ([6, 0, 0, 9, 6, 0, 0], rml),
        [2, 3, 1] => ([3, 0, 1, 0, 0, 5, 8], if l == up { lmr } else { lrm }),
        [3, 1, 2] => ([9, 0, 0, 7, 3, 0, 0], lmr),
        _ => ([4, 0, 0, 7, 0, 5, 8], lmr),
    };
    let earned = [true, unsorted(state) == 0, l == up, l == down, m == up, m == down, r == up];
    let bonus: usize =
        bonuses.into_iter().zip(earned).map(|(bonus, earned)| bonus * usize::from(earned)).sum();
    let disorder = turns(Left, 9, 2) + turns(Middle, 5, 6) + turns(Right, 0, 8) + bonus;
    let head = 2 * state.stack(flow[0]).len() + state.stack(flow[1]).len();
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
