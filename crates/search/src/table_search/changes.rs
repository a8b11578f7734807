//! Asks whether some winning table differs from given rules in at most a number of views.
//!
//! No worst case bounds such a table, so cycles are ruled out as they turn up. The solver proposes a
//! table; each of its cycles adds a clause that one of the views on it must play otherwise. Every
//! winning table obeys those clauses, so when they cannot be met there is none.

use immobilizer_limits::{Stop, Watch};
use immobilizer_state::{Move, Moves};

use super::{
    formula::{Formula, Reply},
    narrow::Quest,
    space::Space,
    tree::Tree,
};

/// How much more a table costs, for annealing, than one with a change less.
const COST_PER_CHANGE: f64 = 1.2;
/// How many conflicts here cost as much as one in the far larger formula for a worst case.
const CHEAPER: u64 = 4;

/// The fewest views in which a winning table must leave the moves in `wanted`.
pub(super) struct Changes<'a> {
    space: &'a Space,
    wanted: Vec<Moves>,
    legal: Vec<Moves>,
    /// The sets of answers that are known to close a cycle.
    cycles: Vec<Vec<(usize, Move)>>,
}

impl<'a> Changes<'a> {
    pub(super) fn new(space: &'a Space, wanted: &[Moves]) -> Changes<'a> {
        Changes { space, wanted: wanted.into(), legal: space.legal(), cycles: vec![] }
    }

    /// The views that `table` changes.
    pub(super) fn of(&self, table: &[Move]) -> impl Iterator<Item = usize> {
        (0..table.len()).filter(|&view| !self.wanted[view].contains(table[view]))
    }

    /// Gives `formula` all at once what is known of winning tables with at most `changes`.
    pub(super) fn state(&self, formula: &mut Formula, changes: usize) {
        self.limit(formula, changes);
        formula.comment("A table that breaks a clause below leaves some state no way to the goal.");
        rule_out(formula, &self.cycles);
        if self.space.distances(&self.wanted).is_none() {
            let mut others = vec![];
            for (view, legal) in self.legal.iter().enumerate() {
                let unwanted = legal.iter().filter(|&step| !self.wanted[view].contains(step));
                others.extend(unwanted.map(|step| formula.plays(view, step)));
            }
            formula.require(others);
        }
    }

    fn limit(&self, formula: &mut Formula, changes: usize) {
        formula.comment("Each view plays a move that the given rules allow, or counts as changed.");
        let mut changed = vec![];
        for (view, wanted) in self.wanted.iter().enumerate() {
            let is_changed = formula.variable();
            let kept: Vec<_> = wanted.iter().map(|step| formula.plays(view, step)).collect();
            formula.require(kept.into_iter().chain([is_changed]));
            changed.push(is_changed);
        }
        formula.comment(format_args!("A sequential counter holds the changed views to {changes}."));
        formula.at_most(changes, &changed);
    }
}

fn rule_out(formula: &mut Formula, cycles: &[Vec<(usize, Move)>]) {
    for cycle in cycles {
        let otherwise = cycle.iter().map(|&(view, step)| !formula.plays(view, step));
        formula.require(otherwise.collect::<Vec<_>>());
    }
}

impl Quest for Changes<'_> {
    fn task(&self) -> &'static str {
        "keeping to the given rules, round"
    }

    fn allowed(&self) -> &[Moves] {
        &self.legal
    }

    fn measure(&self, tree: &Tree) -> usize {
        self.of(tree.table()).count()
    }

    fn cost(&self, tree: &Tree) -> f64 {
        self.of(tree.table()).fold(1.0, |cost, _| cost * COST_PER_CHANGE)
    }

    fn ask(&mut self, changes: usize, conflicts: u64, watch: &Watch) -> Result<Reply, Stop> {
        if changes == 0 && self.space.distances(&self.wanted).is_none() {
            return Ok(Reply::No);
        }
        let mut formula = Formula::new(&self.legal, conflicts * CHEAPER, watch);
        self.limit(&mut formula, changes);
        let mut ruled_out = 0;
        loop {
            rule_out(&mut formula, &self.cycles[ruled_out..]);
            ruled_out = self.cycles.len();
            let table = match formula.solve()? {
                Reply::Yes(table) => table,
                other => return Ok(other),
            };
            let answers = |views: Vec<usize>| views.into_iter().map(|v| (v, table[v])).collect();
            self.cycles.extend(self.space.cycles(&table).into_iter().map(answers));
            if self.cycles.len() == ruled_out {
                return Ok(Reply::Yes(table));
            }
        }
    }
}
