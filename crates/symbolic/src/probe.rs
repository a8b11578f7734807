//! Plays a few scattered starts, since most wrong policies fail from most of them.
//!
//! A run that repeats a state before it meets the goal refutes the policy. Finding none shows nothing.

use immobilizer_limits::Stop;
use immobilizer_policy::Table;
use immobilizer_state::{Card, CycleFinder, State};

use crate::{cycles::advance, meter::Meter};

/// Smaller decks are settled at once anyway.
const MIN_CARDS: usize = 9;
const MAX_STARTS: usize = 64;
/// The moves for one start and for all together, as multiples of N cubed.
const MOVES_EACH: usize = 8;
const MOVES_IN_ALL: usize = 32;

/// A state on a cycle that misses the goal, if one is soon found. Every view must have a move.
pub(crate) fn circling_state(table: &Table, meter: &Meter) -> Result<Option<State>, Stop> {
    let cards = table.cards();
    if cards < MIN_CARDS {
        return Ok(None);
    }
    let (mut seed, mut moves_left) = (0, MOVES_IN_ALL * cards.pow(3));
    for _ in 0..MAX_STARTS {
        let mut state = deal(cards, &mut seed);
        let mut finder = CycleFinder::new(state.clone());
        for _ in 0..moves_left.min(MOVES_EACH * cards.pow(3)) {
            if state.is_goal() {
                break;
            }
            advance(table, &mut state, meter)?;
            moves_left -= 1;
            if finder.visit(&state).is_some() {
                return Ok(Some(state));
            }
        }
    }
    Ok(None)
}

/// Puts each card in turn in any of the places there are, by Knuth's linear congruential generator.
fn deal(cards: usize, seed: &mut u64) -> State {
    // `None` parts one stack from the next.
    let mut row = vec![None; 2];
    for card in Card::deck(cards) {
        *seed =
            seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        row.insert((*seed >> 33) as usize % (row.len() + 1), Some(card));
    }
    let mut row = row.into_iter();
    let stacks = [(); 3].map(|()| row.by_ref().map_while(|card| card).collect());
    State::new(stacks).expect("each card is dealt once")
}
