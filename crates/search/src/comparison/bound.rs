//! Shows that a policy is worse than a given figure, at a small part of the cost of measuring it.
//!
//! Both tests err one way only: they may miss that a policy is worse, and never claim it wrongly.
//! Each gives up before it has taken as long as the measurement would.

use immobilizer_graph::PolicyGraph;
use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::Table;
use rand::SeedableRng;

use super::{
    Comparison,
    deck::Deck,
    track::{Dice, Track},
};

/// The climbs that look for a long run, and the most tries in each.
const CLIMBS: usize = 16;
const TRIES: u64 = 1000;
/// The states that the engine walks in about the time of one run, and of one step back here.
const STATES_PER_RUN: u64 = 256;
const STATES_PER_STEP: u64 = 16;

/// Whether a start is found that needs more than `worst` moves. One such run is the whole proof.
pub(super) fn exceeds_worst(deck: &Deck, track: &Track, policy: &Comparison, worst: u64) -> bool {
    let tries = TRIES.min(deck.index.states() / STATES_PER_RUN / CLIMBS as u64) as usize;
    let (sheet, dice) = (policy.sheet(), &mut Dice::seed_from_u64(0));
    (0..CLIMBS).any(|_| track.climb(&sheet, track.deal(dice), tries, worst + 1, dice).0 > worst)
}

/// Whether the moves of all starts are shown to sum to more than `total`.
///
/// It walks back from the goal to just beyond the mean that `total` stands for. Each state that it
/// does not meet needs at least that many moves, and a slow policy has few states so near the goal.
pub(super) fn exceeds_total(
    deck: &Deck,
    policy: &Comparison,
    total: u64,
    watch: &Watch,
) -> Result<bool, Stop> {
    let table =
        Table::compile(deck.index.cards(), policy).expect("a comparison policy has a table");
    let graph = PolicyGraph::from_table(&table).expect("the number of cards is checked");
    let states = deck.index.states();
    let horizon = total / states + 2;
    let (mut bound, mut open) = (horizon * states, vec![(graph.goal(), 0)]);
    for turn in 0..states / STATES_PER_STEP {
        let Some((state, depth)) = open.pop() else { return Ok(true) };
        bound -= horizon - depth;
        if bound <= total {
            break;
        }
        if depth + 1 < horizon {
            open.extend(graph.predecessors(state).map(|(_, before)| (before, depth + 1)));
        }
        watch.check_at(turn)?;
    }
    Ok(false)
}
