//! The strongly connected components of a policy's graph, with no edge stored and no recursion.
//!
//! Threads run Tarjan's search from different states (`tarjan`), each with a small stack. When a
//! stack fills, a large component is likely on it. The threads then take the component of one state
//! on that stack together, as the states that it reaches and that reach it, and go back to searching.
//! The components of a graph are unique, so the result does not depend on who finds which.

mod condensation;
mod tally;
mod tarjan;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use immobilizer_limits::Stop;
use immobilizer_state::{PackedState, StateIndex};
use petgraph::Direction::{Incoming, Outgoing};

pub(crate) use self::tally::tally;
use self::tarjan::Marks;
pub use self::{
    condensation::{Condensation, MAX_CONDENSED_CARDS, condensation},
    tally::{Components, components},
};
use crate::{set::StateSet, site::Site, wave::Wave};

/// The sets of states that the analysis holds at once.
pub(crate) const SETS: u64 = 6;

/// A set of states that can all reach each other, and that no other state could join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Component {
    /// How many states it has.
    pub size: u64,
    /// The least of them, which identifies it.
    pub least: PackedState,
    /// Whether no move leaves it.
    pub is_bottom: bool,
}

/// Takes in components. Each thread has its own.
trait Sink: Send {
    fn found(&mut self, component: Component, members: impl Iterator<Item = StateIndex>);
}

/// Gives each component outside `done` to a sink. No component may lie partly in `done`.
fn find<'a, S: Sink>(
    site: Site<'a>,
    done: StateSet<'a>,
    mut wave: Wave<'a>,
    new_sink: impl Fn() -> S + Sync,
) -> Result<Vec<S>, Stop> {
    let index = site.graph.index();
    site.watch.begin("finding the components", Some(index.states() - done.count()))?;
    let mut marks = Marks { claimed: site.set()?, done };
    let mut max_stack = (index.states() / 64 / site.crew.threads() as u64).max(32);
    let mut sinks = vec![];
    loop {
        let (pivot, found) = tarjan::sweep(site, &marks, max_stack, &new_sink)?;
        sinks.extend(found);
        let Some(pivot) = pivot else { return Ok(sinks) };
        let mut sink = new_sink();
        if take_component_of(pivot, site, &mut marks, &mut wave, &mut sink)? < max_stack / 4 {
            // The stack was full of a long path, which only a longer stack gets to the end of.
            max_stack *= 2;
        }
        sinks.push(sink);
    }
}

/// Returns the component's size, or 0 if it was done already.
fn take_component_of(
    pivot: PackedState,
    site: Site,
    marks: &mut Marks,
    wave: &mut Wave,
    sink: &mut impl Sink,
) -> Result<u64, Stop> {
    if marks.done.contains(site.graph.index().rank_packed(pivot)) {
        return Ok(0);
    }
    let (ahead, members, leaks) = (site.set()?, site.set()?, AtomicBool::new(false));
    let reached = wave.seed(pivot).spread(Outgoing, &ahead, |at, _| {
        let done = marks.done.contains(at);
        if done && !leaks.load(Relaxed) {
            leaks.store(true, Relaxed);
        }
        !done
    })?;
    let size = wave.seed(pivot).spread(Incoming, &members, |at, _| ahead.contains(at))?.states();
    let least = members.least(site)?.unwrap_or(pivot);
    let is_bottom = size == reached.states() && !leaks.into_inner();
    sink.found(Component { size, least, is_bottom }, members.indices());
    marks.done.extend(&members);
    Ok(size)
}
