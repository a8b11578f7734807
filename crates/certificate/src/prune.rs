//! Strikes the edges that a cycle cannot use for reasons that need no certificate.
//!
//! A cycle stays within one strongly connected component. It pops each cell that it pushes, and pushes
//! each that it pops. And it has built every stack up from a floor or from nothing, with those cells.

use immobilizer_limits::Stop;
use petgraph::{algo::kosaraju_scc, graph::DiGraph};
use rustc_hash::FxHashMap;

use crate::{Graph, graph::number};

/// Some edges of a graph, by number. A cycle that uses one of them uses no edge but these.
pub type Component = Vec<u32>;

impl Graph<'_> {
    /// What is left of `edges`, as components, once nothing more can be struck this way.
    pub fn prune(&self, edges: Vec<u32>) -> Result<Vec<Component>, Stop> {
        let (mut open, mut components) = (vec![edges], vec![]);
        while let Some(mut edges) = open.pop() {
            let before = edges.len();
            self.meter.spend(16 * before + self.cell_tags.len() / 4)?;
            self.keep_built(&mut edges);
            match self.split(&edges) {
                whole if whole.len() == 1 && whole[0].len() == before => components.extend(whole),
                parts => open.extend(parts),
            }
        }
        Ok(components)
    }

    /// The edges within each strongly connected component that has any.
    pub fn split(&self, edges: &[u32]) -> Vec<Component> {
        let mut nodes = FxHashMap::default();
        let mut node = |node: u32| number(&mut nodes, node, || ());
        let arcs = edges.iter().map(|&edge| self.arcs[edge as usize]);
        let ends: Vec<_> = arcs.map(|arc| (node(arc.source), node(arc.target))).collect();
        let members = kosaraju_scc(&DiGraph::<(), ()>::from_edges(&ends));
        let (mut part_of, mut parts) = (vec![0; nodes.len()], vec![vec![]; members.len()]);
        for (part, nodes) in members.iter().enumerate() {
            nodes.iter().for_each(|node| part_of[node.index()] = part);
        }
        for (&edge, (source, target)) in edges.iter().zip(ends) {
            if part_of[source as usize] == part_of[target as usize] {
                parts[part_of[source as usize]].push(edge);
            }
        }
        parts.retain(|part| !part.is_empty());
        parts
    }

    /// Keeps the edges whose three stacks can be built of cells that `edges` both push and pop.
    pub fn keep_built(&self, edges: &mut Vec<u32>) {
        let cells = self.cell_tags.len();
        let (mut is_popped, mut is_pushed) = (vec![false; cells], vec![false; cells]);
        for arc in edges.iter().map(|&edge| self.arcs[edge as usize]) {
            (is_popped[arc.popped as usize], is_pushed[arc.pushed as usize]) = (true, true);
        }
        let mut waiting: Vec<_> =
            (0..cells).filter(|&cell| is_popped[cell] && is_pushed[cell]).collect();
        let (mut tag_is_built, mut cell_is_built) = (self.is_ground.clone(), vec![false; cells]);
        let mut before = usize::MAX;
        while waiting.len() < before {
            before = waiting.len();
            waiting.retain(|&cell| {
                let [under, top] = self.cell_tags[cell].map(|tag| tag as usize);
                cell_is_built[cell] = tag_is_built[under];
                tag_is_built[top] |= cell_is_built[cell];
                !cell_is_built[cell]
            });
        }
        edges.retain(|&edge| {
            let arc = self.arcs[edge as usize];
            cell_is_built[arc.popped as usize]
                && cell_is_built[arc.pushed as usize]
                && tag_is_built[arc.bystander as usize]
        });
    }
}
