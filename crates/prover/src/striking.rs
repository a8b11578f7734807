//! Strikes edges by measures until every edge that is left lies on a closed walk which pops all it pushes.

use immobilizer_certificate::{Component, Graph, Step};
use immobilizer_limits::{Meter, Stop};
use immobilizer_state::Stack;

use crate::{
    basis::Basis,
    features::{Feature, Reader},
    measure::{self, Aim, Measure},
    network::Network,
};

/// One measure, as an explanation needs it.
#[derive(Clone, Debug)]
pub(crate) struct Count {
    /// What it counts, unless its weights have no simple description.
    pub(crate) terms: Vec<(i64, Stack, Feature)>,
    pub(crate) kind: CountKind,
    /// The edges that lower it.
    pub(crate) lowering: Vec<u32>,
    /// How many edges that strikes, with those that fall with them.
    pub(crate) struck: usize,
}

/// Why a [`Count`] rules moves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CountKind {
    /// With a potential, no move raises it.
    Measure,
    /// Moves change it in one direction only.
    OneWay,
    /// Each of its terms is 0 in any stack that the moves can build.
    NeverBuilt,
}

/// What is left of a graph, and why the rest is not.
#[derive(Default)]
pub(crate) struct Struck {
    pub(crate) live: Vec<Component>,
    pub(crate) steps: Vec<Step>,
    /// One for each step.
    pub(crate) counts: Vec<Count>,
}

pub(crate) struct Striker<'a> {
    pub(crate) graph: &'a Graph<'a>,
    /// Set if measures that can be put into words are to be tried first.
    pub(crate) reader: Option<&'a Reader>,
    /// The edges that are known to lie on such a walk among the edges given. It may be empty.
    pub(crate) balanced: &'a [bool],
    pub(crate) meter: &'a Meter<'a>,
}

impl Striker<'_> {
    /// Strikes what it can of `edges`, but passes over each component with no edge that `matters`.
    pub(crate) fn strike(
        &self,
        edges: Vec<u32>,
        matters: impl Fn(u32) -> bool,
    ) -> Result<Struck, Stop> {
        let (mut open, mut struck) = (self.graph.prune(edges)?, Struck::default());
        while let Some(component) = open.pop() {
            if !component.iter().any(|&edge| matters(edge)) {
                continue;
            }
            self.meter.spend(8 * component.len())?;
            let network = Network::new(self.graph, &component);
            let Some((measure, terms)) = self.measure(&component, &network)? else {
                struck.live.push(component);
                continue;
            };
            let potential = |node: u32| measure.potentials[node as usize];
            let (mut level, mut lowering) = (vec![], vec![]);
            for (&edge, link) in component.iter().zip(&network.links) {
                let falls =
                    link.gain(&measure.weights) + potential(link.target) < potential(link.source);
                if falls { &mut lowering } else { &mut level }.push(edge);
            }
            if lowering.is_empty() {
                struck.live.push(component);
                continue;
            }
            let parts = self.graph.prune(level)?;
            let left: usize = parts.iter().map(Vec::len).sum();
            struck.counts.push(Count {
                terms,
                kind: CountKind::Measure,
                lowering,
                struck: component.len() - left,
            });
            struck.steps.push(self.step(&network, &measure));
            open.extend(parts);
        }
        Ok(struck)
    }

    #[allow(clippy::type_complexity)]
    fn measure(
        &self,
        component: &[u32],
        network: &Network,
    ) -> Result<Option<(Measure, Vec<(i64, Stack, Feature)>)>, Stop> {
        let is_balanced = |edge: u32| self.balanced.get(edge as usize) == Some(&true);
        let links = component.iter().zip(&network.links).filter(|(edge, _)| is_balanced(**edge));
        let balanced: Vec<_> = links.map(|(_, link)| *link).collect();
        if balanced.len() == component.len() {
            return Ok(None);
        }
        if let Some((features, basis)) = self.reader.map(|reader| reader.basis(self.graph, network))
            && let Some(measure) = measure::find(network, &basis, Aim::Brevity, self.meter)?
        {
            let terms =
                measure.coordinates.iter().zip(features).filter(|(times, _)| **times != 0.0);
            let terms =
                terms.map(|(&times, (stack, feature))| (times as i64, stack, feature)).collect();
            return Ok(Some((measure, terms)));
        }
        self.meter.watch.reserve(16 * (network.cells.len() as u64).pow(2))?;
        let mut basis = Basis::of_cells(self.graph, network);
        basis.keep_level(&balanced, network, self.meter)?;
        Ok(measure::find(network, &basis, Aim::Strength, self.meter)?
            .map(|measure| (measure, vec![])))
    }

    fn step(&self, network: &Network, measure: &Measure) -> Step {
        let edge = |&number: &u32| &self.graph.edges[number as usize];
        let cells = network.cells.iter().map(edge).map(|edge| {
            let from = edge.step.from as usize;
            [from as u64, edge.tags[3], edge.tags[from]]
        });
        let weights = cells.zip(measure.weights.iter().map(|&weight| weight as i32));
        let nodes = network.nodes.iter().map(|number| edge(number).ends()[0]);
        let potentials = nodes.zip(measure.potentials.iter().map(|&potential| potential as i32));
        // The first node is listed in any case, to say which component is meant.
        let potentials =
            potentials.enumerate().filter(|&(place, (_, potential))| place == 0 || potential != 0);
        Step::Measure {
            weights: weights.filter(|&(_, weight)| weight != 0).collect(),
            potentials: potentials.map(|(_, listed)| listed).collect(),
        }
    }
}
