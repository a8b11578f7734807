//! The symbolic engine's interface: the verdict, and then each figure on its own.

use immobilizer_limits::{Meter, Stop, Watch};
use immobilizer_policy::Table;
use immobilizer_report::{Counterexample, Finding};
use immobilizer_state::{CardsError, Count, State, check_cards};

use crate::{forecast, thresholds::Thresholds, verdict, worst_case};

/// The most cards the symbolic engine takes.
pub const MAX_CARDS: usize = 100;

/// The symbolic engine, at work on one policy. An `allowance` is counted work: a job ends with
/// [`Stop::Work`] when it has done that much, or once a rehearsal foretells more. So does one whose
/// diagrams would pass 16 GiB, the most that they can address.
#[derive(Clone, Copy, Debug)]
pub struct Symbolic<'a> {
    table: &'a Table,
    watch: &'a Watch,
    /// Whether outlines are worth trying.
    outlines: bool,
    pub(crate) thresholds: Thresholds,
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

impl<'a> Symbolic<'a> {
    /// Takes on the policy in `table`.
    pub fn new(table: &'a Table, watch: &'a Watch) -> Result<Symbolic<'a>, SymbolicError> {
        check_cards(table.cards(), MAX_CARDS, "the symbolic engine")?;
        if table.has_choices() {
            return Err(SymbolicError::Choices);
        }
        Ok(Symbolic { table, watch, outlines: true, thresholds: Thresholds::USUAL })
    }

    /// Uses the exact encoding alone, so that tests can reach it with any policy.
    pub fn exact_only(self) -> Symbolic<'a> {
        Symbolic { outlines: false, ..self }
    }

    /// Proves or refutes the policy. The first cycle found ends the search.
    pub fn decide(&mut self, allowance: u64) -> Result<Finding, Stop> {
        verdict::decide(
            self.table,
            &Meter::new(self.watch, allowance),
            self.thresholds,
            &mut self.outlines,
        )
    }

    /// The worst case of a policy that is proved, and its start.
    pub fn worst_case(&self, allowance: u64) -> Result<(u64, State), Stop> {
        let meter = Meter::new(self.watch, allowance);
        if forecast::is_hopeless(self.table, &meter, self.outlines)? {
            return Err(Stop::Work);
        }
        let worst = worst_case::find(self.table, &meter, self.thresholds, self.outlines)?;
        Ok(worst.expect("no run of a proved policy is endless"))
    }

    /// How many states lie on cycles, and one of the cycles, for a policy that a cycle refutes.
    pub fn count_cycles(&self) -> Result<(Count, Counterexample), Stop> {
        verdict::count_cycles(self.table, &Meter::new(self.watch, u64::MAX), self.thresholds)
    }
}
