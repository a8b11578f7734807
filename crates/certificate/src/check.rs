//! Follows the steps of a certificate, and accepts it if they leave no edge.
//!
//! **A measure.** Give a state the weights of all its cells, plus the potential of its node. Round a
//! cycle that sum comes back to where it was. So if no edge raises it, the cycle uses none that lowers it.
//!
//! **Each card.** A cycle is a cycle of the finer graph whichever card the marks start at. So if no
//! finer edge is left with that card in some place, no card is ever there. By induction over the cards,
//! one may assume this of the cards that come earlier.

use immobilizer_limits::{Meter, Stop, Watch};
use immobilizer_policy::Rules;
use rustc_hash::FxHashMap;

use crate::{Certificate, Component, Edge, Graph, Induction, Step};

/// The counted work after which a check gives up: some ten seconds, and far more than any certificate
/// from the prover takes.
const MAX_WORK: u64 = 1 << 31;

/// Why a certificate does not prove a policy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// Some view with tops of these ranks may have no move.
    #[error("the rules may have no move when the tops rank {0:?}, where 0 is an empty stack")]
    NoMove([u8; 3]),
    /// An automaton is not a whole table, or there are more than 4 marks.
    #[error("one of its automata is not a whole table, or has more than 4 marks")]
    Automaton,
    /// The edge with this key raises a measure.
    #[error("one of its measures rises on the edge {0:?}")]
    Rises([u64; 10]),
    /// An induction assumes something of the edge with this key, and does not show it.
    #[error("one of its inductions assumes what it does not show, of the edge {0:?}")]
    Unshown([u64; 10]),
    /// The steps leave this many edges.
    #[error("its steps leave {0} kinds of move that a cycle might use")]
    EdgesLeft(usize),
    /// It asks for more than the checker takes on.
    #[error("it is too large to check: {0}")]
    TooLarge(&'static str),
    /// A limit ended the check, which therefore says nothing.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Succeeds only if `rules` win from every placement of every number of cards, whichever allowed move
/// is taken.
pub fn check(certificate: &Certificate, rules: &Rules, watch: &Watch) -> Result<(), Rejection> {
    let meter = Meter::new(watch, MAX_WORK);
    let graph = Graph::of(rules, certificate.gaps, &meter)?;
    match follow(&graph, graph.all().collect(), &certificate.steps)?.len() {
        0 => Ok(()),
        left => Err(Rejection::EdgesLeft(left)),
    }
}

/// Those of `edges` that `steps` leave.
fn follow(graph: &Graph, edges: Vec<u32>, steps: &[Step]) -> Result<Vec<u32>, Rejection> {
    let mut live = graph.prune(edges)?;
    for (done, step) in (1..).zip(steps) {
        graph.meter.spend(64 + graph.nodes.len() + live.iter().map(Vec::len).sum::<usize>())?;
        live = match step {
            Step::Refine { end, tags } => {
                let fine = graph.refine(&live.concat(), tags, Some(*end))?;
                let left = follow(&fine, fine.all().collect(), &steps[done..])?;
                return Ok(left
                    .iter()
                    .map(|&edge| fine.edges[edge as usize].parent as u32)
                    .collect());
            }
            Step::Measure { weights, potentials } => {
                let (weights, potentials) =
                    (by_number(&graph.cells, weights), by_number(&graph.nodes, potentials));
                let lowered = live.into_iter().map(|part| graph.lower(part, &weights, &potentials));
                lowered.collect::<Result<Vec<_>, _>>()?.concat()
            }
            Step::EachCard { tags, induction, assume, steps } => {
                let (mut edges, assume) =
                    (live.concat(), FxHashMap::from_iter(assume.iter().copied()));
                let fine = graph.refine(&edges, tags, None)?;
                let assumed = |edge: &Edge| assume.get(&edge.key()).copied().unwrap_or(0);
                let allowed = fine.all().filter(|&edge| {
                    let edge = &fine.edges[edge as usize];
                    edge.earlier(*induction) & assumed(&graph.edges[edge.parent]) == 0
                });
                let mut places = vec![0; graph.edges.len()];
                for edge in follow(&fine, allowed.collect(), steps)? {
                    let edge = &fine.edges[edge as usize];
                    places[edge.parent] |= edge.singled_out();
                }
                if let Some((edge, _)) = graph
                    .edges
                    .iter()
                    .zip(&places)
                    .find(|(edge, places)| assumed(edge) & *places != 0)
                {
                    return Err(Rejection::Unshown(edge.key()));
                }
                edges.retain(|&edge| places[edge as usize] == graph.edges[edge as usize].places());
                graph.prune(edges)?
            }
        };
    }
    Ok(live.concat())
}

/// The listed value of each thing that has a number.
fn by_number<const K: usize>(
    numbers: &FxHashMap<[u64; K], u32>,
    listed: &[([u64; K], i32)],
) -> Vec<Option<i32>> {
    let mut values = vec![None; numbers.len()];
    for (key, value) in listed {
        numbers.get(key).into_iter().for_each(|&number| values[number as usize] = Some(*value));
    }
    values
}

impl Graph<'_> {
    /// The numbers of all the edges.
    pub fn all(&self) -> std::ops::Range<u32> {
        0..self.edges.len() as u32
    }

    /// What is left of `component` without the edges that lower a measure, if that applies to it.
    fn lower(
        &self,
        component: Component,
        weights: &[Option<i32>],
        potentials: &[Option<i32>],
    ) -> Result<Vec<Component>, Rejection> {
        if component
            .iter()
            .all(|&edge| potentials[self.arcs[edge as usize].source as usize].is_none())
        {
            return Ok(vec![component]);
        }
        let of =
            |values: &[Option<i32>], number: u32| i64::from(values[number as usize].unwrap_or(0));
        let mut level = vec![];
        for edge in component {
            let arc = self.arcs[edge as usize];
            let before = of(weights, arc.popped) + of(potentials, arc.source);
            match of(weights, arc.pushed) + of(potentials, arc.target) - before {
                1.. => return Err(Rejection::Rises(self.edges[edge as usize].key())),
                0 => level.push(edge),
                _ => {}
            }
        }
        Ok(self.prune(level)?)
    }
}

impl Edge {
    fn cards_where(&self, test: impl Fn(usize) -> bool) -> u8 {
        (0..4).filter(|&card| self.ranks[card] > 0 && test(card)).map(|card| 1 << card).sum()
    }

    /// A bit for each of its four cards that is there.
    pub fn places(&self) -> u8 {
        self.cards_where(|_| true)
    }

    /// The bit of the card at which the marks, or the high cards of a cut, may start, if there is one.
    pub fn singled_out(&self) -> u8 {
        let is_low_or_above = |card: usize, other: usize| {
            self.colours[other] == 0 || self.ranks[other] >= self.ranks[card]
        };
        self.cards_where(|card| {
            self.colours[card] == 1 && (0..4).all(|other| is_low_or_above(card, other))
        })
    }

    /// The bits of the cards that an induction has taken before the one singled out.
    pub fn earlier(&self, induction: Induction) -> u8 {
        self.cards_where(|card| match induction {
            Induction::Rising => self.colours[card] == 0,
            Induction::Falling => self.colours[card] > 1,
        })
    }
}
