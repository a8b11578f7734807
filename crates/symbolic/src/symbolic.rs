//! Tries the cheap encoding, then the exact one, and makes the report.

use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::Table;
use immobilizer_report::{Counterexample, Method, MoveFigures, Report};
use immobilizer_state::{CardsError, Count, State, check_cards};

use crate::{
    cycles,
    encoding::{Encoding, Machine},
    history::History,
    lehmer::Lehmer,
    meter::Meter,
    outline::Outline,
    shrink::Play,
    worst::Search,
};

/// The most cards the symbolic engine takes.
pub const MAX_CARDS: usize = 100;

/// The symbolic engine's options.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symbolic {
    /// Give the verdict and no figures.
    pub verdict_only: bool,
    /// End as undecided after this much counted work.
    pub allowance: Option<u64>,
    /// Use the exact encoding alone.
    pub exact_only: bool,
}

/// Why the symbolic engine does not take a job.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SymbolicError {
    /// No cards, or too many.
    #[error(transparent)]
    Cards(#[from] CardsError),
    /// The policy leaves the player a choice.
    #[error("the symbolic engine takes no policy with choices; use the explicit engine")]
    Choices,
}

impl Symbolic {
    /// Proves or refutes the policy in `table`. The report is not yet named or replayed.
    pub fn verify(&self, table: &Table, watch: &Watch) -> Result<Report, SymbolicError> {
        check_cards(table.cards(), MAX_CARDS, "the symbolic engine")?;
        if table.has_choices() {
            return Err(SymbolicError::Choices);
        }
        let meter = Meter::new(watch, self.allowance.unwrap_or(u64::MAX));
        let report = self.decide(table, State::goal(table.cards())?, &meter);
        Ok(report.unwrap_or_else(|stop| Report::undecided(table.cards(), Method::Symbolic, stop)))
    }

    fn decide(&self, table: &Table, goal: State, meter: &Meter) -> Result<Report, Stop> {
        let refuted = |example| Report::refuted(table.cards(), Method::Symbolic, example);
        if let Some(state) = table.least_no_move_state() {
            let mut report = refuted(Counterexample::no_move(state));
            report.no_move = (!self.verdict_only).then(|| table.no_move_states());
            return Ok(report);
        }
        meter.watch.check()?;
        if let Some(coarse) = Outline::fitting(table).filter(|_| !self.exact_only) {
            // Tracking the greatest card costs more, and brings the bound much nearer the truth.
            let fine = coarse.tracking_the_greatest();
            let coarse = Some(coarse).filter(|coarse| self.verdict_only && *coarse != fine);
            for outline in coarse.into_iter().chain([fine]) {
                let machine = Machine::new(table, outline, goal.clone());
                meter.watch.begin("playing all outlines", None)?;
                // Exact diagrams about double with each card; past that, they are the better bet.
                let allowance = 1u64.checked_shl(table.cards() as u32 + 4).unwrap_or(u64::MAX);
                if let Some(proof) =
                    self.prove(table, &mut Play::new(&machine, meter)?, allowance)?
                {
                    return Ok(proof);
                }
            }
        }
        let machine = Machine::new(table, Lehmer, goal);
        meter.watch.begin("playing all states", None)?;
        let mut play = Play::new(&machine, meter)?;
        if let Some(proof) = self.prove(table, &mut play, u64::MAX)? {
            return Ok(proof);
        }
        let mut report = refuted(cycles::counterexample(table, &machine, &play)?);
        if !self.verdict_only {
            report.no_move = Some(table.no_move_states());
            report.on_cycles = Some(play.store.count(&play.sets, Count::from(1))?);
        }
        Ok(report)
    }

    /// A proof, if the states in play run out and the worst start is found within the allowance.
    fn prove<E: Encoding>(
        &self,
        table: &Table,
        play: &mut Play<E>,
        allowance: u64,
    ) -> Result<Option<Report>, Stop> {
        let mut history = (!self.verdict_only).then(History::new);
        let Some(bound) = play.run(history.as_mut())? else { return Ok(None) };
        let mut report = Report::proved(table.cards(), Method::Symbolic);
        if let Some(history) = &history {
            let search = Search {
                table,
                machine: play.machine,
                history,
                meter: play.store.meter,
                allowance,
            };
            let Some((worst, start)) = search.worst(bound)? else { return Ok(None) };
            let moves = report.moves.get_or_insert_with(MoveFigures::default);
            (moves.worst, moves.worst_start) = (Some(worst), Some(start));
        }
        Ok(Some(report))
    }
}
