//! Tests the methods of the census against each other.

use immobilizer_graph::PolicyGraph;
use immobilizer_limits::Watch;
use immobilizer_testkit::varied;

use super::*;

/// Marking stands behind the quicker methods, and so would hide a tree that they lose.
#[test]
fn families_and_marking_take_the_same_census() {
    let sizes = [(1, 20), (2, 100), (3, 200), (4, 200), (5, 100), (6, 60), (7, 20)];
    for (cards, seed) in sizes.into_iter().flat_map(|(n, all)| (0..all).map(move |s| (n, s))) {
        let graph = PolicyGraph::new(cards, &varied(cards, seed, 0.0)).unwrap();
        let watch = Watch::default();
        let forest = Forest::new(Site::new(&graph, &watch)).unwrap();
        let marked = marking::census(forest).unwrap();
        let sampled = large_trees(forest, marked.stuck, &mut drop).unwrap();
        for (begun, roots) in [sampled, Default::default()] {
            let forest = Forest { counted: &roots, ..forest };
            let census = families::complete(begun, forest, marked.stuck, u64::MAX).unwrap();
            assert_eq!(census.as_ref(), Some(&marked), "{cards} cards, seed {seed}");
        }
    }
}
