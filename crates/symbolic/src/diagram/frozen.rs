//! A compact copy of some sets, which outlives the store's collections.

use immobilizer_limits::{Reservation, Stop};
use rustc_hash::FxHashMap;

use super::{Node, Store};

/// A copied node's entry in the map of those already copied, with room to grow.
const MAP_BYTES_PER_NODE: u64 = 32;

pub(crate) struct Frozen<'a> {
    /// The lists, children before parents. A child is the number of its list; 0 is the empty set
    /// and 1 the empty word.
    children: Vec<u32>,
    /// Where each list starts, and where the last ends.
    starts: Vec<u32>,
    roots: Vec<u32>,
    memory: Reservation<'a>,
}

impl<'a> Frozen<'a> {
    pub(crate) fn new(store: &Store<'a>, roots: &[Node]) -> Result<Frozen<'a>, Stop> {
        let memory = store.meter.watch.reserve(0)?;
        let mut frozen = Frozen { children: vec![], starts: vec![0; 3], roots: vec![], memory };
        let mut copies = FxHashMap::from_iter([(Node::EMPTY, 0), (Node::DONE, 1)]);
        for &root in roots {
            let copy = frozen.copy(store, root, &mut copies, &mut vec![])?;
            frozen.roots.push(copy);
        }
        frozen.children.shrink_to_fit();
        frozen.starts.shrink_to_fit();
        frozen.memory.resize(frozen.bytes())?;
        Ok(frozen)
    }

    fn copy(
        &mut self,
        store: &Store,
        node: Node,
        copies: &mut FxHashMap<Node, u32>,
        lists: &mut Vec<u32>,
    ) -> Result<u32, Stop> {
        if node == Node::EMPTY {
            return Ok(0);
        } else if let Some(&copy) = copies.get(&node) {
            return Ok(copy);
        }
        let start = lists.len();
        for &child in store.list(node) {
            let copy = self.copy(store, Node(child), copies, lists)?;
            lists.push(copy);
        }
        store.meter.spend(2 * (lists.len() - start))?;
        if copies.len().is_multiple_of(4096) {
            self.memory.resize(2 * self.bytes() + MAP_BYTES_PER_NODE * copies.len() as u64)?;
        }
        let copy = self.starts.len() as u32 - 1;
        self.children.extend(lists.drain(start..));
        self.starts.push(self.children.len() as u32);
        copies.insert(node, copy);
        Ok(copy)
    }

    pub(crate) fn bytes(&self) -> u64 {
        4 * (self.children.len() + self.starts.len() + self.roots.len()) as u64
    }

    fn list(&self, node: u32) -> &[u32] {
        &self.children[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// Whether the set of one root holds `word`.
    pub(crate) fn contains(&self, root: usize, word: &[usize]) -> bool {
        let step = |node, &label| self.list(node).get(label).copied();
        word.iter().try_fold(self.roots[root], step) == Some(1)
    }

    /// Puts the sets back into a store.
    pub(super) fn thaw(&self, store: &mut Store, roots: &mut [Node]) -> Result<(), Stop> {
        let mut nodes = vec![Node::EMPTY, Node::DONE];
        for copy in 2..self.starts.len() as u32 - 1 {
            let start = store.scratch.len();
            store.scratch.extend(self.list(copy).iter().map(|&child| nodes[child as usize].0));
            nodes.push(store.finish(start)?);
        }
        roots.iter_mut().zip(&self.roots).for_each(|(root, &copy)| *root = nodes[copy as usize]);
        Ok(())
    }
}
