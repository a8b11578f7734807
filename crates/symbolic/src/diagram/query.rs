//! Set operations that leave the labels where they are.

use std::ops::Add;

use immobilizer_limits::{Reservation, Stop};
use rustc_hash::FxHashMap;

use super::{Node, Store, store::hash};

/// A counted node's entry in the map of those already counted, with room to grow.
const BYTES_PER_COUNT: u64 = 96;

impl Store<'_> {
    /// The words of either set. Both must have words of one length.
    #[inline]
    pub(crate) fn union(&mut self, a: Node, b: Node) -> Result<Node, Stop> {
        match (a.min(b), a.max(b)) {
            (a, b) if a == Node::EMPTY || a == b => Ok(b),
            (a, b) => self.merge(a, b),
        }
    }

    fn merge(&mut self, a: Node, b: Node) -> Result<Node, Stop> {
        let hash = hash(&[a.0, b.0]) as usize;
        let [first, second, union] = self.unions[hash & (self.unions.len() - 1)];
        if (first, second) == (a.0, b.0) {
            return Ok(Node(union));
        }
        let start = self.scratch.len();
        for label in 0..self.width(a).max(self.width(b)) {
            let child = self.union(self.child(a, label), self.child(b, label))?;
            self.scratch.push(child.0);
        }
        let union = self.finish(start)?;
        let slot = hash & (self.unions.len() - 1);
        self.unions[slot] = [a.0, b.0, union.0];
        Ok(union)
    }

    /// The set without one word.
    pub(crate) fn without(&mut self, node: Node, word: &[usize]) -> Result<Node, Stop> {
        let Some((&label, rest)) = word.split_first() else { return Ok(Node::EMPTY) };
        if self.child(node, label) == Node::EMPTY {
            return Ok(node);
        }
        let child = self.without(self.child(node, label), rest)?;
        self.with_child(node, label, child)
    }

    /// The node with one of its children replaced.
    pub(super) fn with_child(
        &mut self,
        node: Node,
        label: usize,
        child: Node,
    ) -> Result<Node, Stop> {
        let start = self.scratch.len();
        self.push_list(node);
        self.scratch[start + label] = child.0;
        self.finish(start)
    }

    /// How many words the sets hold together, in a type of number whose 1 is `one`.
    pub(crate) fn count<T>(&self, roots: &[Node], one: T) -> Result<T, Stop>
    where
        T: Clone + Default + for<'t> Add<&'t T, Output = T>,
    {
        let mut counts = FxHashMap::from_iter([(Node::EMPTY, T::default()), (Node::DONE, one)]);
        self.sum(&mut roots.iter().copied(), &mut counts, &mut self.meter.watch.reserve(0)?)
    }

    fn sum<T>(
        &self,
        nodes: &mut dyn Iterator<Item = Node>,
        counts: &mut FxHashMap<Node, T>,
        memory: &mut Reservation,
    ) -> Result<T, Stop>
    where
        T: Clone + Default + for<'t> Add<&'t T, Output = T>,
    {
        let mut total = T::default();
        for node in nodes {
            if !counts.contains_key(&node) {
                // Not metered: progress reports count too, and must not change the work.
                self.meter.watch.check_at(counts.len() as u64)?;
                let count = self.sum(
                    &mut self.list(node).iter().map(|&child| Node(child)),
                    counts,
                    memory,
                )?;
                counts.insert(node, count);
                if counts.len().is_multiple_of(4096) {
                    memory.resize(BYTES_PER_COUNT * counts.len() as u64)?;
                }
            }
            total = total + &counts[&node];
        }
        Ok(total)
    }
}
