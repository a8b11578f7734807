//! The strongly connected components of a policy's graph, under a verifier's threads and limits.

use immobilizer_analysis::{self as analysis, Components, Condensation, MAX_CONDENSED_CARDS};
use immobilizer_graph::PolicyGraph;
use immobilizer_state::check_cards;

use crate::{Error, Verifier};

impl Verifier {
    /// Counts the strongly connected components of `graph`, in six bits a state.
    ///
    /// ```
    /// use immobilizer::{PolicyGraph, Verifier, catalog};
    ///
    /// let graph = PolicyGraph::new(5, &catalog::fails_at_4())?;
    /// let components = Verifier::new().components(&graph)?;
    /// assert_eq!(components.bottom_sizes, [(1, 1), (2, 5)].into()); // the goal, and five cycles
    /// # Ok::<(), immobilizer::Error>(())
    /// ```
    pub fn components(&self, graph: &PolicyGraph) -> Result<Components, Error> {
        let watch = self.limits.start();
        Ok(self.threads.run(|| analysis::components(graph, &watch))??)
    }

    /// Draws each component of `graph` together into one node of a petgraph graph, for up to 9 cards.
    pub fn condensation(&self, graph: &PolicyGraph) -> Result<Condensation, Error> {
        check_cards(graph.index().cards(), MAX_CONDENSED_CARDS, "a stored condensation")?;
        let watch = self.limits.start();
        Ok(self.threads.run(|| analysis::condensation(graph, &watch))??)
    }
}
