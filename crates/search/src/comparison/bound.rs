//! Shows that a policy is worse than a given figure, at a small part of the cost of measuring it.
//!
//! Both tests err one way only: they may miss that a policy is worse, and never claim it wrongly.

use immobilizer_graph::PolicyGraph;
use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::Table;
use immobilizer_state::{Card, PackedState, Stack, State};

use super::{
    Comparison,
    deck::{Deck, Ending},
};

/// A test gives up after this share of the states, when a walk of them all would be as quick.
const PATIENCE: u64 = 16;

/// Whether a start is found that needs more than `worst` moves. One such run is the whole proof.
///
/// From each probe it climbs: it shifts one card, or one boundary between stacks, for as long as
/// that makes the run longer.
pub(super) fn exceeds_worst(deck: &Deck, policy: &Comparison, worst: u64) -> bool {
    let length = |start| match deck.run(policy, start, worst) {
        Ending::Goal(moves) => Some(moves),
        Ending::Cycle | Ending::Open => None,
    };
    let places = deck.index.cards() + 2;
    let climb = |&start: &PackedState| {
        let (mut longest, mut row) = (length(start)?, row_of(start));
        loop {
            let before = longest;
            for (from, to) in (0..places * places).map(|at| (at / places, at % places)) {
                let mut shifted = row.clone();
                let item = shifted.remove(from);
                shifted.insert(to, item);
                let moves = length(state_of(&shifted))?;
                if moves > longest {
                    longest = moves;
                    row.copy_from_slice(&shifted);
                }
            }
            if longest == before {
                return Some(longest);
            }
        }
    };
    let is_worth_climbing = deck.index.cards() > 7;
    deck.probes.iter().any(|&start| length(start).is_none())
        || is_worth_climbing && deck.probes.iter().any(|start| climb(start).is_none())
}

/// The stacks in a row, with `None` between them.
fn row_of(state: PackedState) -> Vec<Option<Card>> {
    let state = state.unpack();
    Stack::ALL.map(|stack| state.stack(stack).map(Some).collect::<Vec<_>>()).join(&None)
}

fn state_of(row: &[Option<Card>]) -> PackedState {
    let mut stacks = row.split(Option::is_none).map(|stack| stack.iter().flatten().copied());
    let stacks = Stack::ALL.map(|_| stacks.next().into_iter().flatten().collect());
    let state = State::new(stacks).expect("a shift keeps every card");
    PackedState::new(&state).expect("a shift adds no card")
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
    for turn in 0..states / PATIENCE {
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
