//! The space in which weights are looked for. The linear program's cost grows with the cube of its
//! dimension, so every direction that cannot help is taken out first.

use immobilizer_certificate::Graph;
use immobilizer_limits::{Meter, Stop};
use petgraph::unionfind::UnionFind;

use crate::network::{Forest, Link, Network, TOLERANCE};

/// How many cycles are eliminated before the weights are drawn anew.
const BATCH: usize = 16;

/// Vectors of one weight for each cell of a network.
pub(crate) struct Basis(pub(crate) Vec<Vec<f64>>);

impl Basis {
    /// All weights, up to what a potential can stand in for. Cells are edges between tags, and the cells
    /// of a stack form a path; so weights on a spanning forest of the tags add up to a function of the top.
    pub(crate) fn of_cells(graph: &Graph, network: &Network) -> Basis {
        let mut uses = vec![0; network.cells.len()];
        network.links.iter().for_each(|link| uses[link.popped as usize] += 1);
        let mut cells: Vec<usize> = (0..uses.len()).collect();
        cells.sort_by_key(|&cell| -uses[cell]);
        let tags =
            |cell: usize| graph.cell_tags[graph.arcs[network.cells[cell] as usize].popped as usize];
        let most = cells.iter().flat_map(|&cell| tags(cell)).max().unwrap_or(0);
        let mut forest = UnionFind::new(most as usize + 1);
        cells.retain(|&cell| !forest.union(tags(cell)[0], tags(cell)[1]));
        Basis(
            cells
                .iter()
                .map(|&cell| (0..uses.len()).map(|other| f64::from(other == cell)).collect())
                .collect(),
        )
    }

    /// The weights with these coordinates.
    pub(crate) fn combine(&self, coordinates: impl IntoIterator<Item = f64>) -> Vec<f64> {
        let mut weights = vec![0.0; self.0.first().map_or(0, Vec::len)];
        for (vector, times) in self.0.iter().zip(coordinates).filter(|(_, times)| *times != 0.0) {
            weights.iter_mut().zip(vector).for_each(|(weight, part)| *weight += times * part);
        }
        weights
    }

    /// What each vector makes of these `counts` of cells.
    pub(crate) fn weigh(&self, counts: &[f64]) -> Vec<f64> {
        let counts: Vec<_> =
            counts.iter().enumerate().filter(|(_, count)| **count != 0.0).collect();
        let sums = self
            .0
            .iter()
            .map(|vector| counts.iter().map(|&(cell, count)| vector[cell] * count).sum());
        sums.map(|sum: f64| if sum.abs() < TOLERANCE { 0.0 } else { sum }).collect()
    }

    /// Keeps the weights under which every cycle among the `balanced` links gains nothing, by Gaussian
    /// elimination. Those links lie on closed walks that pop all they push, so no measure lowers them.
    pub(crate) fn keep_level(
        &mut self,
        balanced: &[Link],
        network: &Network,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let (forest, mut unchecked) = (Forest::new(network.nodes.len(), balanced), balanced.iter());
        while !self.0.is_empty() && unchecked.len() > 0 {
            meter.spend(network.nodes.len() + BATCH * self.0.len() * network.cells.len() / 16)?;
            // Weights in general position gain nothing on a cycle only if no weights do.
            let weights = self.combine(
                (2..).map(|place| f64::from(place).sqrt().sqrt().fract() + 1.0 / f64::from(place)),
            );
            let heights = forest.heights(&weights);
            let gain = |link: &Link| {
                heights[link.source as usize] + link.gain(&weights) - heights[link.target as usize]
            };
            let mut gains: Vec<f64> = vec![];
            while gains.len() < BATCH
                && let Some(link) = unchecked.next()
            {
                let gain = gain(link).abs();
                if gains.iter().chain([&0.0]).all(|known| (gain - known).abs() > TOLERANCE) {
                    gains.push(gain);
                    let mut counts = vec![0.0; network.cells.len()];
                    link.count(1.0, &mut counts);
                    forest.path(link.source).for_each(|link| link.count(1.0, &mut counts));
                    forest.path(link.target).for_each(|link| link.count(-1.0, &mut counts));
                    self.eliminate(&counts);
                }
            }
        }
        Ok(())
    }

    /// Keeps the weights that make nothing of `counts`. A pivot near 1 keeps them whole numbers.
    fn eliminate(&mut self, counts: &[f64]) {
        let mut sums = self.weigh(counts);
        let oddness = |&place: &usize| (sums[place].abs() - 1.0).abs();
        let places = (0..sums.len()).filter(|&place| sums[place] != 0.0);
        let Some(place) = places.min_by(|a, b| oddness(a).total_cmp(&oddness(b))) else { return };
        let (pivot, pivot_sum) = (self.0.swap_remove(place), sums.swap_remove(place));
        for (vector, sum) in self.0.iter_mut().zip(sums).filter(|(_, sum)| *sum != 0.0) {
            vector
                .iter_mut()
                .zip(&pivot)
                .for_each(|(weight, part)| *weight -= sum / pivot_sum * part);
        }
    }
}
