//! The states as nodes and the policy's moves as edges.

use immobilizer_policy::{Policy, Table, TableError};
use immobilizer_state::{CardsError, DenseIndex, Move, Moves, PackedState, View, check_cards};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::UndoTable;

/// Every state of N cards, with an edge for each move the policy allows. None leaves the goal.
///
/// A reference to it implements petgraph's visiting traits, with
/// [`StateIndex`](immobilizer_state::StateIndex) as the node. petgraph counts nodes in `usize`, so on a
/// 32-bit target those traits panic above 11 cards.
#[derive(Clone, Debug)]
pub struct PolicyGraph {
    index: DenseIndex,
    goal: PackedState,
    /// By the same row numbers as `undo`.
    moves: Box<[Moves; 4096]>,
    undo: UndoTable,
}

impl PolicyGraph {
    /// The most cards that [`to_petgraph`](Self::to_petgraph) takes.
    pub const MAX_STORED_CARDS: usize = 9;

    /// The graph of `policy` for 1 to 15 cards.
    pub fn new<P: Policy + ?Sized>(cards: usize, policy: &P) -> Result<PolicyGraph, TableError> {
        DenseIndex::new(cards)?;
        Ok(PolicyGraph::from_table(&Table::compile(cards, policy)?)?)
    }

    /// The graph of a compiled policy.
    pub fn from_table(table: &Table) -> Result<PolicyGraph, CardsError> {
        let index = DenseIndex::new(table.cards())?;
        let undo = UndoTable::new(table);
        let mut moves = Box::new([Moves::NONE; 4096]);
        for view in View::all(table.cards()) {
            moves[undo.row(view.numbers())] = table.moves(view);
        }
        Ok(PolicyGraph { index, goal: index.goal(), moves, undo })
    }

    /// The numbering of the states.
    #[inline(always)]
    pub fn index(&self) -> &DenseIndex {
        &self.index
    }

    /// The goal.
    #[inline(always)]
    pub fn goal(&self) -> PackedState {
        self.goal
    }

    /// The moves into each state, for code that handles many states at once.
    #[doc(hidden)]
    #[inline(always)]
    pub fn undo_table(&self) -> &UndoTable {
        &self.undo
    }

    /// The moves of the view that `state` shows, even if it is the goal.
    #[inline(always)]
    pub fn moves_of_view(&self, state: PackedState) -> Moves {
        self.moves_of_tops(state.tops())
    }

    /// The moves of the view with these [numbers](View::numbers).
    #[inline(always)]
    pub fn moves_of_tops(&self, tops: [u16; 3]) -> Moves {
        self.moves[self.undo.row(tops)]
    }

    /// The moves allowed from `state`.
    #[inline(always)]
    pub fn moves(&self, state: PackedState) -> Moves {
        if state == self.goal { Moves::NONE } else { self.moves_of_view(state) }
    }

    /// Each allowed move from `state`, in order, and where it leads.
    #[inline(always)]
    pub fn successors(
        &self,
        state: PackedState,
    ) -> impl Iterator<Item = (Move, PackedState)> + use<> {
        self.moves(state).iter().map(move |step| (step, state.after(step)))
    }

    /// Each allowed move into `state`, and where it comes from.
    #[inline(always)]
    pub fn predecessors(
        &self,
        state: PackedState,
    ) -> impl Iterator<Item = (Move, PackedState)> + use<> {
        let (mut undoings, goal) = (self.undo.undoings(state), self.goal);
        std::iter::from_fn(move || {
            while let Some(undoing) = undoings.pop() {
                let (step, before) = (undoing.reversed(), state.after(undoing));
                if before != goal {
                    return Some((step, before));
                }
            }
            None
        })
    }

    /// The same graph, stored. Node `i` is the state with index `i`.
    pub fn to_petgraph(&self) -> Result<DiGraph<PackedState, Move>, CardsError> {
        check_cards(self.index.cards(), Self::MAX_STORED_CARDS, "a stored graph")?;
        let states = self.index.states();
        let mut graph = DiGraph::with_capacity(states as usize, states as usize);
        self.index.iter().for_each(|state| _ = graph.add_node(state));
        for node in graph.node_indices() {
            for (step, next) in self.successors(graph[node]) {
                graph.add_edge(node, NodeIndex::new(self.index.rank_packed(next).0 as usize), step);
            }
        }
        Ok(graph)
    }
}
