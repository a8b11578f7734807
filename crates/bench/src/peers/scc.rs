//! The petgraph peer: stores a policy's whole graph and asks for its strongly connected components.
//!
//! No move leads from a state to itself, so the graph is acyclic exactly when each state is a
//! component of its own. `kosaraju_scc` is used because `tarjan_scc` overflows the stack.

use petgraph::{Graph, algo::kosaraju_scc, graph::NodeIndex};

use crate::state::{self, State};

/// Whether a graph has a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Shape {
    Acyclic,
    Cyclic,
}

/// The shape of the graph with an edge from each state but the goal to each of its successors.
///
/// `edges` is an upper bound, so that the graph is allocated once.
pub fn shape<I>(cards: u32, edges: usize, successors: impl Fn(State) -> I) -> Shape
where
    I: IntoIterator<Item = State>,
{
    let (states, goal) = (state::count(cards), State::goal(cards));
    let node = |state: State| NodeIndex::new(state.index(cards));
    let mut graph = Graph::<(), ()>::with_capacity(states, edges);
    for _ in 0..states {
        graph.add_node(());
    }
    state::for_each(cards, |state| {
        if state != goal {
            let source = node(state);
            for successor in successors(state) {
                graph.add_edge(source, node(successor), ());
            }
        }
    });
    assert!((states - 1..=edges).contains(&graph.edge_count()), "some state has no move");
    if kosaraju_scc(&graph).len() == states { Shape::Acyclic } else { Shape::Cyclic }
}
