//! Chooses an engine for the verdict, and then one for the figures.
//!
//! Both choices go by the job and by counted work, never by the clock.

use immobilizer_analysis::{self as analysis, Explicit};
use immobilizer_limits::{Stop, Watch};
use immobilizer_play::Simulation;
use immobilizer_policy::{Rules, Table};
use immobilizer_report::{Choices, Finding, Kind, Method, MoveFigures, Outcome, VerdictListener};
use immobilizer_state::Count;
use immobilizer_symbolic::{Symbolic, SymbolicError};

use crate::{Engine, Error, every_n::has_certificate};

/// Through this many cards the explicit engine is quick, and its figures are richer.
const ALWAYS_EXPLICIT: usize = 10;
/// The explicit engine, on two cores, visits about this many states in the time of one unit of the
/// symbolic engine's work.
const STATES_PER_UNIT: u64 = 4;
/// The work that [`Engine::Auto`] spends on a worst case: about ten seconds.
const WORST_CASE_ALLOWANCE: u64 = 3_000_000_000;

/// The search for a certificate gets this share of the work that the explicit engine would take.
const CERTIFICATE_SHARE: u64 = 16;
/// The work that finds the commonest cycles.
const PROBE_WORK_PER_VIEW: u64 = 16;
/// Where no engine can go, a policy with no certificate is played this often, for at most so many moves.
const LAST_RESORT: Simulation =
    Simulation { runs: 8, seed: 0, max_moves: Some(20_000_000), tries: 0 };

/// The options that decide which engines run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Strategy {
    pub(crate) engine: Engine,
    pub(crate) explicit: Explicit,
    /// Whether the histogram is worth the explicit engine, however long that takes.
    pub(crate) needs_histogram: bool,
}

impl Strategy {
    /// The engine that a report names when a limit comes before the policy has been looked at.
    pub(crate) fn usual_method(&self, cards: usize) -> Method {
        match (self.engine, cards) {
            (Engine::Explicit, _) | (Engine::Auto, ..=ALWAYS_EXPLICIT) => Method::Explicit,
            _ if self.insists_on_explicit(cards) => Method::Explicit,
            _ => Method::Symbolic,
        }
    }

    fn insists_on_explicit(&self, cards: usize) -> bool {
        self.needs_histogram && self.explicit_work(cards).is_some()
    }

    /// The explicit engine's work in units of the symbolic engine's, if it may stand in for that.
    fn explicit_work(&self, cards: usize) -> Option<u64> {
        let may = self.engine == Engine::Auto && cards <= analysis::MAX_CARDS;
        Some(Count::states(cards).to_u64().filter(|_| may)? / STATES_PER_UNIT)
    }

    fn is_explicit_alone(&self, table: &Table) -> Result<bool, Error> {
        let cards = table.cards();
        // With no census to take, the explicit engine's work is only that of the winners.
        let no_census = !self.explicit.wanted.figures || cards > analysis::MAX_CENSUS_CARDS;
        Ok(match self.engine {
            Engine::Explicit => true,
            Engine::Symbolic => false,
            Engine::Auto if cards <= ALWAYS_EXPLICIT || table.has_choices() => true,
            Engine::Auto => {
                cards <= analysis::MAX_CARDS && no_census && Explicit::has_few_winners(table)?
            }
        })
    }

    /// What can be said of `rules` for more cards than any engine takes.
    pub(crate) fn beyond_engines(
        &self,
        cards: usize,
        rules: &Rules,
        watch: &Watch,
    ) -> Result<Outcome, Error> {
        let mut outcome = Outcome::new(cards, Method::Certificate);
        if has_certificate(rules, u64::MAX, watch)? {
            (outcome.finding, outcome.sought) = (Some(Finding::Proved), "the worst case");
            outcome.stop = self.explicit.wanted.figures.then_some(Stop::Work);
            return Ok(outcome);
        }
        let played = LAST_RESORT.run(cards, rules, watch, &|_| ())?;
        outcome.stop = played.stop.or(Some(Stop::Work));
        Ok(if played.finding.is_some() { played } else { outcome })
    }

    /// Settles the policy in `table`. If it is a rule file, `rules` has it.
    pub(crate) fn run(
        &self,
        table: &Table,
        rules: Option<&Rules>,
        watch: &Watch,
        listener: VerdictListener,
    ) -> Result<Outcome, Error> {
        let cards = table.cards();
        let explicit_work = self.explicit_work(cards);
        let mut outcome = Outcome::new(cards, Method::Certificate);
        outcome.choices = table.has_choices().then_some(self.explicit.choices);
        if let Some(rules) =
            rules.filter(|_| self.engine == Engine::Auto && cards > ALWAYS_EXPLICIT)
            && !is_plainly_refuted(table, watch)
            && has_certificate(rules, explicit_work.unwrap_or(u64::MAX) / CERTIFICATE_SHARE, watch)?
        {
            outcome.settle(Finding::Proved, listener);
        } else if self.is_explicit_alone(table)? {
            return Ok(self.explicit.verify(table, watch, listener)?);
        }

        let mut symbolic = match Symbolic::new(table, watch) {
            Err(SymbolicError::Choices) if outcome.is_proved() => None,
            symbolic => Some(symbolic?),
        };
        if let Some(symbolic) = symbolic.as_mut().filter(|_| !outcome.is_proved()) {
            outcome.engine = Method::Symbolic;
            match symbolic.decide(explicit_work.unwrap_or(u64::MAX)) {
                Ok(finding) => outcome.settle(finding, listener),
                Err(Stop::Work | Stop::Memory { .. }) if explicit_work.is_some() => {
                    return Ok(self.explicit.verify(table, watch, listener)?);
                }
                Err(stop) => return Ok(Outcome { stop: Some(stop), ..outcome }),
            }
        }
        self.add_figures(outcome, symbolic, table, watch)
    }

    /// Adds the figures that are wanted to a verdict that the explicit engine did not give.
    fn add_figures(
        &self,
        mut outcome: Outcome,
        symbolic: Option<Symbolic>,
        table: &Table,
        watch: &Watch,
    ) -> Result<Outcome, Error> {
        let wanted = self.explicit.wanted;
        if !wanted.figures || (outcome.choices == Some(Choices::Random) && !wanted.expected) {
            return Ok(outcome);
        }
        let explicit_work = self.explicit_work(table.cards());
        if let Some(symbolic) = symbolic.filter(|_| !self.insists_on_explicit(table.cards())) {
            outcome.stop = self.symbolic_figures(&symbolic, table, &mut outcome).err();
            let is_quick = explicit_work.is_some_and(|work| work <= WORST_CASE_ALLOWANCE);
            if !(is_quick && matches!(outcome.stop, Some(Stop::Work | Stop::Memory { .. }))) {
                return Ok(outcome);
            }
        } else {
            outcome.sought = "the explicit engine's figures";
        }
        if explicit_work.is_none() {
            return Ok(Outcome { stop: Some(Stop::Work), ..outcome });
        }
        let richer = self.explicit.verify(table, watch, &|_| ())?;
        Ok(if richer.finding.is_some() { richer } else { Outcome { stop: richer.stop, ..outcome } })
    }

    fn symbolic_figures(
        &self,
        symbolic: &Symbolic,
        table: &Table,
        outcome: &mut Outcome,
    ) -> Result<(), Stop> {
        let insists = self.engine == Engine::Symbolic;
        match &outcome.finding {
            Some(Finding::Proved) => {
                let most = if insists { u64::MAX } else { WORST_CASE_ALLOWANCE };
                let allowance = self.explicit_work(table.cards()).unwrap_or(most).min(most);
                outcome.sought = "the worst case";
                let (worst, start) = symbolic.worst_case(allowance)?;
                outcome.engine = Method::Symbolic;
                let moves = outcome.figures.moves.insert(MoveFigures::default());
                (moves.worst, moves.worst_start) = (Some(worst), Some(start));
            }
            Some(Finding::Refuted(example)) if example.kind == Kind::NoMove => {
                outcome.figures.no_move = Some(table.no_move_states());
            }
            _ if insists => {
                outcome.sought = "the count of states on cycles";
                let (on_cycles, example) = symbolic.count_cycles()?;
                outcome.finding = Some(Finding::Refuted(example));
                (outcome.figures.no_move, outcome.figures.on_cycles) =
                    (Some(0.into()), Some(on_cycles));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Whether a gap or the symbolic engine's first probes refute the policy, so that no certificate exists.
fn is_plainly_refuted(table: &Table, watch: &Watch) -> bool {
    let allowance = PROBE_WORK_PER_VIEW * (table.cards() as u64).pow(3);
    let finding =
        Symbolic::new(table, watch).ok().and_then(|mut engine| engine.decide(allowance).ok());
    matches!(finding, Some(Finding::Refuted(_)))
}
