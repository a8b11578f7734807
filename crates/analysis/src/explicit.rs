//! Puts the explicit analyses together into a report.
//!
//! A policy without choices is proved exactly when the goal's tree holds all (N+2)!/2 states.

use std::cmp::Reverse;

use immobilizer_graph::PolicyGraph;
use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::Table;
use immobilizer_report::{Basin, Counterexample, Method, MoveFigures, Report};
use immobilizer_state::{CardsError, Count, PackedState, check_cards};

use crate::{Kernel, census::census, crew::Crew, stuck, tree::Walker};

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
}

impl Explicit {
    /// Proves or refutes the policy in `table`. The report is not yet named or replayed.
    pub fn verify(&self, table: &Table, watch: &Watch) -> Result<Report, CardsError> {
        check_cards(table.cards(), MAX_CARDS, "the explicit engine")?;
        let graph = PolicyGraph::from_table(table)?;
        let crew = Crew::for_states(graph.index().states());
        let walker = Walker { graph: &graph, kernel: self.kernel, crew, watch };
        let report = self.without_choices(table, walker);
        Ok(report.unwrap_or_else(|stop| Report::undecided(table.cards(), Method::Explicit, stop)))
    }

    fn without_choices(&self, table: &Table, walker: Walker) -> Result<Report, Stop> {
        let (cards, graph) = (table.cards(), walker.graph);
        let refuted = |example| Report::refuted(cards, Method::Explicit, example);
        let no_move = table.least_no_move_state().map(Counterexample::no_move);
        let shortcut = || match &no_move {
            Some(example) => Ok(Some(example.clone())),
            None => Ok(stuck::probe(walker)?.map(|cycle| cycle.counterexample(graph))),
        };
        if self.verdict_only
            && let Some(example) = shortcut()?
        {
            return Ok(refuted(example));
        }

        let profile = walker.goal_tree("walking back from the goal", &|_| ())?;
        let stuck = graph.index().states().strict_sub(profile.states());
        if stuck == 0 {
            assert!(no_move.is_none(), "a state with no move cannot reach the goal");
            return Ok(self.proof(cards, &profile.histogram, profile.deepest()));
        }
        let search = || {
            let cycle = stuck::first_stuck(walker)?.expect("a stuck state has no move or circles");
            Ok(cycle.counterexample(graph))
        };
        if self.verdict_only {
            return search().map(refuted);
        }

        let mut report = if cards > MAX_CENSUS_CARDS {
            refuted(shortcut()?.map_or_else(search, Ok)?)
        } else {
            let census = census(walker)?;
            assert_eq!(census.stuck, stuck, "every stuck state is in exactly one tree");
            let example = no_move.clone().or_else(|| {
                let mut example = census.shortest?.counterexample(graph);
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
        report.no_move = Some(table.no_move_states());
        Ok(report)
    }

    fn proof(&self, cards: usize, histogram: &[u64], worst_start: PackedState) -> Report {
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
