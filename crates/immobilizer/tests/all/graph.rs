//! The implicit graph has the oracle's edges, and petgraph's algorithms run on it.

use immobilizer::petgraph::{Direction::*, algo, visit::*};
use immobilizer::{PolicyGraph, StateIndex, catalog};
use immobilizer_testkit::{Oracle, varied};

#[test]
fn successors_and_predecessors_are_the_oracles() {
    for (cards, seed) in (1..=4).flat_map(|cards| (0..20).map(move |seed| (cards, seed))) {
        let policy = varied(cards, seed, 0.3);
        let (graph, oracle) =
            (PolicyGraph::new(cards, &policy).unwrap(), Oracle::new(cards, &policy));
        let node = |at: usize| graph.index().rank(&oracle.states[at]).unwrap();
        let sorted = |mut edges: Vec<(StateIndex, StateIndex)>| {
            edges.sort();
            edges
        };
        let edges = oracle.all().flat_map(|at| oracle.next[at].iter().map(move |&to| (at, to)));
        let expected = sorted(edges.map(|(from, to)| (node(from), node(to))).collect());
        for direction in [Outgoing, Incoming] {
            let edges = graph.node_identifiers().flat_map(|n| graph.edges_directed(n, direction));
            assert_eq!(
                sorted(edges.map(|edge| (edge.source(), edge.target())).collect()),
                expected
            );
        }
        let stored = graph.to_petgraph().unwrap();
        let index = |node: petgraph::graph::NodeIndex| StateIndex(node.index() as u64);
        let edges =
            stored.edge_references().map(|edge| (index(edge.source()), index(edge.target())));
        assert_eq!(sorted(edges.collect()), expected);
    }
}

#[test]
fn petgraphs_algorithms_run_on_it() {
    let fzy = PolicyGraph::new(5, &catalog::fzy()).unwrap();
    assert_eq!(algo::toposort(&fzy, None).unwrap().len(), 2520);
    let goal = fzy.index().rank_packed(fzy.goal());
    let distances = algo::dijkstra(Reversed(&fzy), goal, None, |_| 1);
    assert_eq!(distances.values().max(), Some(&38));
    let wrong = PolicyGraph::new(5, &catalog::fails_at_4()).unwrap();
    assert_eq!(algo::kosaraju_scc(&wrong).iter().filter(|part| part.len() > 1).count(), 5);
    assert!(PolicyGraph::new(10, &catalog::fzy()).unwrap().to_petgraph().is_err());
}
