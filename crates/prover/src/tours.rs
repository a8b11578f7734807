//! A ready supply of closed walks, which is quicker to search than the graph.

use crate::network::{Forest, Link, Network, TOLERANCE};

/// For each link, one closed walk that takes it: from the root to the link, and back, by shortest paths.
pub(crate) struct Tours<'a> {
    network: &'a Network,
    out: Forest,
    back: Forest,
}

impl<'a> Tours<'a> {
    pub(crate) fn new(network: &'a Network) -> Tours<'a> {
        let reversed: Vec<_> = network.links.iter().map(|link| link.reversed()).collect();
        let [out, back] =
            [&network.links, &reversed].map(|links| Forest::new(network.nodes.len(), links));
        Tours { network, out, back }
    }

    /// How many more of each cell they push than pop, all together.
    pub(crate) fn surplus(&self) -> Vec<f64> {
        let mut counts = vec![0.0; self.network.cells.len()];
        let mut visits = [(); 2].map(|()| vec![0.0; self.network.nodes.len()]);
        for link in &self.network.links {
            link.count(1.0, &mut counts);
            visits[0][link.source as usize] += 1.0;
            visits[1][link.target as usize] += 1.0;
        }
        for (forest, mut visits) in [&self.out, &self.back].into_iter().zip(visits) {
            for link in forest.order.iter().rev().filter_map(|&node| forest.parents[node as usize])
            {
                link.count(visits[link.target as usize], &mut counts);
                visits[link.source as usize] += visits[link.target as usize];
            }
        }
        counts
    }

    /// Up to `most` of them that gain under `weights`: the greatest gain in each stretch of the links.
    pub(crate) fn gaining(&self, weights: &[f64], most: usize) -> Vec<Vec<Link>> {
        let [out, back] = [&self.out, &self.back].map(|forest| forest.heights(weights));
        let best = |stretch: &[Link]| {
            let mut best = (TOLERANCE, None);
            for &link in stretch {
                let gain =
                    out[link.source as usize] + link.gain(weights) + back[link.target as usize];
                if gain > best.0 {
                    best = (gain, Some(link));
                }
            }
            best.1
        };
        let links =
            self.network.links.chunks(self.network.links.len().div_ceil(most)).filter_map(best);
        links
            .map(|link| {
                self.out
                    .path(link.source)
                    .chain([link])
                    .chain(self.back.path(link.target))
                    .collect()
            })
            .collect()
    }
}
