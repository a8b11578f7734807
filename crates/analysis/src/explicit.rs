//! The explicit engine's interface: it hands a policy to the analysis that suits its choices.

use immobilizer_graph::PolicyGraph;
use immobilizer_limits::Watch;
use immobilizer_policy::Table;
use immobilizer_report::{
    Choices, Counterexample, Finding, Method, Outcome, VerdictListener, Wanted, histogram_figures,
    no_move_example,
};
use immobilizer_state::{CardsError, Count, PackedState, check_cards};

use crate::{
    Kernel,
    choices::{every, random},
    one_move,
    site::Site,
};

/// The most cards the explicit engine takes.
pub const MAX_CARDS: usize = PackedState::MAX_CARDS;
/// The most cards for which a refutation counts the cycles, which takes a bit for every state.
pub const MAX_CENSUS_CARDS: usize = 11;

/// The explicit engine's options. It runs on the current rayon pool.
#[derive(Clone, Copy, Debug, Default)]
pub struct Explicit {
    /// The variant of the vector code.
    pub kernel: Kernel,
    /// How to read a policy's choices.
    pub choices: Choices,
    /// The figures to look for.
    pub wanted: Wanted,
}

impl Explicit {
    /// Proves or refutes the policy in `table`.
    pub fn verify(
        &self,
        table: &Table,
        watch: &Watch,
        listener: VerdictListener,
    ) -> Result<Outcome, CardsError> {
        check_cards(table.cards(), MAX_CARDS, "the explicit engine")?;
        let graph = PolicyGraph::from_table(table)?;
        let site = Site { kernel: self.kernel, ..Site::new(&graph, watch) };
        let choices = table.has_choices().then_some(self.choices);
        let outcome = Outcome { choices, ..Outcome::new(table.cards(), Method::Explicit) };
        let no_move = table.least_no_move_state().map(no_move_example);
        let mut record = Record { outcome, wanted: self.wanted, listener, has_gaps: false };
        if let Some(example) = no_move {
            record.refute(example);
            record.has_gaps = true;
        }
        if !record.is_done() {
            let ending = match choices {
                None => one_move::verify(site, &mut record),
                Some(Choices::Every) => every::verify(site, &mut record),
                Some(Choices::Random) => random::verify(site, &mut record),
            };
            record.outcome.stop = ending.err();
        }
        let figures = &mut record.outcome.figures;
        figures.no_move = figures.stuck.is_some().then(|| table.no_move_states());
        Ok(record.outcome)
    }

    /// Whether so few states lead to the goal that walking them takes a millisecond or so.
    pub fn has_few_winners(table: &Table) -> Result<bool, CardsError> {
        const FEW: usize = 50_000;
        let graph = PolicyGraph::from_table(table)?;
        let mut open = vec![graph.goal()];
        let mut winners = std::iter::from_fn(|| {
            let state = open.pop()?;
            open.extend(graph.predecessors(state).map(|(_, before)| before));
            Some(state)
        });
        Ok(winners.nth(FEW).is_none())
    }
}

/// Where an analysis writes what it finds.
pub(crate) struct Record<'a> {
    pub(crate) outcome: Outcome,
    pub(crate) wanted: Wanted,
    listener: VerdictListener<'a>,
    /// Whether the witness is a state with no move, which is preferred to every other.
    pub(crate) has_gaps: bool,
}

impl Record<'_> {
    pub(crate) fn is_decided(&self) -> bool {
        self.outcome.finding.is_some()
    }

    /// Whether all that is wanted is a verdict, and there is one.
    pub(crate) fn is_done(&self) -> bool {
        self.is_decided() && !self.wanted.figures
    }

    /// Records a refutation, or a better witness of it.
    pub(crate) fn refute(&mut self, example: Counterexample) {
        if !self.has_gaps {
            self.outcome.sought = "the counts of stuck starts and of what traps them";
            self.outcome.settle(Finding::Refuted(example), self.listener);
        }
    }

    pub(crate) fn prove(&mut self) {
        assert!(!self.is_decided(), "a policy with a counterexample cannot win from every start");
        self.outcome.settle(Finding::Proved, self.listener);
    }

    /// Records a proof, in which `histogram` counts the starts that need each number of moves.
    pub(crate) fn prove_with(&mut self, histogram: &[u64], worst_start: PackedState) {
        self.prove();
        if self.wanted.figures {
            let mut moves = histogram_figures(histogram, worst_start.unpack());
            moves.histogram =
                self.wanted.histogram.then(|| histogram.iter().copied().map(Count::from).collect());
            self.outcome.figures.moves = Some(moves);
        }
    }
}
