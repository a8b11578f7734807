//! Builds the set of all outlines that a deck can have.

use immobilizer_limits::{Reservation, Stop, Watch};
use immobilizer_state::View;
use rustc_hash::FxHashMap;

use crate::{
    diagram::{END, Node, Store},
    encoding::Encoding,
    outline::{Outline, label},
};

/// A deal in progress.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Deal {
    /// The cards of each band that are still to be dealt.
    left: Vec<usize>,
    /// For each stack not yet closed, the band of its lowest card so far, unless it is empty.
    above: Vec<Option<usize>>,
}

/// A deal's entry in [`Made`], with its two lists and room to grow.
const BYTES_PER_DEAL: u64 = 256;
/// The work of copying a deal and looking it up.
const DEAL_WORK: usize = 64;

/// The nodes already made.
struct Made<'a> {
    nodes: FxHashMap<Deal, Node>,
    memory: Reservation<'a>,
}

impl Outline {
    /// Gives the words of all the states that have a view's control.
    pub(crate) fn all_words(
        &self,
        watch: &Watch,
    ) -> Result<impl FnMut(View, &mut Store) -> Result<Node, Stop>, Stop> {
        let mut made = Made { nodes: FxHashMap::default(), memory: watch.reserve(0)? };
        Ok(move |view: View, store: &mut Store| {
            let mut left: Vec<_> = self.bands().map(|band| band.len()).collect();
            let above = self.layout().map(|stack| Some(self.band(view.top(stack)?.get())));
            above.iter().flatten().for_each(|&band| left[band] -= 1);
            finish(Deal { left, above: above.into() }, store, &mut made)
        })
    }
}

/// All the ways to finish a deal.
fn finish(deal: Deal, store: &mut Store, made: &mut Made) -> Result<Node, Stop> {
    let Some((&above, later)) = deal.above.split_first() else {
        return Ok(if deal.left.iter().all(|&cards| cards == 0) {
            Node::DONE
        } else {
            Node::EMPTY
        });
    };
    store.meter.spend(DEAL_WORK)?;
    if let Some(&node) = made.nodes.get(&deal) {
        return Ok(node);
    }
    let mut children = vec![Node::EMPTY; 1 + 2 * deal.left.len()];
    children[END] = finish(Deal { left: deal.left.clone(), above: later.into() }, store, made)?;
    for band in (0..deal.left.len()).filter(|&band| deal.left[band] > 0) {
        let Some(above) = above else { break };
        let mut next = deal.clone();
        (next.left[band], next.above[0]) = (deal.left[band] - 1, Some(band));
        let child = finish(next, store, made)?;
        // Only within a band can the order go either way.
        for under_larger in [above > band, above >= band] {
            children[label(band, under_larger)] = child;
        }
    }
    let node = store.make(&children)?;
    made.nodes.insert(deal, node);
    made.memory.resize(BYTES_PER_DEAL * made.nodes.len() as u64)?;
    Ok(node)
}
