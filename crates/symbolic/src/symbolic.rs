//! Tries the cheap encoding, then the exact one, and makes the report.

use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::Table;
use immobilizer_report::{Counterexample, Method, MoveFigures, Report};
use immobilizer_state::{CardsError, Count, State, check_cards};

use crate::{
    cycles,
    encoding::Machine,
    history::History,
    lehmer::{self, Lehmer},
    meter::Meter,
    outline::Outline,
    probe::Probe,
    rehearsal,
    settle::Schedule,
    shrink::Play,
    worst::Search,
};

/// The most cards the symbolic engine takes.
pub const MAX_CARDS: usize = 100;

/// Outlines are given up after this many units of work, times 4 for each card.
const PATIENCE: u64 = 64;

/// The search for the worst start gives way to finer outlines after this many times the work that the
/// present ones took. Each band more costs about five times as much.
const SEARCH_PER_STEPPING: u64 = 4;

/// The figures that come with a verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Figures {
    /// None.
    None,
    /// A proof's worst case. The first cycle found ends the run.
    WorstCase,
    /// A proof's worst case, and a refutation's states on cycles.
    #[default]
    All,
}

/// The symbolic engine's options.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symbolic {
    /// What to find out besides the verdict.
    pub figures: Figures,
    /// End as undecided after this much counted work, or once a rehearsal foretells more.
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
        let verdict_only = self.figures == Figures::None;
        if let Some(state) = table.least_no_move_state() {
            let mut report =
                Report::refuted(table.cards(), Method::Symbolic, Counterexample::no_move(state));
            report.no_move = (!verdict_only).then(|| table.no_move_states());
            return Ok(report);
        }
        meter.watch.check()?;
        let mut probe =
            (self.figures != Figures::All && !self.exact_only).then(|| Probe::new(table, meter));
        if let Some(Some(state)) = probe.as_mut().map(Probe::among_all).transpose()? {
            return refutation(table, &state, meter);
        }
        // Exact diagrams tend to cost four times as much with each card. Outlines get about as much
        // work as that, and leave them most of any allowance.
        let patience = 4u64.saturating_pow(table.cards() as u32).saturating_mul(PATIENCE);
        let patience = patience.min(meter.left() / 8);
        let by_outlines = if verdict_only { verdict_by_outlines } else { worst_case_by_outlines };
        if !self.exact_only
            && let Some(proof) = meter.attempt(patience, || by_outlines(table, &goal, meter))?
        {
            return Ok(proof);
        }

        // Settling is far cheaper than stepping, and gives all that a refutation needs.
        let report = self.settle_exactly(table, &goal, meter, probe)?;
        if verdict_only || report.is_refuted() {
            return Ok(report);
        }
        let layout = rehearsal::for_stepping(table, meter)?;
        let machine = Machine::new(table, Lehmer(layout), goal, meter)?;
        meter.watch.begin("counting the moves of all states", None)?;
        let mut play = Play::new(&machine, meter, lehmer::all_words(layout))?;
        let mut history = History::new();
        let bound = play.run(&mut history)?.expect("stepping ends where settling does");
        let worst =
            Search { table, machine: &machine, history: &history, meter }.worst(bound, u64::MAX)?;
        Ok(proof(table, Some(worst.expect("a search with no limit ends with a start"))))
    }

    /// A refutation, or a proof with no figures.
    fn settle_exactly(
        &self,
        table: &Table,
        goal: &State,
        meter: &Meter,
        mut probe: Option<Probe>,
    ) -> Result<Report, Stop> {
        let (layout, schedule) = rehearsal::for_settling(table, meter)?;
        let machine = Machine::new(table, Lehmer(layout), goal.clone(), meter)?;
        meter.watch.begin("playing all states", None)?;
        let mut play = Play::new(&machine, meter, lehmer::all_words(layout))?;
        let look = |play: &Play<Lehmer>| probe.as_mut().map_or(Ok(None), |probe| probe.among(play));
        if let Some(state) = play.settle_unless(schedule, look)? {
            return refutation(table, &state, meter);
        } else if play.is_over() {
            return Ok(proof(table, None));
        }
        let mut report = refutation(table, &cycles::circling_state(&play), meter)?;
        if self.figures == Figures::All {
            report.no_move = Some(table.no_move_states());
            report.on_cycles = Some(play.store.count(&play.sets, Count::from(1))?);
        }
        Ok(report)
    }
}

/// A proof with no figures, if outlines give one.
fn verdict_by_outlines(table: &Table, goal: &State, meter: &Meter) -> Result<Option<Report>, Stop> {
    let coarse = Outline::fitting(table, meter)?.unwrap_or(Outline::whole(table.cards()));
    for outline in [Some(coarse.clone()), coarse.finer()].into_iter().flatten() {
        let machine = Machine::new(table, outline, goal.clone(), meter)?;
        if machine.play(meter)?.settle(Schedule::Pouring)? {
            return Ok(Some(proof(table, None)));
        }
    }
    Ok(None)
}

/// A proof with the worst case, if outlines give one.
///
/// Finer outlines cost more, and bring their bound nearer the truth, which shortens the search for the
/// worst start. So they are refined until that search costs about as little as they do.
fn worst_case_by_outlines(
    table: &Table,
    goal: &State,
    meter: &Meter,
) -> Result<Option<Report>, Stop> {
    let fitting = Outline::fitting(table, meter)?;
    let coarse = fitting.clone().unwrap_or(Outline::whole(table.cards()));
    let first = coarse.finer().unwrap_or(coarse);
    // A policy that looks at more than order may well look for the greatest card.
    let base = fitting.unwrap_or(first.clone());
    let mut outlines =
        [first].into_iter().chain((2..).map_while(|parts| base.cut(parts))).peekable();
    while let Some(outline) = outlines.next() {
        let before = meter.spent();
        let (machine, mut history) =
            (Machine::new(table, outline, goal.clone(), meter)?, History::new());
        let Some(bound) = machine.play(meter)?.run(&mut history)? else { break };
        let patience = match outlines.peek() {
            Some(_) => SEARCH_PER_STEPPING * (meter.spent() - before),
            None => u64::MAX,
        };
        let search = Search { table, machine: &machine, history: &history, meter };
        if let Some(worst) = search.worst(bound, patience)? {
            return Ok(Some(proof(table, Some(worst))));
        }
    }
    Ok(None)
}

impl<'m> Machine<'m, Outline> {
    /// All the outlines, in play.
    fn play<'a>(&'m self, meter: &'a Meter<'a>) -> Result<Play<'m, 'a, Outline>, Stop> {
        meter.watch.begin("playing all outlines", None)?;
        Play::new(self, meter, self.encoding.all_words(meter.watch)?)
    }
}

fn proof(table: &Table, worst: Option<(u64, State)>) -> Report {
    let mut report = Report::proved(table.cards(), Method::Symbolic);
    if let Some((worst, start)) = worst {
        let moves = report.moves.get_or_insert_with(MoveFigures::default);
        (moves.worst, moves.worst_start) = (Some(worst), Some(start));
    }
    report
}

/// The refutation by the cycle that `state` lies on.
fn refutation(table: &Table, state: &State, meter: &Meter) -> Result<Report, Stop> {
    let example = cycles::counterexample(table, state, meter)?;
    Ok(Report::refuted(table.cards(), Method::Symbolic, example))
}
