//! fzy's policy simulated the obvious way: three vectors, and no watch for a cycle.

use immobilizer::{Move, Stack::*, View};
use rand::{SeedableRng, rngs::SmallRng, seq::SliceRandom};

#[inline(always)]
pub fn fzy(view: View) -> Move {
    match view.numbers() {
        [0, 0, _] => Move::new(Right, Left),
        [0, b, c] => Move::new(Middle, if b < c { Left } else { Right }),
        [a, b, 0] => Move::new(Left, if a < b { Right } else { Middle }),
        [a, 0, c] => Move::new(Right, if a < c { Middle } else { Left }),
        [a, b, c] if b > a.max(c) => Move::new(if a > c { Left } else { Right }, Middle),
        [a, _, c] => Move::new(Middle, if a < c { Left } else { Right }),
    }
}

/// Plays random starts to the goal, and returns the moves made.
pub fn play(cards: usize, runs: u64) -> u64 {
    let (mut dice, mut moves) = (SmallRng::seed_from_u64(0), 0);
    for _ in 0..runs {
        let mut row: Vec<u16> = (1..=cards as u16).chain([0, 0]).collect();
        row.shuffle(&mut dice);
        let mut parts = row.split(|&card| card == 0);
        let mut stacks = [(); 3].map(|()| parts.next().unwrap().to_vec());
        while stacks[0].len() < cards || !stacks[0].is_sorted_by(|under, over| under > over) {
            let tops = stacks.each_ref().map(|stack| stack.last().copied().unwrap_or(0));
            let step = fzy(View::from_numbers(tops, cards));
            let card = stacks[step.from as usize].pop().unwrap();
            stacks[step.to as usize].push(card);
            moves += 1;
        }
    }
    moves
}
