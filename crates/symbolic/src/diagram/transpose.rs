//! Carries a label between the front of the words and the top of one of their stacks.
//!
//! Both directions are made of one step: swap two neighbouring labels in every word of a node. That
//! is a transposition of the node's matrix of grandchildren, so it needs no union. Each result is
//! remembered in the node itself.

use immobilizer_limits::Stop;

use super::{END, Node, Store};

/// What happens to two neighbouring labels when their cards change places.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Labels {
    /// They stay as they are.
    Fixed,
    /// Each is its card's rank, from 1, among the cards from there on, so one of them changes.
    Ranks,
}

const SINK: usize = 0;
const RAISE: usize = 2;

impl Store<'_> {
    /// Moves the first label of each word to the top of the stack after `passed` others. A first
    /// label of [`END`] is dropped instead, and that stack must then be empty.
    pub(crate) fn sink(&mut self, node: Node, passed: usize) -> Result<Node, Stop> {
        if passed == 0 {
            return match self.child(node, END) {
                Node::EMPTY => Ok(node),
                rest => self.with_child(node, END, self.child(rest, END)),
            };
        }
        self.remembered(node, SINK + passed - 1, |store| {
            let start = store.scratch.len();
            store.push_list(node);
            store.swap(start)?;
            store.map_list(start, passed, Store::sink)?;
            store.finish(start)
        })
    }

    /// The inverse of [`sink`](Self::sink): brings the top of the stack after `passed` others to
    /// the front, or puts [`END`] there if that stack is empty.
    pub(crate) fn raise(&mut self, node: Node, passed: usize) -> Result<Node, Stop> {
        if passed == 0 {
            return match self.child(node, END) {
                Node::EMPTY => Ok(node),
                rest => self.make(&[rest]).and_then(|empty| self.with_child(node, END, empty)),
            };
        }
        self.remembered(node, RAISE + passed - 1, |store| {
            let start = store.scratch.len();
            store.push_list(node);
            store.map_list(start, passed, Store::raise)?;
            store.swap(start)?;
            store.finish(start)
        })
    }

    #[inline]
    fn remembered(
        &mut self,
        node: Node,
        slot: usize,
        compute: impl FnOnce(&mut Self) -> Result<Node, Stop>,
    ) -> Result<Node, Stop> {
        if *self.memo(node, slot) == 0 && node != Node::EMPTY {
            *self.memo(node, slot) = compute(self)?.0;
        }
        Ok(Node(*self.memo(node, slot)))
    }

    /// Applies `carry` to each child of the list on top of the scratch stack.
    #[inline]
    fn map_list(
        &mut self,
        start: usize,
        passed: usize,
        carry: impl Fn(&mut Self, Node, usize) -> Result<Node, Stop>,
    ) -> Result<(), Stop> {
        for at in start..self.scratch.len() {
            if self.scratch[at] != 0 {
                let passed = passed - usize::from(at - start == END);
                self.scratch[at] = carry(self, Node(self.scratch[at]), passed)?.0;
            }
        }
        Ok(())
    }

    /// Replaces the list on top of the scratch stack by that of its words with their first two
    /// labels swapped.
    fn swap(&mut self, start: usize) -> Result<(), Stop> {
        let (columns, ranks) = (self.scratch.len() - start, self.labels == Labels::Ranks);
        let widest = self.scratch[start..].iter().map(|&child| self.width(Node(child))).max();
        let rows = widest.unwrap_or(0) + usize::from(ranks);
        // The matrix lies above the room that the new list takes.
        let matrix = start + rows.max(columns);
        self.meter.spend(rows * columns / 4)?;
        self.scratch.resize(matrix + rows * columns, 0);
        for first in 0..columns {
            let (list, scratch) = self.list_and_scratch(Node(self.scratch[start + first]));
            for (second, &rest) in list.iter().enumerate() {
                let (row, column) = match ranks && first != END && second != END {
                    true if second >= first => (second + 1, first),
                    true => (second, first - 1),
                    false => (second, first),
                };
                scratch[matrix + row * columns + column] = rest;
            }
        }
        for row in 0..rows {
            let list = matrix + row * columns;
            self.scratch[start + row] = self.intern(list, list + columns)?.0;
        }
        self.scratch.truncate(start + rows);
        Ok(())
    }
}
