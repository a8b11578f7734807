//! Asks whether some table wins from every state within a number of moves.
//!
//! A variable says that a state wins within k moves. If it does, and its view plays a move, the state
//! after that move wins within k - 1. The count falls at each move, which rules out cycles. Two things
//! keep the formula small:
//!
//! - No state wins in fewer moves than its distance from the goal, so those variables are false.
//! - A state whose view has one allowed move needs no variable. It stands for the next state on its
//!   path that has a choice, and brings that state's deadline forward.

use immobilizer_limits::{Stop, Watch};
use immobilizer_state::{Move, Moves};

use super::{
    formula::{BYTES_PER_VARIABLE, Formula, Reply},
    narrow::Quest,
    space::Space,
    tree::Tree,
};

/// How much more a start weighs, for annealing, than one that needs a move less.
const WEIGHT_PER_MOVE: f64 = 2.5;

/// The least worst case among the tables that keep to `allowed`.
pub(super) struct WorstCase<'a> {
    pub(super) space: &'a Space,
    pub(super) allowed: &'a [Moves],
}

impl Quest for WorstCase<'_> {
    fn task(&self) -> &'static str {
        "shortening the worst case, round"
    }

    fn allowed(&self) -> &[Moves] {
        self.allowed
    }

    fn measure(&self, tree: &Tree) -> usize {
        tree.worst()
    }

    /// The worst case alone is flat: it cannot tell one start at the top from a hundred.
    fn cost(&self, tree: &Tree) -> f64 {
        let weigh = |above: f64, &starts: &u32| above * WEIGHT_PER_MOVE + f64::from(starts);
        tree.histogram().iter().rev().fold(0.0, weigh)
    }

    fn ask(&mut self, moves: usize, conflicts: u64, watch: &Watch) -> Result<Reply, Stop> {
        let WorstCase { space, allowed } = *self;
        let Some(least) = space.distances(allowed) else { return Ok(Reply::No) };
        let forks = forks(space, allowed, &least);
        let mut deadlines = vec![moves; space.states()];
        for (state, &(fork, way)) in forks.iter().enumerate() {
            if least[state] > moves {
                return Ok(Reply::No);
            }
            deadlines[fork] = deadlines[fork].min(moves - way);
        }
        deadlines[space.goal] = 0;

        let has_choice = |&state: &usize| state != space.goal && forks[state].0 == state;
        let open = (0..space.states()).filter(has_choice);
        let variables: usize = open.clone().map(|state| deadlines[state] - least[state] + 1).sum();
        let _memory = watch.reserve(variables as u64 * BYTES_PER_VARIABLE)?;
        let mut formula = Formula::new(allowed, conflicts, watch);
        let mut ladders = vec![vec![]; space.states()];
        for state in open.clone() {
            ladders[state].extend((least[state]..deadlines[state]).map(|_| formula.variable()));
        }
        let truth = formula.truth;
        let wins = |state: usize, within: usize| {
            let (fork, way) = forks[state];
            let rung = within.checked_sub(way + least[fork]);
            rung.map_or(!truth, |rung| ladders[fork].get(rung).copied().unwrap_or(truth))
        };
        for state in open {
            watch.check()?;
            let view = space.view_of[state];
            for within in least[state]..=deadlines[state] {
                formula.require([!wins(state, within - 1), wins(state, within)]);
                for step in allowed[view].iter() {
                    let then = wins(space.after(state, step), within - 1);
                    formula.require([!wins(state, within), !formula.plays(view, step), then]);
                }
            }
        }
        formula.solve()
    }
}

/// For each state, the first on its path that has a choice or is the goal, and the moves up to it.
fn forks(space: &Space, allowed: &[Moves], distances: &[usize]) -> Vec<(usize, usize)> {
    let mut forks: Vec<_> = (0..space.states()).map(|state| (state, 0)).collect();
    let mut nearest_first: Vec<_> = (0..space.states()).collect();
    nearest_first.sort_by_key(|&state| distances[state]);
    for &state in &nearest_first[1..] {
        if let Some(step) = only(allowed[space.view_of[state]]) {
            let (fork, way) = forks[space.after(state, step)];
            forks[state] = (fork, way + 1);
        }
    }
    forks
}

fn only(moves: Moves) -> Option<Move> {
    moves.first().filter(|_| !moves.is_choice())
}
