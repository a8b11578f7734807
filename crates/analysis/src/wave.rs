//! Spreads a set of states along the edges, one move at a time, with no edge stored.
//!
//! A level's states are first all added to the set, and only then do threads look at their
//! neighbours. So what a level holds does not depend on the threads' timing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use immobilizer_crew::Crew;
use immobilizer_limits::{Buffer, Stop};
use immobilizer_state::{PackedState, StateIndex};
use petgraph::Direction;

use crate::{set::StateSet, site::Site};

/// The words of a level that one bit of its summary stands for: a cache line.
const WORDS_PER_BLOCK: usize = 8;
/// A level of fewer states than this is not worth sharing.
const MIN_SHARED: u64 = 200;

const BATCH: usize = 128;

/// One level. The summary lets a level of few states be read in little time.
struct Level<'a> {
    states: StateSet<'a>,
    summary: Buffer<'a, AtomicU64>,
}

impl<'a> Level<'a> {
    fn new(site: Site<'a>) -> Result<Level<'a>, Stop> {
        let states = site.set()?;
        let summary =
            site.watch.zeroed(states.word_count().div_ceil(64 * WORDS_PER_BLOCK) as u64)?;
        Ok(Level { states, summary })
    }

    #[inline(always)]
    fn insert(&self, at: usize, bits: u64) {
        if bits != 0 {
            self.states.word(at).fetch_or(bits, Relaxed);
            let block = at / WORDS_PER_BLOCK;
            let (summary, bit) = (&self.summary[block / 64], 1 << (block % 64));
            if summary.load(Relaxed) & bit == 0 {
                summary.fetch_or(bit, Relaxed);
            }
        }
    }

    /// Shares out the words that are not zero.
    fn share<T: Send + Default>(
        &self,
        crew: Crew,
        site: Site,
        each: impl Fn(&mut T, usize, u64) -> Result<(), Stop> + Sync,
    ) -> Result<Vec<T>, Stop> {
        let len = self.summary.len() as u64;
        let piece = len.div_ceil(8 * crew.threads() as u64).min(256);
        crew.share(len, piece, T::default, |value, summaries| {
            for summary in summaries.map(|at| at as usize) {
                let mut blocks = self.summary[summary].load(Relaxed);
                while blocks != 0 {
                    let first = (64 * summary + blocks.trailing_zeros() as usize) * WORDS_PER_BLOCK;
                    // Most words are zero, and which cannot be predicted, so no branch asks.
                    let block = first..self.states.word_count().min(first + WORDS_PER_BLOCK);
                    let word = |at| self.states.word(at).load(Relaxed);
                    let mut filled =
                        block.fold(0, |all, at| all | u32::from(word(at) != 0) << (at - first));
                    while filled != 0 {
                        let at = first + filled.trailing_zeros() as usize;
                        each(value, at, word(at))?;
                        filled &= filled - 1;
                    }
                    blocks &= blocks - 1;
                }
            }
            site.watch.check()
        })
    }
}

/// States of one level that a thread has yet to move on from.
#[derive(Default)]
struct Batch {
    indices: Vec<StateIndex>,
    sources: Vec<PackedState>,
    neighbours: Vec<PackedState>,
    /// The least state that the thread has moved on from.
    least: Option<PackedState>,
}

impl Batch {
    #[inline(always)]
    fn add(&mut self, at: usize, mut bits: u64) {
        while bits != 0 {
            self.indices.push(StateIndex(64 * at as u64 + u64::from(bits.trailing_zeros())));
            bits &= bits - 1;
        }
    }
}

/// Leads from one level to the next.
struct Step<'s, A> {
    site: Site<'s>,
    goal: StateIndex,
    direction: Direction,
    reached: &'s StateSet<'s>,
    admit: &'s A,
    next: &'s Level<'s>,
}

impl<A: Fn(StateIndex, PackedState) -> bool> Step<'_, A> {
    /// The whole batch goes through one stage at a time. The processor can then overlap the work on
    /// many states, which a mispredicted branch or an atomic write between them would prevent.
    fn take(&self, batch: &mut Batch) {
        let Batch { indices, sources, neighbours, least } = batch;
        let (graph, index) = (self.site.graph, *self.site.graph.index());
        let mut cursor = index.cursor();
        sources.clear();
        sources.extend(indices.iter().map(|&at| cursor.unrank(at)));
        for source in sources.iter() {
            if least.as_ref().is_none_or(|least| source < least) {
                *least = Some(*source);
            }
        }

        neighbours.resize(neighbours.len().max(6 * sources.len()), graph.goal());
        let mut count = 0;
        for source in sources.iter() {
            let mut moves = match self.direction {
                Direction::Outgoing => graph.moves(*source),
                Direction::Incoming => graph.undo_table().undoings(*source),
            };
            while let Some(step) = moves.pop() {
                source.write_after(step, &mut neighbours[count]);
                count += 1;
            }
        }
        indices.resize(count, StateIndex(0));
        self.site.rank_all(&neighbours[..count], indices);

        // The goal is nobody's predecessor.
        let barred = (self.direction == Direction::Incoming).then_some(self.goal);
        let (neighbours, mut new) = (&mut neighbours[..count], 0);
        for at in 0..count {
            let index = indices[at];
            let known = self.reached.contains(index) | self.next.states.contains(index);
            (neighbours[new], indices[new]) = (neighbours[at], index);
            new += usize::from(!known & (Some(index) != barred));
        }
        for (&state, &at) in neighbours.iter().zip(&indices[..new]) {
            if (self.admit)(at, state) {
                self.next.insert((at.0 / 64) as usize, 1 << (at.0 % 64));
            }
        }
        indices.clear();
    }
}

/// How far a wave spread.
pub(crate) struct Spread {
    /// Entry k counts the states added k moves from the seeds.
    pub(crate) histogram: Vec<u64>,
    /// The least state of the last level.
    pub(crate) farthest: Option<PackedState>,
}

impl Spread {
    pub(crate) fn states(&self) -> u64 {
        self.histogram.iter().sum()
    }
}

/// Room for two levels, which is empty again after each wave.
pub(crate) struct Wave<'a> {
    site: Site<'a>,
    current: Level<'a>,
    next: Level<'a>,
}

impl<'a> Wave<'a> {
    pub(crate) fn new(site: Site<'a>) -> Result<Wave<'a>, Stop> {
        Ok(Wave { site, current: Level::new(site)?, next: Level::new(site)? })
    }

    pub(crate) fn seed(&mut self, state: PackedState) -> &mut Self {
        let StateIndex(index) = self.site.graph.index().rank_packed(state);
        self.current.insert((index / 64) as usize, 1 << (index % 64));
        self
    }

    pub(crate) fn seed_all(&mut self, states: &StateSet) -> &mut Self {
        (0..states.word_count())
            .for_each(|at| self.current.insert(at, states.word(at).load(Relaxed)));
        self
    }

    /// Adds the seeds to `reached`, and then, level by level, each new neighbour that `admit` takes.
    pub(crate) fn spread(
        &mut self,
        direction: Direction,
        reached: &StateSet,
        admit: impl Fn(StateIndex, PackedState) -> bool + Sync,
    ) -> Result<Spread, Stop> {
        let site = self.site;
        let goal = site.graph.index().rank_packed(site.graph.goal());
        let mut spread = Spread { histogram: vec![], farthest: None };
        let crew_for = |states| if states < MIN_SHARED { Crew::ALONE } else { site.crew };
        loop {
            let (current, next) = (&self.current, &self.next);
            let crew = crew_for(spread.histogram.last().copied().unwrap_or(0));
            let added = current.share(crew, site, |count: &mut u64, at, bits| {
                // No other thread writes this word now.
                reached.word(at).store(reached.word(at).load(Relaxed) | bits, Relaxed);
                *count += u64::from(bits.count_ones());
                Ok(())
            })?;
            let added = added.into_iter().sum();
            if added == 0 {
                return Ok(spread);
            }
            spread.histogram.push(added);

            let step = Step { site, goal, direction, reached, admit: &admit, next };
            let batches = current.share(crew_for(added), site, |batch: &mut Batch, at, bits| {
                current.states.word(at).store(0, Relaxed);
                batch.add(at, bits);
                if batch.indices.len() >= BATCH {
                    step.take(batch);
                }
                Ok(())
            })?;
            let least = batches.into_iter().map(|mut batch| {
                step.take(&mut batch);
                batch.least
            });
            spread.farthest = least.flatten().min();
            self.current.summary.iter_mut().for_each(|blocks| *blocks.get_mut() = 0);
            std::mem::swap(&mut self.current, &mut self.next);
            site.watch.advance(added)?;
        }
    }
}
