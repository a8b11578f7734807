//! The component analysis against petgraph's, and the pictures drawn from it.

use std::collections::{BTreeMap, BTreeSet};

use immobilizer::petgraph::{algo, visit::EdgeRef};
use immobilizer::{Choices, Component, Components, Error, Picture, Policy, PolicyGraph, Verifier};
use immobilizer_testkit::{named, varied};

fn agrees_with_petgraph(cards: usize, policy: &dyn Policy, verifiers: &[Verifier]) {
    let graph = PolicyGraph::new(cards, policy).unwrap();
    let theirs = algo::condensation(graph.to_petgraph().unwrap(), false);
    let between = || theirs.edge_references().filter(|edge| edge.source() != edge.target());
    let sources: BTreeSet<_> = between().map(|edge| edge.source()).collect();
    let describe = |node: petgraph::graph::NodeIndex| Component {
        size: theirs[node].len() as u64,
        least: *theirs[node].iter().min().unwrap(),
        is_bottom: !sources.contains(&node),
    };
    let parts: Vec<_> = theirs.node_indices().map(describe).collect();
    let edges: BTreeSet<_> =
        between().map(|e| (parts[e.source().index()], parts[e.target().index()])).collect();
    let parts = BTreeSet::from_iter(parts);
    let mut sizes = [BTreeMap::new(), BTreeMap::new()];
    for part in &parts {
        sizes[..=usize::from(part.is_bottom)]
            .iter_mut()
            .for_each(|s| *s.entry(part.size).or_insert(0) += 1);
    }
    for verifier in verifiers {
        let ours = verifier.components(&graph).unwrap();
        assert_eq!([ours.sizes, ours.bottom_sizes], sizes);
        assert!(
            ours.smallest_bottoms
                .iter()
                .eq(parts.iter().filter(|p| p.is_bottom).take(Components::LISTED))
        );
    }
    let ours = verifiers[0].condensation(&graph).unwrap();
    let ends = |edge: petgraph::graph::EdgeReference<()>| {
        (ours.graph[edge.source()], ours.graph[edge.target()])
    };
    assert_eq!(ours.graph.node_weights().copied().collect::<BTreeSet<_>>(), parts);
    assert_eq!(ours.graph.edge_references().map(ends).collect::<BTreeSet<_>>(), edges);
    assert_eq!(ours.graph.edge_count(), edges.len());
    for states in theirs.node_weights() {
        let node = |&state| ours.node_of(graph.index().rank_packed(state));
        assert!(states.iter().all(|state| node(state) == node(&states[0])));
    }
}

#[test]
fn seeded_policies_have_petgraphs_components() {
    for (cards, seed) in (1..=5).flat_map(|cards| (0..72).map(move |seed| (cards, seed))) {
        let policy = varied(cards, seed, [0.0, 0.2, 0.6][seed as usize % 3]);
        agrees_with_petgraph(cards, &policy, &[Verifier::new()]);
    }
}

#[test]
fn racing_threads_count_each_component_once() {
    let verifiers = [16, 1, 2, 5].map(|threads| Verifier::new().threads(threads));
    for name in ["random", "cover-either", "trapped", "slow", "ping-pong"] {
        agrees_with_petgraph(7, &named(name), &verifiers);
    }
    for seed in 0..6 {
        agrees_with_petgraph(7, &varied(7, seed, 0.4), &verifiers);
    }
}

#[test]
fn a_picture_tells_the_kinds_of_state_apart() {
    for (name, choices) in [
        ("fails-at-4", Choices::Every),
        ("trapped", Choices::Every),
        ("trapped", Choices::Random),
        ("choice-with-gap", Choices::Random),
    ] {
        let (verifier, policy) = (Verifier::new().choices(choices), named(name));
        let (dot, report) = (
            verifier.dot(4, &policy, Picture::States).unwrap(),
            verifier.verify(4, &policy).unwrap(),
        );
        let count = |class| dot.matches(class).count() as u64;
        assert_eq!((count("class="), count("\"goal\"")), (360, 1));
        assert_eq!(report.stuck.unwrap(), count("stuck\"") + count("\"no-move\""));
        assert_eq!(report.no_move.unwrap(), count("\"no-move\""));
    }
}

#[test]
fn a_name_stays_text_and_a_huge_picture_is_refused() {
    let policy = named("random").named("a\\\" -> b &amp;\n");
    let dot = Verifier::new().dot(6, &policy, Picture::Condensation).unwrap();
    assert!(dot.contains(r#"label="a\\\" -> b &amp;amp;\\n, 6 cards"#), "{dot}");
    for (name, picture) in [("random", Picture::States), ("fzy", Picture::Condensation)] {
        assert!(matches!(
            Verifier::new().dot(6, &named(name), picture),
            Err(Error::TooLargeToDraw { .. })
        ));
    }
}
