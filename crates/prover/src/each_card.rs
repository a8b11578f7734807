//! Singles out each card in turn, under the strongest induction hypothesis that proves itself.
//!
//! That hypothesis is a greatest fixpoint. First assume that no earlier card is anywhere. Wherever the
//! card singled out can still be, give up the assumption, and try again. The finer graph only grows, so
//! what was balanced stays so, and each linear program is about the new edges alone.

use immobilizer_certificate::{Graph, Induction, Rejection, Step, Tags};
use immobilizer_limits::Meter;

use crate::{
    features::Reader,
    striking::{Count, Striker},
};

/// A step that strikes some edges.
pub(crate) struct Progress {
    pub(crate) step: Step,
    /// The edges that it leaves.
    pub(crate) edges: Vec<u32>,
    /// Its measures, with the edges of the coarser graph that lower them.
    pub(crate) counts: Vec<Count>,
}

/// The step that refines the `live` edges with `tags`, if it strikes any.
pub(crate) fn find(
    graph: &Graph,
    live: &[u32],
    tags: &Tags,
    induction: Option<Induction>,
    reader: Option<&Reader>,
    meter: &Meter,
) -> Result<Option<Progress>, Rejection> {
    let (fine, direction) =
        (graph.refine(live, tags, None)?, induction.unwrap_or(Induction::Rising));
    meter.spend(8 * fine.edges.len())?;
    let roles: Vec<_> = fine
        .edges
        .iter()
        .map(|edge| (edge.parent, edge.singled_out(), edge.earlier(direction)))
        .collect();
    // The places of each edge where the card singled out has not been seen.
    let mut unseen = vec![0; graph.edges.len()];
    live.iter().for_each(|&edge| unseen[edge as usize] = graph.edges[edge as usize].places());
    // No hypothesis brings back an edge that is struck without one.
    let mut components = fine.prune(fine.all().collect())?;
    components.retain(|component| component.iter().any(|&edge| roles[edge as usize].1 != 0));
    let candidates = components.concat();
    let mut balanced = vec![false; fine.edges.len()];
    let mut struck = loop {
        meter.spend(fine.edges.len())?;
        let is_allowed = |&edge: &u32| {
            let (parent, _, earlier) = roles[edge as usize];
            induction.is_none() || earlier & unseen[parent] == 0
        };
        let matters = |edge: u32| roles[edge as usize].1 & unseen[roles[edge as usize].0] != 0;
        let striker = Striker { graph: &fine, reader, balanced: &balanced, meter };
        let struck =
            striker.strike(candidates.iter().copied().filter(is_allowed).collect(), matters)?;
        for &edge in struck.live.iter().flatten() {
            let (parent, singled_out, _) = roles[edge as usize];
            balanced[edge as usize] = true;
            unseen[parent] &= !singled_out;
        }
        if unseen.iter().all(|&places| places == 0) {
            return Ok(None);
        } else if induction.is_none() || struck.live.is_empty() {
            break struck;
        }
    };

    let (edges, dead): (Vec<u32>, Vec<u32>) =
        live.iter().partition(|&&edge| unseen[edge as usize] == 0);
    let assume = dead.iter().filter(|_| induction.is_some());
    let assume =
        assume.map(|&edge| (graph.edges[edge as usize].key(), unseen[edge as usize])).collect();
    for edge in struck.counts.iter_mut().flat_map(|count| &mut count.lowering) {
        *edge = roles[*edge as usize].0 as u32;
    }
    let step =
        Step::EachCard { tags: tags.clone(), induction: direction, assume, steps: struck.steps };
    Ok(Some(Progress { step, edges, counts: struck.counts }))
}
