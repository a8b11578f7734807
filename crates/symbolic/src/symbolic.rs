//! Tries the cheap encoding, then the exact one, and makes the report.

use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::Table;
use immobilizer_report::{Counterexample, Method, MoveFigures, Report};
use immobilizer_state::{CardsError, Count, State, check_cards};

use crate::{
    cycles,
    encoding::{Encoding, Machine},
    history::History,
    lehmer::{self, Lehmer},
    meter::Meter,
    outline::Outline,
    probe, rehearsal,
    settle::Schedule,
    shrink::Play,
    worst::Search,
};

/// The most cards the symbolic engine takes.
pub const MAX_CARDS: usize = 100;

/// Outlines are given up after this many units of work, times 4 for each card.
const PATIENCE: u64 = 32;

/// The symbolic engine's options.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symbolic {
    /// Give the verdict and no figures.
    pub verdict_only: bool,
    /// End as undecided after this much counted work.
    pub allowance: Option<u64>,
    /// Use the exact encoding alone, so that tests can reach it with any policy.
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
        if self.verdict_only
            && !self.exact_only
            && let Some(state) = probe::circling_state(table, meter)?
        {
            return Ok(refuted(cycles::counterexample(table, &state, meter)?));
        }
        // Exact diagrams tend to cost four times as much with each card. Outlines get about as much work as that.
        let patience = 4u64.saturating_pow(table.cards() as u32).saturating_mul(PATIENCE);
        if let Some(proof) =
            meter.attempt(patience, || self.prove_by_outlines(table, &goal, meter))?
        {
            return Ok(proof);
        }

        // Settling is far cheaper than stepping, and gives all that a refutation needs.
        let report = self.settle_exactly(table, &goal, meter)?;
        if self.verdict_only || report.is_refuted() {
            return Ok(report);
        }
        let layout = rehearsal::for_stepping(table, meter)?;
        let machine = Machine::new(table, Lehmer(layout), goal, meter)?;
        meter.watch.begin("counting the moves of all states", None)?;
        let mut play = Play::new(&machine, meter, lehmer::all_words(layout))?;
        Ok(proof_with_figures(table, &mut play)?.expect("stepping ends where settling does"))
    }

    /// A refutation, or a proof with no figures.
    fn settle_exactly(&self, table: &Table, goal: &State, meter: &Meter) -> Result<Report, Stop> {
        let (layout, schedule) = rehearsal::for_settling(table, meter)?;
        let machine = Machine::new(table, Lehmer(layout), goal.clone(), meter)?;
        meter.watch.begin("playing all states", None)?;
        let mut play = Play::new(&machine, meter, lehmer::all_words(layout))?;
        if play.settle(schedule)? {
            return Ok(Report::proved(table.cards(), Method::Symbolic));
        }
        let example = cycles::counterexample(table, &cycles::circling_state(&play), meter)?;
        let mut report = Report::refuted(table.cards(), Method::Symbolic, example);
        if !self.verdict_only {
            report.no_move = Some(table.no_move_states());
            report.on_cycles = Some(play.store.count(&play.sets, Count::from(1))?);
        }
        Ok(report)
    }

    fn prove_by_outlines(
        &self,
        table: &Table,
        goal: &State,
        meter: &Meter,
    ) -> Result<Option<Report>, Stop> {
        if self.exact_only {
            return Ok(None);
        }
        let coarse = Outline::fitting(table, meter)?;
        // Following the greatest card costs more, and brings the bound much nearer the truth.
        let fine = coarse.finer();
        let coarse = Some(coarse).filter(|_| self.verdict_only || fine.is_none());
        for outline in coarse.into_iter().chain(fine) {
            let machine = Machine::new(table, outline, goal.clone(), meter)?;
            meter.watch.begin("playing all outlines", None)?;
            let mut play = Play::new(&machine, meter, machine.encoding.all_words(meter.watch)?)?;
            let proof = if self.verdict_only {
                play.settle(Schedule::Pouring)?
                    .then(|| Report::proved(table.cards(), Method::Symbolic))
            } else {
                proof_with_figures(table, &mut play)?
            };
            if proof.is_some() {
                return Ok(proof);
            }
        }
        Ok(None)
    }
}

/// A proof with the worst case, if the states in play run out.
fn proof_with_figures<E: Encoding>(
    table: &Table,
    play: &mut Play<E>,
) -> Result<Option<Report>, Stop> {
    let mut history = History::new();
    let Some(bound) = play.run(&mut history)? else { return Ok(None) };
    let search =
        Search { table, machine: play.machine, history: &history, meter: play.store.meter };
    let (worst, start) = search.worst(bound)?;
    let mut report = Report::proved(table.cards(), Method::Symbolic);
    let moves = report.moves.get_or_insert_with(MoveFigures::default);
    (moves.worst, moves.worst_start) = (Some(worst), Some(start));
    Ok(Some(report))
}
