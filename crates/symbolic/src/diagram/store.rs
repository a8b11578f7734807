//! Keeps each node once, in one array, and clears away those no longer used.

use immobilizer_limits::{Buffer, Meter, Stop};

use super::{Frozen, Labels, Node};
use crate::thresholds::Thresholds;

/// The words in front of a node's children: how many it has, then four remembered results.
pub(super) const HEADER: usize = 5;
/// The work of finding a list in the table, which is mostly a cache miss.
const LOOK_UP_WORK: usize = 24;

pub(crate) struct Store<'a> {
    pub(crate) meter: &'a Meter<'a>,
    pub(super) labels: Labels,
    thresholds: Thresholds,
    words: Buffer<'a, u32>,
    used: usize,
    /// The words used after the last collection.
    live: usize,
    nodes: usize,
    /// Open addressing: a hash in the high half, a node in the low half, 0 where free.
    table: Buffer<'a, u64>,
    /// Recent unions: two nodes and their union. Entries are overwritten freely.
    pub(super) unions: Buffer<'a, [u32; 3]>,
    /// Lists under construction, as a stack.
    pub(super) scratch: Vec<u32>,
}

#[inline]
pub(super) fn hash(children: &[u32]) -> u32 {
    let mix = |hash: u64, &child| {
        (hash.rotate_left(23) ^ u64::from(child)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    (children.iter().fold(1, mix) >> 32) as u32
}

impl<'a> Store<'a> {
    pub(crate) fn new(
        labels: Labels,
        meter: &'a Meter<'a>,
        thresholds: Thresholds,
    ) -> Result<Store<'a>, Stop> {
        Ok(Store {
            meter,
            labels,
            thresholds,
            words: meter.watch.zeroed(1 << 12)?,
            // The two nodes with no children.
            used: 2 * HEADER,
            live: 0,
            nodes: 0,
            table: meter.watch.zeroed(1 << 10)?,
            unions: meter.watch.zeroed(1 << 8)?,
            scratch: vec![],
        })
    }

    /// One more than the node's greatest label.
    #[inline]
    pub(crate) fn width(&self, node: Node) -> usize {
        self.words[node.0 as usize] as usize
    }

    #[inline]
    pub(super) fn list(&self, node: Node) -> &[u32] {
        &self.words[node.0 as usize + HEADER..][..self.width(node)]
    }

    #[inline]
    pub(crate) fn child(&self, node: Node, label: usize) -> Node {
        self.list(node).get(label).map_or(Node::EMPTY, |&child| Node(child))
    }

    /// The node's list, and the scratch stack to build from it.
    #[inline]
    pub(super) fn list_and_scratch(&mut self, node: Node) -> (&[u32], &mut [u32]) {
        let width = self.width(node);
        (&self.words[node.0 as usize + HEADER..][..width], &mut self.scratch)
    }

    /// Copies the node's list onto the scratch stack.
    #[inline]
    pub(super) fn push_list(&mut self, node: Node) {
        let width = self.width(node);
        self.scratch.extend_from_slice(&self.words[node.0 as usize + HEADER..][..width]);
    }

    /// One of the node's four remembered results; 0 until it is set.
    #[inline]
    pub(super) fn memo(&mut self, node: Node, slot: usize) -> &mut u32 {
        &mut self.words[node.0 as usize + 1 + slot]
    }

    /// The node with these children.
    pub(crate) fn make(&mut self, children: &[Node]) -> Result<Node, Stop> {
        let start = self.scratch.len();
        self.scratch.extend(children.iter().map(|child| child.0));
        self.finish(start)
    }

    /// Takes the list from `start` on off the scratch stack, and returns its node.
    #[inline]
    pub(super) fn finish(&mut self, start: usize) -> Result<Node, Stop> {
        let node = self.intern(start, self.scratch.len());
        self.scratch.truncate(start);
        node
    }

    /// The node whose list is `scratch[start..end]`.
    pub(super) fn intern(&mut self, start: usize, end: usize) -> Result<Node, Stop> {
        let Some(last) = self.scratch[start..end].iter().rposition(|&child| child != 0) else {
            return Ok(Node::EMPTY);
        };
        let width = last + 1;
        self.meter.spend(LOOK_UP_WORK + width)?;
        if self.used + HEADER + width > self.words.len() || 2 * self.nodes >= self.table.len() {
            self.grow()?;
        }
        let children = &self.scratch[start..start + width];
        let (hash, mask) = (hash(children), self.table.len() - 1);
        let mut slot = hash as usize & mask;
        while let entry @ 1.. = self.table[slot] {
            let node = Node(entry as u32);
            if (entry >> 32) as u32 == hash && self.list(node) == children {
                return Ok(node);
            }
            slot = (slot + 1) & mask;
        }
        let node = self.used;
        let record = &mut self.words[node..node + HEADER + width];
        record[..HEADER].copy_from_slice(&[width as u32, 0, 0, 0, 0]);
        record[HEADER..].copy_from_slice(children);
        self.table[slot] = u64::from(hash) << 32 | node as u64;
        (self.used, self.nodes) = (node + record.len(), self.nodes + 1);
        Ok(Node(node as u32))
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        let watch = self.meter.watch;
        if 2 * self.nodes < self.table.len() {
            // This limit is fixed, and more memory would not lift it.
            if self.words.len() > self.thresholds.max_doubled {
                return Err(Stop::Work);
            }
            let mut words = watch.zeroed(2 * self.words.len() as u64)?;
            words[..self.used].copy_from_slice(&self.words[..self.used]);
            self.words = words;
            return Ok(());
        }
        let mut table = watch.zeroed::<u64>(2 * self.table.len() as u64)?;
        let mask = table.len() - 1;
        for &entry in self.table.iter().filter(|&&entry| entry != 0) {
            let mut slot = (entry >> 32) as usize & mask;
            while table[slot] != 0 {
                slot = (slot + 1) & mask;
            }
            table[slot] = entry;
        }
        self.unions = watch.zeroed(table.len() as u64 / 4)?;
        self.table = table;
        // The words may be full too.
        if self.words.len() - self.used < 256 { self.grow() } else { Ok(()) }
    }

    /// Once most of the store may be garbage, keeps only what `roots` use, and renames them.
    pub(crate) fn collect(&mut self, roots: &mut [Node]) -> Result<(), Stop> {
        if self.used < self.thresholds.min_collected.max(self.thresholds.growth * self.live) {
            return Ok(());
        }
        cov_mark::hit!(garbage_is_collected);
        let kept = Frozen::new(self, roots)?;
        (self.used, self.nodes) = (2 * HEADER, 0);
        self.table.fill(0);
        self.unions.fill([0; 3]);
        kept.thaw(self, roots)?;
        self.live = self.used;
        Ok(())
    }
}
