//! Improves a winning table by simulated annealing, without ever leaving the winning tables.
//!
//! Nearly every change to one view closes a cycle. So a step is a chain of changes: while there is a
//! cycle, one of the views on it changes too. The step is kept if the cost rises by no more than a
//! random share of a slack that shrinks as the run goes on.
//!
//! Only the four basic operations touch a float, so a seed gives the same table on every machine.

use immobilizer_limits::Watch;
use immobilizer_state::Move;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    narrow::Quest,
    space::{Answers, Space},
    tree::Tree,
};

/// The most views that one step changes.
const CHAIN: usize = 8;
/// A play that passes the worst case by more than this is treated as a cycle.
const DETOUR: usize = 3;
/// The slack at the start, as a share of the cost.
const HOT: f64 = 0.6;
/// A run has this many stages, and the slack shrinks by `COOLING` after each.
const STAGES: u64 = 64;
const COOLING: f64 = 0.955;

/// The best table that `steps` steps from `start` meet, with its measure. A limit ends the run early.
pub(super) fn anneal(
    space: &Space,
    quest: &impl Quest,
    start: Answers,
    (seed, steps): (u64, u64),
    watch: &Watch,
) -> (usize, Answers) {
    let mut walk = Walk {
        space,
        options: quest.allowed().iter().map(|moves| moves.iter().collect()).collect(),
        tree: Tree::new(space, start.clone()),
        random: Xoshiro256PlusPlus::seed_from_u64(seed),
    };
    let free: Vec<_> = (0..start.len()).filter(|&view| walk.options[view].len() > 1).collect();
    let mut cost = quest.cost(&walk.tree);
    let (mut record, mut best) = ((quest.measure(&walk.tree), cost), start);
    let mut slack = HOT;
    'run: for _ in 0..STAGES {
        for step in 0..steps / STAGES {
            let Some(&first) = free.choose(&mut walk.random) else { break 'run };
            if step % 1024 == 0 && watch.advance(0).is_err() {
                break 'run;
            }
            let new_cost = walk.step(first).then(|| quest.cost(&walk.tree));
            let bearable = cost * (1.0 + slack * walk.random.random::<f64>());
            let Some(new_cost) = new_cost.filter(|&new_cost| new_cost <= bearable) else {
                walk.tree.undo();
                continue;
            };
            walk.tree.keep();
            cost = new_cost;
            let score = (quest.measure(&walk.tree), cost);
            if score < record {
                (record, best) = (score, walk.tree.table().to_vec());
            }
        }
        slack *= COOLING;
    }
    (record.0, best)
}

struct Walk<'a> {
    space: &'a Space,
    /// The allowed moves of each view.
    options: Vec<Vec<Move>>,
    tree: Tree<'a>,
    random: Xoshiro256PlusPlus,
}

impl Walk<'_> {
    /// Changes `view`, and more views as cycles call for. Returns whether the table wins again.
    fn step(&mut self, mut view: usize) -> bool {
        let longest = self.tree.worst() + DETOUR;
        for _ in 0..CHAIN {
            // The last move stands in for the present one, so all the others are equally likely.
            let (last, others) = self.options[view].split_last().expect("the view has a choice");
            let step = others.choose(&mut self.random).expect("the view has a choice");
            self.tree.edit(view, if *step == self.tree.table()[view] { *last } else { *step });
            if self.tree.settle(longest) {
                return true;
            }
            let draws = std::iter::repeat_with(|| self.tree.path().choose(&mut self.random));
            let mut views = draws.take(CHAIN).flatten().map(|&state| self.space.view_of[state]);
            match views.find(|&view| self.options[view].len() > 1 && !self.tree.is_edited(view)) {
                Some(next) => view = next,
                None => break,
            }
        }
        false
    }
}
