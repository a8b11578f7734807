//! The stateright peer: fzy as a model in which every state is a start.
//!
//! stateright's `eventually` does not find cycles, so this only visits each state. Its time is a
//! lower bound on what a proof would take.

use stateright::{Checker, Model, Property};

use crate::{
    fzy,
    state::{self, State},
};

struct Game {
    cards: u32,
    goal: State,
}

impl Model for Game {
    type State = State;
    type Action = ();

    fn init_states(&self) -> Vec<State> {
        let mut starts = Vec::with_capacity(state::count(self.cards));
        state::for_each(self.cards, |start| starts.push(start));
        starts
    }

    fn actions(&self, state: &State, actions: &mut Vec<()>) {
        actions.extend((*state != self.goal).then_some(()));
    }

    fn next_state(&self, state: &State, (): ()) -> Option<State> {
        Some(fzy::step(*state))
    }

    /// The checker stops once no property is open, so it needs one that stays open.
    fn properties(&self) -> Vec<Property<Game>> {
        vec![Property::always("keep going", |_, _| true)]
    }
}

/// How many states a depth-first search on two threads visits.
pub fn states_visited(cards: u32) -> usize {
    let game = Game { cards, goal: State::goal(cards) };
    game.checker().threads(2).spawn_dfs().join().unique_state_count()
}
