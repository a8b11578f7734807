//! A rule file as a table by view, so that a peer pays one look-up a state to follow it.

use std::path::Path;

use immobilizer_policy::{Rules, Table};
use immobilizer_state::{Moves, View};

use crate::state::State;

/// The moves that a policy allows in each view.
pub struct MoveTable {
    moves: Box<[[[Moves; 16]; 16]; 16]>,
    edges: usize,
}

impl MoveTable {
    /// Reads a rule file and asks it about every view.
    pub fn read(path: &Path, cards: u32) -> anyhow::Result<MoveTable> {
        let cards = cards as usize;
        let compiled = Table::compile(cards, &Rules::from_path(path)?)?;
        let mut table = MoveTable { moves: Box::new([[[Moves::NONE; 16]; 16]; 16]), edges: 0 };
        for view in View::all(cards) {
            let tops = view.numbers().map(usize::from);
            let shown = tops.iter().filter(|&&top| top != 0).count();
            let states: usize = (shown..cards).product();
            table.moves[tops[0]][tops[1]][tops[2]] = compiled.moves(view);
            table.edges += states * compiled.moves(view).len();
        }
        Ok(table)
    }

    /// The number of allowed moves over all states, the goal included.
    pub fn edges(&self) -> usize {
        self.edges
    }

    /// The states that the allowed moves lead to.
    pub fn successors(&self, state: State) -> impl Iterator<Item = State> + use<> {
        let [left, middle, right] = state.view();
        let moves = self.moves[left][middle][right];
        moves.iter().map(move |step| state.after(step.from as usize, step.to as usize))
    }
}
