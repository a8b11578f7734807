//! Asks a policy for its moves, by another way than the engines do.
//!
//! The engines get a rule file's moves from an index and a look-up table. If the replay did too, one
//! fault in those would fool them all. So it tries the rules one by one, and remembers the answer to
//! each view, since a file can be long.

use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::{Policy, Sealed, ask};
use immobilizer_state::{Moves, View};
use rustc_hash::FxHashMap;

/// The most views remembered, which is about 2 MiB and every view of 57 cards.
const REMEMBERED: usize = 200_000;
/// The most rules that may be tried between two looks at the limits, unless one file has more.
const RULES_PER_CHECK: usize = 1 << 20;

/// The answers of one policy, for one number of cards.
pub(super) struct Answers<'a, P: ?Sized> {
    policy: &'a P,
    watch: &'a Watch,
    known: FxHashMap<[u16; 3], Moves>,
    tried: usize,
}

impl<'a, P: Policy + ?Sized> Answers<'a, P> {
    pub(super) fn new(policy: &'a P, watch: &'a Watch) -> Self {
        Answers { policy, watch, known: FxHashMap::default(), tried: 0 }
    }

    /// The moves that can be played in `view`.
    pub(super) fn allowed(&mut self, view: View) -> Result<Moves, Stop> {
        let Some(rules) = self.policy.as_rules(Sealed) else {
            return Ok(ask(self.policy, view).playable(view));
        };
        if let Some(&moves) = self.known.get(&view.numbers()) {
            return Ok(moves);
        }
        self.tried += rules.lines().len();
        if self.tried > RULES_PER_CHECK {
            self.tried = 0;
            self.watch.check()?;
        }
        if self.known.len() == REMEMBERED {
            self.known.clear();
        }
        let moves = rules.decide_plainly(view).playable(view);
        self.known.insert(view.numbers(), moves);
        Ok(moves)
    }
}

#[cfg(test)]
mod tests {
    use immobilizer_limits::{Cancel, Limits};
    use immobilizer_policy::{Rules, catalog};
    use immobilizer_state::State;

    use super::*;
    use crate::{Finding, Method, Outcome, check, cycle_example};

    #[test]
    fn a_replay_uses_neither_the_shortcut_nor_the_index() {
        let source = "a - - if a % 2 == 0 : L -> M\n* _ - : M -> L";
        let rules: Rules = source.parse().unwrap();
        let start: State = "2 1 | - | -".parse().unwrap();
        let cycle = {
            cov_mark::check!(shortcut_is_asked);
            cov_mark::check!(index_is_asked);
            cycle_example(start, 2, |state| rules.decide(state.view()).first())
        };
        let finding = Some(Finding::Refuted(cycle));
        let report = Outcome { finding, ..Outcome::new(2, Method::Symbolic) }.into_report("");
        let (boxed, borrowed): (Box<dyn Policy>, &dyn Policy) = (Box::new(rules.clone()), &rules);

        cov_mark::check_count!(shortcut_is_asked, 0);
        cov_mark::check_count!(index_is_asked, 0);
        for checked in [check(&report, &rules), check(&report, &boxed), check(&report, &borrowed)] {
            assert!(checked.unwrap().is_confirmed());
        }
    }

    #[test]
    fn answers_stay_right_when_there_are_too_many_to_remember() {
        let (rules, watch) = (catalog::get("wide").unwrap(), Watch::default());
        let mut answers = Answers::new(&rules, &watch);
        assert!(View::all(64).count() > REMEMBERED);
        for view in View::all(64).chain(View::all(64).rev()) {
            assert_eq!(answers.allowed(view), Ok(rules.decide(view).playable(view)));
        }
        assert!(answers.known.len() <= REMEMBERED);
    }

    #[test]
    fn a_long_file_does_not_keep_a_replay_from_its_limits() {
        let rules: Rules = "1 2 3 : L -> M\n".repeat(5000).parse().unwrap();
        let cancel = Cancel::new();
        cancel.cancel();
        let watch = Limits::default().cancel(cancel).start();
        let mut answers = Answers::new(&rules, &watch);
        let asked = View::all(7).try_for_each(|view| answers.allowed(view).map(drop));
        assert_eq!(asked, Err(Stop::Cancelled));
    }
}
