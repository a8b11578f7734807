//! The engines that a caller can ask for, and how many cards each takes.

use immobilizer_analysis as analysis;
use immobilizer_report::Method;
use immobilizer_state::{CardsError, MAX_CARDS, check_cards};
use immobilizer_symbolic as symbolic;

use crate::Error;

/// Which engine a [`Verifier`](crate::Verifier) runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Explicit through 10 cards. Above that, a rule file that has a certificate for every number of
    /// cards is proved by it, for up to 65,535 cards. Otherwise symbolic, unless the policy has choices,
    /// or that needs more work than the explicit engine would, or more memory than there is. It stops
    /// at the first cycle it finds, and gives the search for a worst case a fixed allowance of work.
    #[default]
    Auto,
    /// Visits every state. Takes up to 15 cards.
    Explicit,
    /// Holds sets of states as decision diagrams. Takes up to 100 cards, and no choices. It insists
    /// on a proof's worst case, and on a refutation's count of states on cycles.
    Symbolic,
}

impl Engine {
    pub(crate) fn accepts(self, cards: usize, is_rule_file: bool) -> Result<(), Error> {
        match self {
            Engine::Explicit if cards > analysis::MAX_CARDS => {
                let (limit, advice) = (analysis::MAX_CARDS, "use the symbolic engine");
                Err(Error::TooManyCards { engine: Method::Explicit, cards, limit, advice })
            }
            Engine::Auto if is_rule_file => Ok(check_cards(cards, MAX_CARDS, "a report")?),
            _ if cards > symbolic::MAX_CARDS => {
                let (limit, advice) = (symbolic::MAX_CARDS, "simulate the policy instead");
                Err(Error::TooManyCards { engine: Method::Symbolic, cards, limit, advice })
            }
            _ if cards == 0 => Err(CardsError::NoCards.into()),
            _ => Ok(()),
        }
    }
}
