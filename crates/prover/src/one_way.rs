//! Finds the simplest counts of all: things in a stack that moves make and never remove, or remove and
//! never make.
//!
//! The checker strikes such moves by itself, so these counts are in no certificate. They are found only
//! to tell a person why.

use std::collections::BTreeMap;

use immobilizer_certificate::Graph;
use immobilizer_limits::{Meter, Stop};
use immobilizer_state::Stack;

use crate::{
    features::{Feature, Reader},
    striking::{Count, CountKind},
};

/// The edges of `graph` that such counts leave, and the counts.
pub(crate) fn strike(
    graph: &Graph,
    reader: &Reader,
    meter: &Meter,
) -> Result<(Vec<u32>, Vec<Count>), Stop> {
    let (mut live, mut counts) = (graph.split(&Vec::from_iter(graph.all())).concat(), vec![]);
    loop {
        meter.spend(24 * live.len())?;
        let (changes, before) = (changes(graph, reader, &live), live.len());
        let one_way = changes.iter().filter_map(|(&(stack, feature), [removing, making])| {
            match (removing.is_empty(), making.is_empty()) {
                (false, true) => Some(((1, stack, feature), removing)),
                (true, false) => Some(((-1, stack, feature), making)),
                _ => None,
            }
        });
        if let Some((term, lowering)) = one_way.max_by_key(|(_, edges)| edges.len()) {
            let mut is_struck = vec![false; graph.edges.len()];
            lowering.iter().for_each(|&edge| is_struck[edge as usize] = true);
            live.retain(|&edge| !is_struck[edge as usize]);
            live = graph.split(&live).concat();
            counts.push(Count {
                terms: vec![term],
                kind: CountKind::OneWay,
                lowering: lowering.clone(),
                struck: before - live.len(),
            });
        } else {
            graph.keep_built(&mut live);
            live = graph.split(&live).concat();
            if live.len() == before || live.is_empty() {
                return Ok((live, counts));
            }
            let left = self::changes(graph, reader, &live);
            let gone = changes.iter().filter(|(thing, _)| !left.contains_key(thing));
            let terms: Vec<_> =
                gone.clone().map(|(&(stack, feature), _)| (1, stack, feature)).collect();
            let lowering = gone.flat_map(|(_, edges)| edges.concat()).collect();
            let count =
                Count { terms, kind: CountKind::NeverBuilt, lowering, struck: before - live.len() };
            counts.extend(Some(count).filter(|count| !count.terms.is_empty()));
        }
    }
}

/// For each thing in each stack, the edges that remove one and the edges that make one.
fn changes(
    graph: &Graph,
    reader: &Reader,
    live: &[u32],
) -> BTreeMap<(Stack, Feature), [Vec<u32>; 2]> {
    let mut changes = BTreeMap::<_, [Vec<u32>; 2]>::new();
    for &number in live {
        let edge = &graph.edges[number as usize];
        let [from, to, _] = edge.stacks();
        for &feature in reader.turns(edge.tags[3], edge.tags[from]) {
            changes.entry((edge.step.from, feature)).or_default()[0].push(number);
        }
        for &feature in reader.turns(edge.tags[to], edge.pushed) {
            changes.entry((edge.step.to, feature)).or_default()[1].push(number);
        }
    }
    changes
}
