//! Improves one wide policy by small random changes.
//!
//! A policy's figure is the longest run known for it. A changed policy first meets the starts that
//! were hardest on earlier ones, which ends nearly all of them within a few runs. Only then do fresh
//! climbs look for its own weak spot. A change that passes both with a lower cost is kept.

use immobilizer_limits::{Stop, Watch};
use rand::{Rng, SeedableRng};

use super::policy::Wide;
use crate::comparison::{
    Comparison,
    track::{Dice, Row, Sheet, Track},
};

/// The most exceptions, and the moves that each must save to be worth its line.
const MAX_EXCEPTIONS: usize = 8;
const PRICE: u64 = 3;
/// The most hard starts that are kept.
const MAX_HARD: usize = 200;
/// The climbs that a change must pass.
const CLIMBS: usize = 32;
/// The starts of each small deck that a policy must win from.
const SMALL_STARTS: usize = 400;

/// A policy, and the longest run known for it.
#[derive(Clone)]
pub(super) struct Rated {
    pub(super) longest: u64,
    pub(super) policy: Wide,
}

impl Rated {
    pub(super) fn cost(&self) -> u64 {
        self.longest + PRICE * self.policy.exceptions.len() as u64
    }
}

pub(super) struct Walker<'a> {
    track: &'a Track,
    dice: Dice,
    hard: Vec<Row>,
    /// Starts with few cards. They show most faults, and soonest.
    small: Vec<(&'a Track, Row)>,
    /// Each policy that was the best so far, the best last.
    pub(super) records: Vec<Rated>,
}

impl<'a> Walker<'a> {
    /// A walker from `base`, whose longest known run on `track` has `longest` moves.
    pub(super) fn new(
        (longest, base): (u64, Comparison),
        track: &'a Track,
        small: &'a [Track],
        seed: u64,
    ) -> Walker<'a> {
        let mut dice = Dice::seed_from_u64(seed);
        let small = small.iter().cycle().take(SMALL_STARTS * small.len());
        let small = small.map(|track| (track, track.deal(&mut dice))).collect();
        let first = Rated { longest, policy: Wide { base, exceptions: vec![] } };
        Walker { track, dice, hard: vec![], small, records: vec![first] }
    }

    /// The best policy so far.
    pub(super) fn best(&self) -> &Rated {
        self.records.last().expect("the base is the first record")
    }

    /// Tries this many changes.
    pub(super) fn walk(&mut self, changes: u64, watch: &Watch) -> Result<(), Stop> {
        const STRIDE: u64 = 1000;
        for done in (0..changes).step_by(STRIDE as usize) {
            let stride = STRIDE.min(changes - done);
            (0..stride).for_each(|_| self.step());
            watch.advance(stride)?;
        }
        Ok(())
    }

    fn step(&mut self) {
        let mut policy = self.best().policy.clone();
        for _ in 0..self.dice.random_range(1..=3) {
            policy.mutate(&mut self.dice);
        }
        if policy.exceptions.len() > MAX_EXCEPTIONS {
            return;
        }
        let cap = self.best().cost().saturating_sub(PRICE * policy.exceptions.len() as u64);
        let sheet = policy.sheet();
        let Some(mut longest) = self.replay(&sheet, cap) else { return };
        for climb in 0..CLIMBS {
            let known = self.hard.get(climb / 2).filter(|_| climb % 2 == 0).cloned();
            let start = known.unwrap_or_else(|| self.track.deal(&mut self.dice));
            let tries = self.track.thorough();
            let (moves, start) = self.track.climb(&sheet, start, tries, cap, &mut self.dice);
            if moves > longest {
                longest = moves;
                self.hard.insert(0, start);
                self.hard.truncate(MAX_HARD);
            }
            if longest == cap {
                return;
            }
        }
        self.records.push(Rated { longest, policy });
    }

    /// The longest run from the hard starts, unless some start reaches `cap`, which then moves up.
    fn replay(&mut self, sheet: &Sheet, cap: u64) -> Option<u64> {
        let mut longest = 0;
        for at in 0..self.hard.len() {
            longest = longest.max(self.track.run(sheet, &self.hard[at], cap));
            if longest == cap {
                self.hard.swap(at, at / 2);
                return None;
            }
        }
        match self.small.iter().position(|(track, start)| track.run(sheet, start, cap) == cap) {
            Some(at) => self.small.swap(at, at / 2),
            None => return Some(longest),
        }
        None
    }
}
