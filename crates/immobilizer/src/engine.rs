//! Chooses between the engines, by the job and by counted work, never by the clock.

use immobilizer_analysis::{self as analysis, Explicit};
use immobilizer_limits::Watch;
use immobilizer_policy::Table;
use immobilizer_report::{Method, Reason, Report};
use immobilizer_state::{CardsError, Count};
use immobilizer_symbolic::{self as symbolic, Figures, Symbolic};

use crate::Error;

/// Through this many cards the explicit engine is quick, and its figures are richer.
const ALWAYS_EXPLICIT: usize = 10;
/// The explicit engine, on two cores, visits about this many states in the time of one unit of the
/// symbolic engine's work.
const STATES_PER_UNIT: u64 = 4;

/// Which engine a [`Verifier`](crate::Verifier) runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Explicit through 10 cards, and for choices or a histogram. Otherwise symbolic, unless that
    /// needs more work than the explicit engine would; it then stops at the first cycle it finds.
    #[default]
    Auto,
    /// Visits every state. Takes up to 15 cards.
    Explicit,
    /// Holds sets of states as decision diagrams. Takes up to 100 cards, and no choices. A refutation
    /// counts the states on cycles.
    Symbolic,
}

impl Engine {
    pub(crate) fn accepts(self, cards: usize) -> Result<(), Error> {
        match self {
            Engine::Explicit if cards > analysis::MAX_CARDS => {
                let (limit, advice) = (analysis::MAX_CARDS, "use the symbolic engine");
                Err(Error::TooManyCards { engine: Method::Explicit, cards, limit, advice })
            }
            _ if cards > symbolic::MAX_CARDS => {
                let (limit, advice) = (symbolic::MAX_CARDS, "simulate the policy instead");
                Err(Error::TooManyCards { engine: Method::Symbolic, cards, limit, advice })
            }
            _ if cards == 0 => Err(CardsError::NoCards.into()),
            _ => Ok(()),
        }
    }

    /// The engine that a report names when a limit comes before the policy has been looked at.
    pub(crate) fn usual_method(self, cards: usize) -> Method {
        match (self, cards) {
            (Engine::Explicit, _) | (Engine::Auto, ..=ALWAYS_EXPLICIT) => Method::Explicit,
            _ => Method::Symbolic,
        }
    }

    pub(crate) fn run(
        self,
        explicit: &Explicit,
        table: &Table,
        watch: &Watch,
    ) -> Result<Report, Error> {
        let figures = match self {
            _ if explicit.verdict_only => Figures::None,
            Engine::Symbolic => Figures::All,
            _ => Figures::WorstCase,
        };
        let symbolic = Symbolic { figures, ..Symbolic::default() };
        let cards = table.cards();
        match self {
            Engine::Explicit => {}
            Engine::Symbolic => return Ok(symbolic.verify(table, watch)?),
            Engine::Auto if cards <= ALWAYS_EXPLICIT || table.has_choices() => {}
            Engine::Auto if cards > analysis::MAX_CARDS => {
                return Ok(symbolic.verify(table, watch)?);
            }
            Engine::Auto => {
                // With no census to take, the explicit engine's work is only that of the winners.
                let no_census = explicit.verdict_only || cards > analysis::MAX_CENSUS_CARDS;
                if !(no_census && Explicit::has_few_winners(table)?) {
                    let allowance =
                        Count::states(cards).to_u64().map(|states| states / STATES_PER_UNIT);
                    let report = Symbolic { allowance, ..symbolic }.verify(table, watch)?;
                    if report.reason != Some(Reason::Work) {
                        return Ok(report);
                    }
                }
            }
        }
        Ok(explicit.verify(table, watch)?)
    }
}
