//! Counts the components by size, without keeping them.

use std::collections::BTreeMap;

use immobilizer_graph::PolicyGraph;
use immobilizer_limits::{Stop, Watch};
use immobilizer_state::StateIndex;

use super::{Component, SETS, Sink, find};
use crate::{set::StateSet, site::Site, wave::Wave};

/// The strongly connected components of a policy's graph, counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Components {
    /// For each size, how many components have it.
    pub sizes: BTreeMap<u64, u64>,
    /// The same for the bottom components, which no move leaves. The goal is always one.
    pub bottom_sizes: BTreeMap<u64, u64>,
    /// The first [`LISTED`](Self::LISTED) bottom components, by size and then by least state.
    pub smallest_bottoms: Vec<Component>,
}

impl Components {
    /// The most bottom components that are listed one by one.
    pub const LISTED: usize = 1000;

    /// How many components there are.
    pub fn count(&self) -> u64 {
        self.sizes.values().sum()
    }

    /// How many of them no move leaves.
    pub fn bottom_count(&self) -> u64 {
        self.bottom_sizes.values().sum()
    }

    fn trim(&mut self) {
        self.smallest_bottoms.sort_unstable();
        self.smallest_bottoms.truncate(Self::LISTED);
    }
}

/// One thread's share of the count.
#[derive(Default)]
struct Tally {
    counts: Components,
    /// No bottom component past this one can be among the smallest.
    cutoff: Option<Component>,
}

impl Sink for Tally {
    #[inline(always)]
    fn found(&mut self, component: Component, _: impl Iterator<Item = StateIndex>) {
        *self.counts.sizes.entry(component.size).or_default() += 1;
        if component.is_bottom {
            *self.counts.bottom_sizes.entry(component.size).or_default() += 1;
            if self.cutoff.is_none_or(|cutoff| component < cutoff) {
                self.counts.smallest_bottoms.push(component);
            }
            if self.counts.smallest_bottoms.len() == 2 * Components::LISTED {
                self.counts.trim();
                self.cutoff = self.counts.smallest_bottoms.last().copied();
            }
        }
    }
}

/// Counts the components of `graph`, on the current rayon pool.
pub fn components(graph: &PolicyGraph, watch: &Watch) -> Result<Components, Stop> {
    let site = Site::new(graph, watch);
    site.require_sets(SETS)?;
    tally(site, site.set()?, Wave::new(site)?)
}

/// Counts the components outside `done`.
pub(crate) fn tally<'a>(
    site: Site<'a>,
    done: StateSet<'a>,
    wave: Wave<'a>,
) -> Result<Components, Stop> {
    let mut all = Components::default();
    for Tally { counts, .. } in find(site, done, wave, Tally::default)? {
        for (sum, part) in
            [(&mut all.sizes, counts.sizes), (&mut all.bottom_sizes, counts.bottom_sizes)]
        {
            part.into_iter().for_each(|(size, count)| *sum.entry(size).or_default() += count);
        }
        all.smallest_bottoms.extend(counts.smallest_bottoms);
    }
    all.trim();
    Ok(all)
}
