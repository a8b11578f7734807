//! Sets of words as shared, acyclic automata: multi-valued decision diagrams.
//!
//! A node lists a child for each label. The set of a node is, for each label, that label followed by
//! the set of the child. Equal lists are stored once and trailing empty children are dropped, so two
//! nodes are the same set exactly when they are the same node.
//!
//! A word is three stacks of labels, each closed by [`END`].

mod frozen;
mod query;
mod store;
mod transpose;

pub(crate) use self::{frozen::Frozen, store::Store, transpose::Labels};

/// The label that closes a stack. In front of a word it stands for no card.
pub(crate) const END: usize = 0;

/// A set of words, known by where its list lies in a [`Store`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Node(u32);

impl Node {
    /// No word.
    pub(crate) const EMPTY: Node = Node(0);
    /// The word of no labels.
    pub(crate) const DONE: Node = Node(store::HEADER as u32);
}
