//! Tests an "orderliness value", and the lemmas on the way to one.

use immobilizer_analysis::lemma::{Invariant, Lemma, Measure, Rounds, least_violation};
use immobilizer_graph::PolicyGraph;
use immobilizer_policy::{Policy, Table};
use immobilizer_report::{Claim, FORMAT, Fault, LemmaReport, PolicyInfo};
use immobilizer_state::{Count, DenseIndex, State};

use crate::{Error, Verifier};

/// Checks that each state but the goal has a move, and that each move strictly lowers `measure`.
///
/// If so, the policy wins for this many cards. If not, the report has the least state where it fails.
/// It takes up to 15 cards, in constant memory.
///
/// ```
/// use immobilizer::{Stack, catalog, check_measure};
///
/// let off_the_left = |state: &immobilizer::State| state.cards() - state.stack(Stack::Left).len();
/// let report = check_measure(3, &catalog::fzy(), off_the_left)?;
/// assert_eq!(
///     report.to_string(),
///     "The measure fails for fzy with 3 cards: it does not fall from - | 1 2 3 | - to - | 2 3 | 1."
/// );
/// # Ok::<(), immobilizer::Error>(())
/// ```
pub fn check_measure<P: Policy + ?Sized, V: Ord>(
    cards: usize,
    policy: &P,
    measure: impl Fn(&State) -> V + Sync,
) -> Result<LemmaReport, Error> {
    Verifier::new().check_measure(cards, policy, measure)
}

impl Verifier {
    /// [`check_measure`] with this verifier's threads and limits.
    pub fn check_measure<P: Policy + ?Sized, V: Ord>(
        &self,
        cards: usize,
        policy: &P,
        measure: impl Fn(&State) -> V + Sync,
    ) -> Result<LemmaReport, Error> {
        self.check_lemma(cards, policy, Measure(measure))
    }

    /// Checks that play from each state comes to a mark or the goal, and that `measure` falls from
    /// each mark to the next. If so, the policy wins. It must have no choices.
    pub fn check_rounds<P: Policy + ?Sized, V: Ord>(
        &self,
        cards: usize,
        policy: &P,
        is_mark: impl Fn(&State) -> bool + Sync,
        measure: impl Fn(&State) -> V + Sync,
    ) -> Result<LemmaReport, Error> {
        self.check_lemma(cards, policy, Rounds { is_mark, measure })
    }

    /// Checks that `predicate`, once true, stays true after every move.
    pub fn check_invariant<P: Policy + ?Sized>(
        &self,
        cards: usize,
        policy: &P,
        predicate: impl Fn(&State) -> bool + Sync,
    ) -> Result<LemmaReport, Error> {
        self.check_lemma(cards, policy, Invariant(predicate))
    }

    fn check_lemma<P: Policy + ?Sized, L: Lemma>(
        &self,
        cards: usize,
        policy: &P,
        lemma: L,
    ) -> Result<LemmaReport, Error> {
        DenseIndex::new(cards)?;
        let (watch, table) = (self.limits.start(), Table::compile(cards, policy)?);
        if L::CLAIM == Claim::Rounds && table.has_choices() {
            return Err(Error::RoundsWithChoices);
        }
        let graph = PolicyGraph::from_table(&table)?;
        let (state, violation) =
            self.threads.run(|| least_violation(&graph, &lemma, &watch))??.unzip();
        let ask = |state: &State| policy.decide(state.view()).playable(state.view());
        if let Some(mut state) = state
            && lemma.violation(&mut state, ask, &watch)? != violation
        {
            return Err(Fault::Inconsistent("its violation does not happen again").into());
        }
        let (policy, states) = (PolicyInfo::from(policy.name()), Count::states(cards));
        Ok(LemmaReport { format: FORMAT, cards, policy, claim: L::CLAIM, states, violation })
    }
}
