//! One component, with its nodes and cells numbered from 0, and the graph algorithms that run on it.

use immobilizer_certificate::Graph;
use immobilizer_limits::{Meter, Stop};
use rustc_hash::FxHashMap;

/// Differences below this are rounding errors.
pub(crate) const TOLERANCE: f64 = 1e-7;

const NONE: u32 = u32::MAX;

/// An edge of a [`Network`].
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) source: u32,
    pub(crate) target: u32,
    pub(crate) popped: u32,
    pub(crate) pushed: u32,
}

impl Link {
    /// What the move adds to the weight of all cells.
    pub(crate) fn gain(self, weights: &[f64]) -> f64 {
        weights[self.pushed as usize] - weights[self.popped as usize]
    }

    /// Adds the cells that `times` such moves push and pop to `counts`.
    pub(crate) fn count(self, times: f64, counts: &mut [f64]) {
        counts[self.pushed as usize] += times;
        counts[self.popped as usize] -= times;
    }

    pub(crate) fn reversed(self) -> Link {
        Link { source: self.target, target: self.source, ..self }
    }
}

pub(crate) struct Network {
    /// In the order of the component's edges.
    pub(crate) links: Vec<Link>,
    /// For each node, an edge of the graph that leaves it.
    pub(crate) nodes: Vec<u32>,
    /// For each cell, an edge of the graph that pops it.
    pub(crate) cells: Vec<u32>,
}

/// A breadth-first spanning forest.
pub(crate) struct Forest {
    /// The nodes, each after its parent.
    pub(crate) order: Vec<u32>,
    /// The link into each node but a root.
    pub(crate) parents: Vec<Option<Link>>,
}

impl Forest {
    pub(crate) fn new(nodes: usize, links: &[Link]) -> Forest {
        // The links out of each node, as linked lists.
        let (mut first, mut next) = (vec![NONE; nodes], vec![NONE; links.len()]);
        for (number, link) in links.iter().enumerate().rev() {
            next[number] = std::mem::replace(&mut first[link.source as usize], number as u32);
        }
        let (mut order, mut parents, mut is_seen) = (vec![], vec![None; nodes], vec![false; nodes]);
        for root in 0..nodes {
            let mut done = order.len();
            order.extend((!std::mem::replace(&mut is_seen[root], true)).then_some(root as u32));
            while let Some(&node) = order.get(done) {
                let mut number = first[node as usize] as usize;
                while let Some(&link) = links.get(number) {
                    if !std::mem::replace(&mut is_seen[link.target as usize], true) {
                        parents[link.target as usize] = Some(link);
                        order.push(link.target);
                    }
                    number = next[number] as usize;
                }
                done += 1;
            }
        }
        Forest { order, parents }
    }

    /// The gain on the path from its root to each node.
    pub(crate) fn heights(&self, weights: &[f64]) -> Vec<f64> {
        let mut heights = vec![0.0; self.parents.len()];
        for link in self.order.iter().filter_map(|&node| self.parents[node as usize]) {
            heights[link.target as usize] = heights[link.source as usize] + link.gain(weights);
        }
        heights
    }

    /// The links from `node` back to its root.
    pub(crate) fn path(&self, node: u32) -> impl Iterator<Item = Link> {
        std::iter::successors(self.parents[node as usize], |link| {
            self.parents[link.source as usize]
        })
    }
}

impl Network {
    pub(crate) fn new(graph: &Graph, component: &[u32]) -> Network {
        let (mut nodes, mut cells) = (vec![], vec![]);
        let (mut node_numbers, mut cell_numbers) = (FxHashMap::default(), FxHashMap::default());
        let meet = |numbers: &mut FxHashMap<u32, u32>, edges: &mut Vec<u32>, key, edge| {
            numbers.entry(key).or_insert_with(|| {
                edges.push(edge);
                edges.len() as u32 - 1
            });
        };
        for &edge in component {
            meet(&mut node_numbers, &mut nodes, graph.arcs[edge as usize].source, edge);
            meet(&mut cell_numbers, &mut cells, graph.arcs[edge as usize].popped, edge);
        }
        let links = component.iter().map(|&edge| graph.arcs[edge as usize]).map(|arc| Link {
            source: node_numbers[&arc.source],
            target: node_numbers[&arc.target],
            popped: cell_numbers[&arc.popped],
            pushed: cell_numbers[&arc.pushed],
        });
        Network { links: links.collect(), nodes, cells }
    }

    /// By Bellman and Ford: the greatest gain on a path to each node, or else some cycles that gain.
    pub(crate) fn longest_paths(
        &self,
        weights: &[f64],
        meter: &Meter,
    ) -> Result<Result<Vec<f64>, Vec<Vec<Link>>>, Stop> {
        let (mut best, mut last) = (vec![0.0; self.nodes.len()], vec![NONE; self.nodes.len()]);
        for pass in 0.. {
            meter.spend(self.links.len() / 2 + self.nodes.len())?;
            let mut has_changed = false;
            for (number, link) in (0..).zip(&self.links) {
                let gain = best[link.source as usize] + link.gain(weights);
                if gain > best[link.target as usize] + TOLERANCE {
                    (best[link.target as usize], last[link.target as usize]) = (gain, number);
                    has_changed = true;
                }
            }
            if !has_changed {
                break;
            } else if pass >= 2
                && let cycles @ [_, ..] = &self.cycles_among(&last)[..]
            {
                return Ok(Err(cycles.to_vec()));
            }
        }
        Ok(Ok(best))
    }

    /// The cycles that are met by going back along the `last` link into each node.
    fn cycles_among(&self, last: &[u32]) -> Vec<Vec<Link>> {
        let back = |node: u32| self.links.get(last[node as usize] as usize).copied();
        let (mut met_from, mut cycles) = (vec![NONE; last.len()], vec![]);
        for start in 0..last.len() as u32 {
            let mut node = start;
            while let (NONE, Some(link)) = (met_from[node as usize], back(node)) {
                (met_from[node as usize], node) = (start, link.source);
            }
            if met_from[node as usize] == start {
                let before = |link: &Link| back(link.source).filter(|_| link.source != node);
                cycles.push(std::iter::successors(back(node), before).collect());
            }
        }
        cycles
    }
}
