//! Closes the gap between the best table known and the least measure not yet ruled out.
//!
//! Annealing finds good tables and proves nothing. The solver proves bounds, and finds tables only in
//! small games. So they take turns, with more effort each round, until they meet. Seeds and efforts
//! are fixed by the round, so threads and timing decide only where a limit cuts the sequence off.

use immobilizer_limits::{Stop, Watch};
use immobilizer_state::Moves;
use rayon::prelude::*;

use super::{
    anneal::anneal,
    formula::Reply,
    space::{Answers, Space},
    tree::Tree,
};

/// The annealing runs of one round.
const RUNS: u64 = 4;
/// The steps of one run in the first round, for each view that has a choice.
const STEPS: u64 = 64;
/// The conflicts that one question may take in the first round.
const CONFLICTS: u64 = 500;
/// Runs stop growing after this many rounds: from there, more runs do better than longer ones.
const GROWING_ROUNDS: u32 = 8;

/// A measure of winning tables that is to be made small.
pub(super) trait Quest: Sync {
    /// What a progress report calls a round of this quest.
    fn task(&self) -> &'static str;
    /// The moves that each view may take.
    fn allowed(&self) -> &[Moves];
    fn measure(&self, tree: &Tree) -> usize;
    /// A positive stand-in for the measure, with a slope that annealing can follow.
    fn cost(&self, tree: &Tree) -> f64;
    /// Whether some winning table has a measure of at most `bound`.
    fn ask(&mut self, bound: usize, conflicts: u64, watch: &Watch) -> Result<Reply, Stop>;
}

/// What is known so far.
pub(super) struct Bounds<'a> {
    space: &'a Space,
    starts: Vec<Answers>,
    /// A winning table.
    pub(super) best: Answers,
    /// Its measure.
    pub(super) upper: usize,
    /// No winning table has a smaller measure than this.
    pub(super) lower: usize,
    /// A measure above this is of no interest.
    pub(super) ceiling: usize,
}

impl<'a> Bounds<'a> {
    /// Starts from the best of some winning tables.
    pub(super) fn new(
        space: &'a Space,
        quest: &impl Quest,
        mut starts: Vec<Answers>,
    ) -> Bounds<'a> {
        let measure = |table: &Answers| quest.measure(&Tree::new(space, table.clone()));
        starts.sort_by_cached_key(measure);
        let best = starts[0].clone();
        Bounds { space, starts, upper: measure(&best), best, lower: 0, ceiling: usize::MAX }
    }

    pub(super) fn is_optimal(&self) -> bool {
        self.lower == self.upper
    }

    fn is_settled(&self) -> bool {
        self.is_optimal() || self.lower > self.ceiling
    }

    /// Works until the question is settled, or for at most `rounds`.
    pub(super) fn narrow(
        &mut self,
        quest: &mut impl Quest,
        rounds: u32,
        watch: &Watch,
    ) -> Result<(), Stop> {
        if !self.is_settled() {
            watch.begin(quest.task(), None)?;
        }
        let mut rounds = 0..rounds;
        while !self.is_settled() {
            let round = rounds.next().ok_or(Stop::Work)?;
            watch.advance(1)?;
            self.improve(quest, round, watch)?;
            self.raise_lower(quest, CONFLICTS << round.min(40), watch)?;
        }
        Ok(())
    }

    /// Anneals in several runs at once: half from the best table, and half afresh from the starts.
    fn improve(&mut self, quest: &impl Quest, round: u32, watch: &Watch) -> Result<(), Stop> {
        let views = quest.allowed().iter().filter(|moves| moves.is_choice()).count() as u64;
        let steps = (STEPS * views) << round.min(GROWING_ROUNDS);
        let runs = RUNS << round.saturating_sub(GROWING_ROUNDS).min(16);
        let run = |run| {
            let seed = u64::from(round) << 32 | run;
            watch.check().ok()?;
            let turn = (u64::from(round) * RUNS + run) as usize / 2;
            let start =
                if run % 2 == 0 { &self.best } else { &self.starts[turn % self.starts.len()] };
            Some(anneal(self.space, quest, start.clone(), (seed, steps), watch))
        };
        let tables: Vec<_> = (0..runs).into_par_iter().filter_map(run).collect();
        let best = tables.into_iter().min_by_key(|&(measure, _)| measure);
        if let Some(best) = best.filter(|&(measure, _)| measure <= self.upper) {
            (self.upper, self.best) = best;
        }
        watch.check()
    }

    /// Asks about ever larger bounds, in strides that grow while the answer is no.
    fn raise_lower(
        &mut self,
        quest: &mut impl Quest,
        conflicts: u64,
        watch: &Watch,
    ) -> Result<(), Stop> {
        let mut refuted = 0_u32;
        while !self.is_settled() {
            let stride = (1 << (refuted / 4)) - 1;
            let bound = (self.lower + stride).min(self.upper - 1).min(self.ceiling);
            match quest.ask(bound, conflicts, watch)? {
                Reply::No => (self.lower, refuted) = (bound + 1, refuted + 1),
                Reply::Yes(table) => {
                    self.upper = quest.measure(&Tree::new(self.space, table.clone()));
                    (self.best, refuted) = (table, 0);
                }
                Reply::Unknown if bound == self.lower => break,
                Reply::Unknown => refuted = 0,
            }
        }
        Ok(())
    }
}
