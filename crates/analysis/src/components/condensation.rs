//! The graph whose nodes are the components.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use immobilizer_graph::PolicyGraph;
use immobilizer_limits::{Stop, Watch};
use immobilizer_state::{DenseIndex, StateIndex};
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Component, Sink, find};
use crate::{site::Site, wave::Wave};

/// The most cards for which the condensation is stored.
pub const MAX_CONDENSED_CARDS: usize = 9;

/// A generous count of what one state can cost as a node, in lists, and in its moves' edges.
const BYTES_PER_STATE: u64 = 200;

/// A policy's graph with each component drawn together into one node. It has no cycle.
#[derive(Clone, Debug)]
pub struct Condensation {
    /// The components in order of their least states, with an edge wherever a move leads from one
    /// to another.
    pub graph: DiGraph<Component, ()>,
    nodes: Vec<NodeIndex>,
}

impl Condensation {
    /// The node that holds the state with this index.
    pub fn node_of(&self, state: StateIndex) -> NodeIndex {
        self.nodes[state.0 as usize]
    }
}

/// Labels each state with the index of its component's least state.
struct Labeller<'a> {
    index: &'a DenseIndex,
    labels: &'a [AtomicU32],
    found: Vec<Component>,
}

impl Sink for Labeller<'_> {
    fn found(&mut self, component: Component, members: impl Iterator<Item = StateIndex>) {
        let label = self.index.rank_packed(component.least).0 as u32;
        members.for_each(|at| self.labels[at.0 as usize].store(label, Relaxed));
        self.found.push(component);
    }
}

/// Condenses a graph of at most [`MAX_CONDENSED_CARDS`] cards, on the current rayon pool.
pub fn condensation(graph: &PolicyGraph, watch: &Watch) -> Result<Condensation, Stop> {
    let (site, index) = (Site::new(graph, watch), graph.index());
    if index.cards() > MAX_CONDENSED_CARDS {
        return Err(Stop::Work);
    }
    let _memory = watch.reserve(BYTES_PER_STATE * index.states())?;
    let labels = watch.zeroed::<AtomicU32>(index.states())?;
    let labeller = || Labeller { index, labels: &labels, found: vec![] };
    let found = find(site, site.set()?, Wave::new(site)?, labeller)?;
    let mut components: Vec<_> = found.into_iter().flat_map(|labeller| labeller.found).collect();
    site.crew.sort(&mut components, |component| component.least);

    let rank = |state| index.rank_packed(state).0 as usize;
    let mut condensed = DiGraph::with_capacity(components.len(), components.len());
    let mut nodes = vec![NodeIndex::end(); labels.len()];
    for component in components {
        nodes[rank(component.least)] = condensed.add_node(component);
    }
    (0..nodes.len()).for_each(|at| nodes[at] = nodes[labels[at].load(Relaxed) as usize]);
    let mut edges = vec![];
    for (at, state) in index.iter().enumerate() {
        watch.check_at(at as u64)?;
        let targets = graph.successors(state).map(|(_, next)| nodes[rank(next)]);
        edges.extend(targets.filter(|&to| to != nodes[at]).map(|to| (nodes[at], to)));
    }
    site.crew.sort(&mut edges, |&edge| edge);
    edges.dedup();
    edges.into_iter().for_each(|(from, to)| _ = condensed.add_edge(from, to, ()));
    Ok(Condensation { graph: condensed, nodes })
}
