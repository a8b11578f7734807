//! Counts the states that lead to a root by walking the policy backwards.
//!
//! Each state has one successor, so these states form a tree and none is met twice. That is why the
//! walk keeps no visited set. The kernel knows only views, so it would undo two moves too many: the
//! root's own, and the one the goal's view has. Each can turn up at one depth only, found by playing
//! it forwards to the root, and is cut there.
//!
//! The walk takes a batch of states of one depth to the next depth. A batch that grows too large
//! sets half aside, and one that sees an idle thread gives half away. So memory follows the batches
//! set aside, not the depth, and even a tree that is one long narrow stem keeps every thread busy.

mod batch;
mod kernel;
mod profile;

use std::{
    collections::VecDeque,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    sync::{Mutex, OnceLock},
};

use immobilizer_crew::{Scope, Step};
use immobilizer_limits::{Reservation, Stop};
use immobilizer_state::{CycleFinder, Move, PackedState};

pub(crate) use self::{batch::Batch, profile::Profile};
use self::{
    kernel::{Sift, Undo},
    profile::Ledger,
};
use crate::site::Site;

/// A batch of more states than this is split, to stay in the cache.
const MAX_BATCH: usize = 2048;
/// A batch of fewer states than this is not worth sharing.
const MIN_SHARED: usize = 64;
/// The batches that a task undoes before its thread may turn to other work.
const BATCHES_PER_STEP: usize = 256;

/// Sees each batch of a tree once, on any thread.
pub(crate) type Visitor<'a> = &'a (dyn Fn(&Batch) + Sync);

impl<'a> Site<'a> {
    /// Walks the states that lead to the goal.
    pub(crate) fn goal_tree(self, task: &'static str, visit: Visitor) -> Result<Profile<'a>, Stop> {
        self.watch.begin(task, Some(self.graph.index().states()))?;
        self.tree(&[self.graph.goal()], visit)
    }

    /// Walks the states that lead to the first of `ends`, the root, without passing through any of
    /// `ends`. The goal must be among them if the move of its view leads on to the root.
    pub(crate) fn tree(self, ends: &[PackedState], visit: Visitor) -> Result<Profile<'a>, Stop> {
        let root = ends[0];
        let cuts = ends.iter().filter_map(|&end| self.cut(end, root).transpose());
        let walk = Walk {
            site: self,
            cuts: cuts.collect::<Result<_, _>>()?,
            visit,
            idle: AtomicUsize::new(self.crew.threads() - 1),
            profile: Mutex::new(Profile::new(root, self.watch)?),
            stop: OnceLock::new(),
        };
        let mut parents = Batch::default();
        walk.arrive(&Batch::of(root), 0, &mut parents);
        let first = walk.set_aside(parents, 0)?;
        match self.crew.threads() {
            1 => {
                let mut task = walk.task(first, None);
                while task() == Step::More {}
            }
            _ => self.crew.scope(|scope| scope.run(walk.task(first, Some(scope)))),
        }
        match walk.stop.into_inner() {
            Some(stop) => Err(stop),
            None => Ok(walk.profile.into_inner().expect("a panic has already ended the walk")),
        }
    }

    /// Where the walk from `root` would undo the move of `end`, if anywhere.
    fn cut(self, end: PackedState, root: PackedState) -> Result<Option<Cut>, Stop> {
        let Some(first) = self.graph.moves_of_view(end).first() else { return Ok(None) };
        let mut state = end.after(first);
        let (mut cut, mut finder) = (Cut { depth: 0, step: first, state }, CycleFinder::new(state));
        while state != root {
            let Some(step) = self.graph.moves_of_view(state).first() else { return Ok(None) };
            (state, cut.depth) = (state.after(step), cut.depth + 1);
            if finder.visit(&state).is_some() {
                return Ok(None);
            }
            self.watch.check_at(cut.depth)?;
        }
        Ok(Some(cut))
    }
}

/// A move into a state at some depth that is not to be undone.
struct Cut {
    depth: u64,
    step: Move,
    state: PackedState,
}

/// States of one depth whose predecessors are still to be walked.
struct Pending<'a> {
    parents: Batch,
    depth: u64,
    _memory: Reservation<'a>,
}

struct Walk<'a, 'v> {
    site: Site<'a>,
    cuts: Vec<Cut>,
    visit: Visitor<'v>,
    /// Threads with no task.
    idle: AtomicUsize,
    profile: Mutex<Profile<'a>>,
    stop: OnceLock<Stop>,
}

impl<'a> Walk<'a, '_> {
    fn set_aside(&self, parents: Batch, depth: u64) -> Result<Pending<'a>, Stop> {
        let _memory = self.site.watch.reserve(parents.bytes())?;
        Ok(Pending { parents, depth, _memory })
    }

    /// The task of walking all that leads to `first`.
    fn task<'s>(
        &'s self,
        first: Pending<'a>,
        scope: Option<&'s Scope<'s, '_>>,
    ) -> impl FnMut() -> Step + Send + 's {
        let (mut waiting, mut children) = (VecDeque::from([first]), Batch::default());
        let mut ledger = Ledger::new(&self.profile, self.site.watch);
        move || {
            match self.descend(&mut waiting, &mut children, &mut ledger, scope) {
                Ok(Step::More) => return Step::More,
                Ok(Step::Done) => {}
                Err(stop) => _ = self.stop.set(stop),
            }
            self.idle.fetch_add(1, Relaxed);
            Step::Done
        }
    }

    /// Takes one step of a task.
    fn descend<'s>(
        &'s self,
        waiting: &mut VecDeque<Pending<'a>>,
        children: &mut Batch,
        ledger: &mut Ledger,
        scope: Option<&'s Scope<'s, '_>>,
    ) -> Result<Step, Stop> {
        let mut undone = 0;
        while let Some(Pending { mut parents, mut depth, _memory }) = waiting.pop_back() {
            while parents.len() > 0 {
                if let Some(&stop) = self.stop.get() {
                    return Err(stop);
                } else if undone == BATCHES_PER_STEP {
                    waiting.push_back(Pending { parents, depth, _memory });
                    return Ok(Step::More);
                }
                while parents.len() > MAX_BATCH {
                    waiting.push_back(self.set_aside(parents.split(), depth)?);
                }
                let spare = parents.len() >= MIN_SHARED || !waiting.is_empty();
                if let Some(scope) = scope.filter(|_| spare && self.hire()) {
                    let gift = match waiting.pop_front() {
                        Some(oldest) => oldest,
                        None => self.set_aside(parents.split(), depth)?,
                    };
                    scope.spawn(self.task(gift, Some(scope)));
                }

                self.site.kernel.run(Undo { parents: &mut parents, children });
                (depth, undone) = (depth + 1, undone + 1);
                self.arrive(children, depth, &mut parents);
                ledger.count(depth, children.len() as u64)?;
                // The deepest states are in a batch that nothing leads into.
                if parents.len() == 0 {
                    ledger.offer_deepest(depth, children);
                }
            }
        }
        ledger.settle().map(|()| Step::Done)
    }

    /// Visits the states of one depth, and fills `parents` with those that the walk goes on from.
    #[inline]
    fn arrive(&self, children: &Batch, depth: u64, parents: &mut Batch) {
        (self.visit)(children);
        self.site.kernel.run(Sift { table: self.site.graph.undo_table(), children, parents });
        for cut in self.cuts.iter().filter(|cut| cut.depth == depth) {
            parents.cut(cut.step, cut.state);
        }
    }

    /// Claims an idle thread, if there is one.
    fn hire(&self) -> bool {
        self.idle.fetch_update(Relaxed, Relaxed, |idle| idle.checked_sub(1)).is_ok()
    }
}
