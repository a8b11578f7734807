//! petgraph's traits, so that its algorithms run on the graph without storing it.

use std::{iter::Map, ops::Range};

use immobilizer_state::{Move, StateIndex};
use petgraph::{Directed, Direction, visit::*};

use crate::{PolicyGraph, Visited, visited::narrow};

type Iter<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

/// One allowed move of a [`PolicyGraph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    source: StateIndex,
    target: StateIndex,
    step: Move,
}

impl EdgeRef for Edge {
    type NodeId = StateIndex;
    type EdgeId = (StateIndex, Move);
    type Weight = Move;

    fn source(&self) -> StateIndex {
        self.source
    }
    fn target(&self) -> StateIndex {
        self.target
    }
    fn weight(&self) -> &Move {
        &self.step
    }
    fn id(&self) -> Self::EdgeId {
        (self.source, self.step)
    }
}

impl PolicyGraph {
    fn edges_at(&self, node: StateIndex, direction: Direction) -> Iter<'_, Edge> {
        let index = self.index();
        let state = index.unrank_packed(node);
        match direction {
            Direction::Outgoing => Box::new(self.successors(state).map(move |(step, next)| Edge {
                source: node,
                target: index.rank_packed(next),
                step,
            })),
            Direction::Incoming => Box::new(self.predecessors(state).map(move |(step, before)| {
                Edge { source: index.rank_packed(before), target: node, step }
            })),
        }
    }
}

impl GraphBase for PolicyGraph {
    type NodeId = StateIndex;
    type EdgeId = (StateIndex, Move);
}

impl GraphProp for PolicyGraph {
    type EdgeType = Directed;
}

impl Data for PolicyGraph {
    type NodeWeight = ();
    type EdgeWeight = Move;
}

impl NodeCount for PolicyGraph {
    fn node_count(&self) -> usize {
        narrow(self.index().states())
    }
}

impl NodeIndexable for PolicyGraph {
    fn node_bound(&self) -> usize {
        self.node_count()
    }
    fn to_index(&self, node: StateIndex) -> usize {
        narrow(node.0)
    }
    fn from_index(&self, index: usize) -> StateIndex {
        StateIndex(index as u64)
    }
}

impl NodeCompactIndexable for PolicyGraph {}

impl Visitable for PolicyGraph {
    type Map = Visited;

    fn visit_map(&self) -> Visited {
        Visited::with_room_for(self.index().states())
    }
    fn reset_map(&self, map: &mut Visited) {
        *map = self.visit_map();
    }
}

impl IntoNodeIdentifiers for &PolicyGraph {
    type NodeIdentifiers = Map<Range<u64>, fn(u64) -> StateIndex>;

    fn node_identifiers(self) -> Self::NodeIdentifiers {
        (0..self.index().states()).map(StateIndex)
    }
}

impl<'a> IntoNodeReferences for &'a PolicyGraph {
    type NodeRef = (StateIndex, ());
    type NodeReferences = Iter<'a, Self::NodeRef>;

    fn node_references(self) -> Self::NodeReferences {
        Box::new(self.node_identifiers().map(|node| (node, ())))
    }
}

impl<'a> IntoNeighbors for &'a PolicyGraph {
    type Neighbors = Iter<'a, StateIndex>;

    fn neighbors(self, node: StateIndex) -> Self::Neighbors {
        self.neighbors_directed(node, Direction::Outgoing)
    }
}

impl<'a> IntoNeighborsDirected for &'a PolicyGraph {
    type NeighborsDirected = Iter<'a, StateIndex>;

    fn neighbors_directed(self, node: StateIndex, direction: Direction) -> Self::NeighborsDirected {
        let far_end = move |edge: Edge| if edge.source == node { edge.target } else { edge.source };
        Box::new(self.edges_at(node, direction).map(far_end))
    }
}

impl<'a> IntoEdgeReferences for &'a PolicyGraph {
    type EdgeRef = Edge;
    type EdgeReferences = Iter<'a, Edge>;

    fn edge_references(self) -> Self::EdgeReferences {
        Box::new(self.node_identifiers().flat_map(move |node| self.edges(node)))
    }
}

impl<'a> IntoEdges for &'a PolicyGraph {
    type Edges = Iter<'a, Edge>;

    fn edges(self, node: StateIndex) -> Self::Edges {
        self.edges_at(node, Direction::Outgoing)
    }
}

impl<'a> IntoEdgesDirected for &'a PolicyGraph {
    type EdgesDirected = Iter<'a, Edge>;

    fn edges_directed(self, node: StateIndex, direction: Direction) -> Self::EdgesDirected {
        self.edges_at(node, direction)
    }
}
