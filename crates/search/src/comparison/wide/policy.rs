//! A comparison policy with a few exceptions.

use std::fmt;

use immobilizer_policy::Policy;
use immobilizer_state::{Move, Moves, View};
use rand::{Rng, seq::IndexedRandom};

use crate::comparison::{
    Comparison,
    clue::{CLUE_SETS, Clue, kind},
    shape::Shape,
    track::{Dice, Sheet},
};

/// A move for those views of a shape in which some clues hold, or do not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exception {
    shape: Shape,
    tests: [Option<(Clue, bool)>; 2],
    step: Move,
}

/// As a rule.
impl fmt::Display for Exception {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tests = self.tests.iter().flatten().map(|&(clue, holds)| clue.guard(self.shape, holds));
        let link = if self.shape.visible() > 1 { "and" } else { "if" };
        let guard = tests.collect::<Vec<_>>().join(" and ");
        write!(f, "{} {link} {guard} : {}", self.shape, self.step)
    }
}

/// The first exception that applies decides, and otherwise the base.
#[derive(Clone, Debug)]
pub(super) struct Wide {
    pub(super) base: Comparison,
    pub(super) exceptions: Vec<Exception>,
}

impl Wide {
    pub(super) fn sheet(&self) -> Sheet {
        let mut sheet = self.base.sheet();
        for Exception { shape, tests, step } in self.exceptions.iter().rev() {
            let kinds = sheet.iter_mut().enumerate().skip(shape.index() * CLUE_SETS);
            for (kind, entry) in kinds.take(CLUE_SETS) {
                if tests.iter().flatten().all(|&(clue, holds)| clue.holds(kind) == holds) {
                    *entry = *step;
                }
            }
        }
        sheet
    }

    /// Drops an exception, adds one, or changes a move of the base.
    pub(super) fn mutate(&mut self, dice: &mut Dice) {
        if !self.exceptions.is_empty() && dice.random_ratio(1, 4) {
            self.exceptions.remove(dice.random_range(0..self.exceptions.len()));
            return;
        }
        let shape = *Shape::all().choose(dice).expect("there are shapes");
        let legal = shape.legal();
        let step = legal.iter().nth(dice.random_range(0..legal.len())).expect("the move is legal");
        let mut clues = Clue::of(shape).choose_multiple(dice, 2);
        let [first, second] = [(); 2].map(|()| clues.next().map(|&clue| (clue, dice.random())));
        match dice.random_range(0..6) {
            0 => self.base.0[shape.index()] = step,
            1 => self.exceptions.insert(0, Exception { shape, tests: [first, second], step }),
            _ => self.exceptions.insert(0, Exception { shape, tests: [first, None], step }),
        }
    }
}

impl Policy for Wide {
    fn decide(&self, view: View) -> Moves {
        self.sheet()[kind(view)].into()
    }
}

#[cfg(test)]
mod tests {
    use immobilizer_policy::{Rules, Table};
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn exceptions_mean_the_same_when_written_as_rules() {
        let base = Comparison(Shape::all().map(|shape| shape.legal().first().unwrap()));
        let (mut wide, mut dice) = (Wide { base, exceptions: vec![] }, Dice::seed_from_u64(0));
        for _ in 0..100 {
            wide.mutate(&mut dice);
            let usual = Shape::all().map(|shape| format!("{shape} : {}", wide.base.step(shape)));
            let lines: Vec<_> =
                wide.exceptions.iter().map(Exception::to_string).chain(usual).collect();
            let rules: Rules = lines.join("\n").parse().unwrap();
            assert_eq!(Table::compile(6, &rules), Table::compile(6, &wide));
        }
    }
}
