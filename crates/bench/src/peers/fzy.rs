//! fzy's policy, compiled in, so that the peers pay nothing to interpret it.

use crate::state::{LEFT, MIDDLE, RIGHT, State};

/// The state that fzy moves to.
pub fn step(state: State) -> State {
    let (from, to) = match state.view() {
        [0, 0, _] => (RIGHT, LEFT),
        [0, b, c] => (MIDDLE, if b < c { LEFT } else { RIGHT }),
        [a, b, 0] => (LEFT, if a < b { RIGHT } else { MIDDLE }),
        [a, 0, c] => (RIGHT, if a < c { MIDDLE } else { LEFT }),
        [a, b, c] if b > a.max(c) => (if a > c { LEFT } else { RIGHT }, MIDDLE),
        [a, _, c] => (MIDDLE, if a < c { LEFT } else { RIGHT }),
    };
    state.after(from, to)
}

/// The most moves that fzy needs, by a formula that fits 3 to 14 cards.
pub fn worst_case(cards: u32) -> u32 {
    2 * cards * cards - 4 * cards + 8 + u32::from(cards.is_multiple_of(2))
}
