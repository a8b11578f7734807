//! Puts the explicit analyses together into a report.
//!
//! A policy without choices is proved exactly when the goal's tree holds all (N+2)!/2 states.

use std::cmp::Reverse;

use immobilizer_graph::PolicyGraph;
use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::Table;
use immobilizer_report::{Basin, Choices, Counterexample, Method, MoveFigures, Report};
use immobilizer_state::{CardsError, Count, PackedState, check_cards};

use crate::{
    Kernel,
    census::census,
    choices::{every, random},
    site::Site,
    stuck,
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
    /// Stop as soon as the verdict is known, and give no figures.
    pub verdict_only: bool,
    /// Keep a proof's histogram of moves.
    pub histogram: bool,
    /// How to read a policy's choices.
    pub choices: Choices,
    /// Under random choices, add the expected number of moves to a proof.
    pub expected: bool,
}

impl Explicit {
    /// Proves or refutes the policy in `table`. The report is not yet named or replayed.
    pub fn verify(&self, table: &Table, watch: &Watch) -> Result<Report, CardsError> {
        check_cards(table.cards(), MAX_CARDS, "the explicit engine")?;
        let graph = PolicyGraph::from_table(table)?;
        let site = Site { kernel: self.kernel, ..Site::new(&graph, watch) };
        let no_move = table.least_no_move_state().map(Counterexample::no_move);
        let choices = table.has_choices().then_some(self.choices);
        let report = match (no_move, choices) {
            (Some(example), _) if self.verdict_only => {
                Ok(Report::refuted(table.cards(), Method::Explicit, example))
            }
            (no_move, None) => self.without_choices(site, no_move),
            (no_move, Some(Choices::Every)) => {
                site.crew.enter(|| every::verify(self, site, no_move))
            }
            (no_move, Some(Choices::Random)) => {
                site.crew.enter(|| random::verify(self, site, no_move))
            }
        };
        let mut report =
            report.unwrap_or_else(|stop| Report::undecided(table.cards(), Method::Explicit, stop));
        report.choices = choices;
        report.no_move = report.stuck.is_some().then(|| table.no_move_states());
        Ok(report)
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

    fn without_choices(&self, site: Site, no_move: Option<Counterexample>) -> Result<Report, Stop> {
        let (cards, graph) = (site.graph.index().cards(), site.graph);
        let refuted = |example| Report::refuted(cards, Method::Explicit, example);
        let shortcut = || match &no_move {
            Some(example) => Ok(Some(example.clone())),
            None => Ok(stuck::probe(site)?.map(|cycle| cycle.counterexample(site.only_move()))),
        };
        if self.verdict_only
            && let Some(example) = shortcut()?
        {
            return Ok(refuted(example));
        }

        let profile = site.goal_tree("walking back from the goal", &|_| ())?;
        let stuck = graph.index().states().strict_sub(profile.states());
        if stuck == 0 {
            assert!(no_move.is_none(), "a state with no move cannot reach the goal");
            return Ok(self.proof(cards, &profile.histogram, profile.deepest()));
        }
        let search = || {
            let cycle = stuck::first_stuck(site)?.expect("a stuck state has no move or circles");
            Ok(cycle.counterexample(site.only_move()))
        };
        if self.verdict_only {
            return search().map(refuted);
        }

        let mut report = if cards > MAX_CENSUS_CARDS {
            refuted(shortcut()?.map_or_else(search, Ok)?)
        } else {
            let census = census(site, stuck)?;
            assert_eq!(census.stuck, stuck, "every stuck state is in exactly one tree");
            let example = no_move.clone().or_else(|| {
                let mut example = census.shortest?.counterexample(site.only_move());
                example.shortest = Some(true);
                Some(example)
            });
            let mut report = refuted(example.expect("a stuck state has no move or circles"));
            report.cycles = Some(census.cycles.into());
            report.basins.extend(census.basins.into_iter().map(|(Reverse(starts), cycle)| Basin {
                starts: starts.into(),
                length: cycle.length,
                state: cycle.least.unpack(),
            }));
            report
        };
        report.stuck = Some(stuck.into());
        Ok(report)
    }

    pub(crate) fn proof(
        &self,
        cards: usize,
        histogram: &[u64],
        worst_start: PackedState,
    ) -> Report {
        let mut report = Report::proved(cards, Method::Explicit);
        if !self.verdict_only {
            let mut moves = MoveFigures::of_histogram(histogram, worst_start.unpack());
            moves.histogram =
                self.histogram.then(|| histogram.iter().copied().map(Count::from).collect());
            report.moves = Some(moves);
        }
        report
    }
}
