//! The kinds of move that a cycle can have, as a finite graph.
//!
//! On a cycle some cards may never move. The highest such card of a stack is its **floor**; nothing
//! under it is ever seen. Each card from the floor up has a **tag**, which sums up the stack from there
//! down. A **node** is the order and the tags of the three tops. An **edge** is a move, with the order
//! and the tags of four cards: the tops, and the one that the move uncovers.
//!
//! A move pops one **cell**, which is a stack, a tag and the tag on top of it, and pushes another.

use std::hash::Hash;

use immobilizer_limits::{Meter, Reservation};
use immobilizer_policy::{Gap, Region, Rules};
use immobilizer_state::Move;
use rustc_hash::FxHashMap;

use crate::Rejection;

/// A tag as a number. Each refinement appends a digit, and 0 is always an empty stack.
pub type Tag = u64;

const FLOOR: Tag = 1;
const OVER_FLOOR: Tag = 2;
/// With no floor, and each card less than the one under it.
const SORTED: Tag = 3;
const UNSORTED: Tag = 4;

/// A kind of move. Its four cards are the tops of left, middle and right, and then the card uncovered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The move.
    pub step: Move,
    /// The rank of each card among the four, from 1; 0 where there is none.
    pub ranks: [u8; 4],
    /// The tag of each card.
    pub tags: [Tag; 4],
    /// The tag that the moved card gets.
    pub pushed: Tag,
    /// A bit for each of the [`regions`] of its shape in which the policy may make this move.
    pub regions: u128,
    /// The edge of the coarser graph that this one refines.
    pub parent: usize,
    /// The colour of each card in the last refinement.
    pub colours: [u8; 4],
}

/// The parts of an [`Edge`], each by its number in the graph.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Arc {
    pub source: u32,
    pub target: u32,
    pub popped: u32,
    pub pushed: u32,
    /// The tag of the stack that the move leaves alone.
    pub bystander: u32,
}

/// Every kind of move that a cycle can have, under some colourings of its cards.
#[derive(Debug)]
pub struct Graph<'a> {
    /// The edges.
    pub edges: Vec<Edge>,
    /// The parts of each edge.
    pub arcs: Vec<Arc>,
    /// The number of each node.
    pub nodes: FxHashMap<[u64; 6], u32>,
    /// The number of each cell.
    pub cells: FxHashMap<[u64; 3], u32>,
    /// For each cell, the numbers of its lower and its upper tag. A tag has one for each stack.
    pub cell_tags: Vec<[u32; 2]>,
    /// For each of those numbers, whether it is an empty stack or a floor.
    pub(crate) is_ground: Vec<bool>,
    /// A tag divided by this is what it was before any refinement.
    pub(crate) scale: u64,
    pub(crate) gaps: [u8; 3],
    pub(crate) meter: &'a Meter<'a>,
    _memory: Reservation<'a>,
}

/// The rank of each card among the others.
fn ranked<const K: usize>(cards: [u8; K]) -> [u8; K] {
    cards.map(|card| cards.iter().filter(|&other| (1..=card).contains(other)).count() as u8)
}

/// Every way to size the gaps round this many `tops`, counting each as far as `caps` says.
pub fn regions(tops: usize, [low, inner, high]: [u8; 3]) -> Vec<Vec<Gap>> {
    let caps = [low].into_iter().chain(vec![inner; tops - 1]).chain([high]);
    caps.fold(vec![vec![]], |regions, cap| {
        let sizes = (0..cap).map(Gap::Exactly).chain([Gap::AtLeast(cap)]);
        sizes.flat_map(|gap| regions.iter().map(move |gaps| [&gaps[..], &[gap]].concat())).collect()
    })
}

impl Edge {
    /// The ranks of the tops among themselves.
    pub fn shape(&self) -> [u8; 3] {
        ranked([self.ranks[0], self.ranks[1], self.ranks[2]])
    }

    /// What tells it from the other edges: tags, ranks, and the stacks of its move.
    pub fn key(&self) -> [u64; 10] {
        let ([a, b, c, d], [p, q, r, s]) = (self.tags, self.ranks.map(u64::from));
        [a, b, c, d, p, q, r, s, self.step.from as u64, self.step.to as u64]
    }

    /// The stacks that the card leaves, goes to, and leaves alone.
    pub fn stacks(&self) -> [usize; 3] {
        let (from, to) = (self.step.from as usize, self.step.to as usize);
        [from, to, 3 - from - to]
    }

    /// The node before the move, and the node after it.
    pub fn ends(&self) -> [[u64; 6]; 2] {
        let ([from, to, _], mut tags, mut ranks) = (self.stacks(), self.tags, self.ranks);
        (tags[to], ranks[to]) = (self.pushed, ranks[from]);
        (tags[from], ranks[from]) = (tags[3], ranks[3]);
        [(self.tags, self.ranks), (tags, ranks)].map(|([a, b, c, _], [p, q, r, _])| {
            let [p, q, r] = ranked([p, q, r]).map(u64::from);
            [a, b, c, p, q, r]
        })
    }
}

impl<'a> Graph<'a> {
    /// The most edges of a graph.
    pub const MAX_EDGES: usize = 1 << 21;

    /// The graph of `rules`, without the goal, with `gaps` counted as a certificate says.
    pub fn of(rules: &Rules, gaps: [u8; 3], meter: &'a Meter<'a>) -> Result<Self, Rejection> {
        let [low, inner, high] = gaps.map(|cap| u64::from(cap) + 1);
        if low * inner * inner * high > u128::BITS.into() {
            return Err(Rejection::TooLarge("it counts the gaps too far"));
        }
        let orders = (1..625).map(|code| [1, 5, 25, 125].map(|place| (code / place % 5) as u8));
        let is_order = |ranks: &[u8; 4]| {
            let cards = ranks.iter().filter(|&&rank| rank > 0).count() as u8;
            (1..=cards).all(|rank| ranks.contains(&rank)) && ranks[..3] != [0; 3]
        };
        let (mut edges, mut answers) = (vec![], FxHashMap::default());
        for ranks in orders.filter(is_order) {
            let shape = ranked([ranks[0], ranks[1], ranks[2]]);
            let sizes = regions(shape.iter().filter(|&&rank| rank > 0).count(), gaps);
            let mut allowed = [0; Move::ALL.len()];
            for (bit, gaps) in sizes.into_iter().enumerate() {
                let has_room = ranks[3] == 0 || gaps[usize::from(ranks[3]) - 1] != Gap::Exactly(0);
                let region = Region { ranks: shape, gaps };
                meter.spend(if answers.contains_key(&(shape, bit)) {
                    0
                } else {
                    rules.lines().len()
                })?;
                let possible =
                    answers.entry((shape, bit)).or_insert_with(|| rules.possible(&region));
                if possible.no_move {
                    return Err(Rejection::NoMove(shape));
                }
                for (regions, step) in allowed.iter_mut().zip(Move::ALL) {
                    *regions |= u128::from(has_room && possible.moves().contains(step)) << bit;
                }
            }
            let moves = Move::ALL.into_iter().zip(allowed).filter(|&(_, regions)| regions != 0);
            edges.extend(moves.flat_map(|(step, regions)| tagged(step, ranks, regions)));
        }
        edges.retain(|edge| !edge.ends().iter().any(|node| node[..3] == [SORTED, 0, 0]));
        Graph::number(edges, 1, gaps, meter)
    }

    /// Whether `tag` is that of a floor.
    pub fn is_floor(&self, tag: Tag) -> bool {
        tag / self.scale == FLOOR
    }

    /// Numbers the nodes, cells and tags of `edges`.
    pub(crate) fn number(
        edges: Vec<Edge>,
        scale: u64,
        gaps: [u8; 3],
        meter: &'a Meter<'a>,
    ) -> Result<Self, Rejection> {
        meter.spend(24 * edges.len())?;
        let _memory = meter.watch.reserve(3 * size_of_val(&edges[..]) as u64)?;
        let (mut nodes, mut cells, mut tags) = Default::default();
        let (mut cell_tags, mut is_ground, mut arcs) = (vec![], vec![], vec![]);
        for edge in &edges {
            let [from, to, other] = edge.stacks();
            let mut tag = |stack: usize, tag: Tag| {
                number(&mut tags, (stack, tag), || is_ground.push(tag / scale <= FLOOR))
            };
            let bystander = tag(other, edge.tags[other]);
            let mut cell = |stack: usize, under: Tag, top: Tag| {
                let key = [stack as u64, under, top];
                number(&mut cells, key, || cell_tags.push([tag(stack, under), tag(stack, top)]))
            };
            let popped = cell(from, edge.tags[3], edge.tags[from]);
            let pushed = cell(to, edge.tags[to], edge.pushed);
            let [source, target] = edge.ends().map(|node| number(&mut nodes, node, || ()));
            arcs.push(Arc { source, target, popped, pushed, bystander });
        }
        Ok(Graph { edges, arcs, nodes, cells, cell_tags, is_ground, scale, gaps, meter, _memory })
    }
}

/// The edges that make `step` among cards with these `ranks`, one for each way to tag them.
fn tagged(step: Move, ranks: [u8; 4], regions: u128) -> impl Iterator<Item = Edge> {
    let bare = Edge { step, ranks, tags: [0; 4], pushed: 0, regions, parent: 0, colours: [0; 4] };
    let [from, to, other] = bare.stacks();
    let options = move |card: usize| if ranks[card] == 0 { 0..=0 } else { FLOOR..=UNSORTED };
    let pairs = options(to).flat_map(move |onto| options(other).map(move |alone| (onto, alone)));
    pairs.flat_map(move |(onto, alone)| {
        options(3).map(move |under| {
            let put_on = |tag: Tag, card: usize| match tag {
                FLOOR | OVER_FLOOR => OVER_FLOOR,
                0 => SORTED,
                SORTED if ranks[from] < ranks[card] => SORTED,
                _ => UNSORTED,
            };
            let mut tags = [under; 4];
            (tags[from], tags[to], tags[other]) = (put_on(under, 3), onto, alone);
            Edge { tags, pushed: put_on(onto, to), ..bare }
        })
    })
}

/// The number of `key`, counting from 0 in the order first met. `if_new` runs if it is new.
pub(crate) fn number<K: Hash + Eq>(
    numbers: &mut FxHashMap<K, u32>,
    key: K,
    if_new: impl FnOnce(),
) -> u32 {
    let next = numbers.len() as u32;
    *numbers.entry(key).or_insert_with(|| {
        if_new();
        next
    })
}
