//! Tarjan's search, on many threads at once, each keeping only the states on its own stack.
//!
//! A search skips the states that are `done`. If another thread marks a component done while this one
//! is inside it, this one sees only pieces of it. To keep those from counting, a thread marks all
//! the states of a component `claimed` before it marks any `done`, and counts the component only if
//! it was the one to claim the least state. A thread that saw pieces has seen a state done, so all
//! were claimed before it tried. Of threads that saw the whole, one wins. A component of one state
//! has no pieces, so `done` alone settles who counts it.

use std::sync::Mutex;

use immobilizer_limits::{Reservation, Stop};
use immobilizer_state::{Moves, PackedState, StateIndex};
use rustc_hash::FxHashMap;

use super::{Component, Sink};
use crate::{set::StateSet, site::Site};

/// A state on the stack costs this much there, on the path and in the map, with room to grow.
const BYTES_PER_STATE: u64 = 200;

pub(super) struct Marks<'a> {
    pub(super) claimed: StateSet<'a>,
    pub(super) done: StateSet<'a>,
}

enum Interruption {
    /// The stack is full, and this state is on it.
    Full(PackedState),
    Stopped(Stop),
}

/// Searches from every state that is not done, until some thread's stack is full. Returns a state
/// from that stack, if so, and the threads' sinks.
pub(super) fn sweep<S: Sink>(
    site: Site,
    marks: &Marks,
    max_stack: u64,
    new_sink: &(impl Fn() -> S + Sync),
) -> Result<(Option<PackedState>, Vec<S>), Stop> {
    let index = site.graph.index();
    // The sinks outlive an interruption, since what is in them stays done.
    let spare: Mutex<Vec<(Tarjan, S)>> = Mutex::default();
    let spare_searches = || spare.lock().expect("nothing panics while holding the list");
    let outcome = site.crew.share(
        index.states(),
        1 << 14,
        || (),
        |(), range| {
            let spare = spare_searches().pop();
            let (mut tarjan, mut sink) = match spare {
                Some(search) => search,
                None => (Tarjan::new(site, marks, max_stack)?, new_sink()),
            };
            let outcome = marks
                .done
                .for_each_absent(index, range, |at, state| tarjan.search(at, state, &mut sink));
            let counted = std::mem::take(&mut tarjan.counted);
            spare_searches().push((tarjan, sink));
            outcome.and(site.watch.advance(counted).map_err(Interruption::Stopped))
        },
    );
    let sinks = spare_searches().drain(..).map(|(_, sink)| sink).collect();
    match outcome {
        Ok(_) => Ok((None, sinks)),
        Err(Interruption::Full(state)) => Ok((Some(state), sinks)),
        Err(Interruption::Stopped(stop)) => Err(stop),
    }
}

impl From<Stop> for Interruption {
    fn from(stop: Stop) -> Interruption {
        Interruption::Stopped(stop)
    }
}

/// A state on the path from the search's start.
#[derive(Clone, Copy)]
struct Frame {
    state: PackedState,
    /// Its place on the stack, and the lowest place it is known to reach.
    place: u32,
    low: u32,
    untried: Moves,
    /// Whether a move is known to leave its component.
    leaks: bool,
}

struct Tarjan<'a, 'm> {
    site: Site<'a>,
    marks: &'m Marks<'m>,
    max_stack: u64,
    path: Vec<Frame>,
    stack: Vec<(PackedState, StateIndex)>,
    places: FxHashMap<StateIndex, u32>,
    memory: Reservation<'a>,
    /// States counted since the watch was last told.
    counted: u64,
}

impl<'a, 'm> Tarjan<'a, 'm> {
    fn new(site: Site<'a>, marks: &'m Marks, max_stack: u64) -> Result<Self, Stop> {
        let (path, stack, places) = Default::default();
        let memory = site.watch.reserve(0)?;
        Ok(Tarjan { site, marks, max_stack, path, stack, places, memory, counted: 0 })
    }

    fn search(
        &mut self,
        at: StateIndex,
        start: PackedState,
        sink: &mut impl Sink,
    ) -> Result<(), Interruption> {
        // An interrupted search leaves its states behind.
        if !self.stack.is_empty() {
            self.path.clear();
            self.stack.clear();
            self.places.clear();
        }
        let mut frame = self.enter(at, start)?;
        loop {
            if let Some(step) = frame.untried.pop() {
                let next = frame.state.after(step);
                let at = self.site.graph.index().rank_packed(next);
                if self.marks.done.contains(at) {
                    frame.leaks = true;
                } else if let Some(&place) = self.places.get(&at) {
                    frame.low = frame.low.min(place);
                } else {
                    self.path.push(frame);
                    frame = self.enter(at, next)?;
                }
                continue;
            }
            let child = frame;
            if child.low == child.place {
                self.finish(child, sink);
            }
            let Some(parent) = self.path.pop() else { return Ok(()) };
            let leaks = parent.leaks || child.leaks || child.low == child.place;
            frame = Frame { low: parent.low.min(child.low), leaks, ..parent };
        }
    }

    #[inline(always)]
    fn enter(&mut self, at: StateIndex, state: PackedState) -> Result<Frame, Interruption> {
        let place = self.stack.len();
        if place as u64 >= self.max_stack {
            return Err(Interruption::Full(self.stack[place / 2].0));
        } else if place == self.stack.capacity() {
            self.memory.resize(BYTES_PER_STATE * place as u64)?;
            self.site.watch.check()?;
        }
        let place = place as u32;
        self.stack.push((state, at));
        self.places.insert(at, place);
        Ok(Frame { state, place, low: place, untried: self.site.graph.moves(state), leaks: false })
    }

    /// Takes the component whose first state is `root` off the stack.
    #[inline(always)]
    fn finish(&mut self, root: Frame, sink: &mut impl Sink) {
        let (Marks { claimed, done }, members) = (self.marks, &self.stack[root.place as usize..]);
        let indices = || members.iter().map(|&(_, at)| at);
        let (least, key) = members.iter().copied().min().expect("the root is on the stack");
        let won = if members.len() == 1 {
            let whole = !claimed.contains(key);
            done.insert(key) && whole
        } else {
            let won = claimed.insert(key);
            indices().filter(|&at| at != key).for_each(|at| _ = claimed.insert(at));
            indices().for_each(|at| _ = done.insert(at));
            won
        };
        if won {
            let size = members.len() as u64;
            sink.found(Component { size, least, is_bottom: !root.leaks }, indices());
            self.counted += size;
        }
        indices().for_each(|at| _ = self.places.remove(&at));
        self.stack.truncate(root.place as usize);
    }
}
