//! Counts the policies that win for every number of cards in a range.
//!
//! The candidates for the first number are sieved through each number in turn. Swapping middle and
//! right keeps the goal and leaves no policy as it was, so half the class is sieved and then mirrored.
//! One or two cards never show three, so there a winner stands for every way to fill those shapes.

use std::ops::RangeInclusive;

use immobilizer_crew::ensure_pool;
use immobilizer_limits::{Limits, Stop, Watch};
use immobilizer_state::Move;
use rayon::prelude::*;

use super::{
    Comparison,
    candidates::{candidates, half_space},
    check_range,
    deck::Deck,
    shape::SHAPES,
    symmetry::{least_image, mirrored},
};
use crate::SearchError;

/// The most cards for which the class is counted. Each card more takes over ten times as long.
pub const MAX_COUNTED_CARDS: usize = 9;

/// The size of the class: 3 shapes with 2 moves, 6 with 4 and 6 with 6.
const POLICIES: u64 = 2u64.pow(3) * 4u64.pow(6) * 6u64.pow(6);

/// The shapes that show three cards. They come last, and allow all six moves.
const FULL_SHAPES: usize = 6;

/// The comparison policies that win for every number of cards in a range.
#[derive(Clone, Debug)]
pub struct Census {
    survivors: Vec<(usize, u64)>,
    /// In order. The moves of the last `unseen` shapes mean nothing.
    winners: Vec<Comparison>,
    unseen: usize,
}

impl Census {
    /// How many there are.
    pub fn count(&self) -> u64 {
        self.winners.len() as u64 * fillings(self.unseen)
    }

    /// For each number of cards in the range, how many policies win for it and all before it.
    pub fn survivors(&self) -> Vec<(usize, u64)> {
        self.survivors.clone()
    }

    /// For each number of cards in the range, how many policies first lose there.
    pub fn dropped(&self) -> Vec<(usize, u64)> {
        let drop = |before: &mut u64, &(cards, left)| {
            Some((cards, std::mem::replace(before, left) - left))
        };
        self.survivors.iter().scan(POLICIES, drop).collect()
    }

    /// The policies, in order.
    pub fn policies(&self) -> impl Iterator<Item = Comparison> {
        self.winners.iter().flat_map(move |&winner| {
            (0..fillings(self.unseen)).map(move |mut digits| {
                let mut policy = winner;
                for step in policy.0[SHAPES - self.unseen..].iter_mut().rev() {
                    *step = Move::ALL[(digits % 6) as usize];
                    digits /= 6;
                }
                policy
            })
        })
    }
}

/// Counts the comparison policies that win for every number of `cards`.
pub fn count(cards: RangeInclusive<usize>, limits: &Limits) -> Result<Census, SearchError> {
    let reason = "counting walks every state for each of thousands of policies";
    check_range(&cards, MAX_COUNTED_CARDS, reason)?;
    ensure_pool();
    Ok(sieve(cards, &limits.start())?)
}

fn sieve(cards: RangeInclusive<usize>, watch: &Watch) -> Result<Census, Stop> {
    let first = *cards.start();
    let mut census = Census { survivors: vec![], winners: vec![], unseen: 0 };
    for last in cards {
        // Up to three cards, each card more brings new shapes into view.
        let is_fresh = last == first || last <= 3;
        if is_fresh {
            census.winners = candidates(half_space(), first..=last, watch)?;
            census.unseen = if last < 3 { FULL_SHAPES } else { 0 };
        }
        for cards in if is_fresh { first } else { last }..=last {
            census.winners = winners(&census.winners, cards, watch)?;
        }
        census.survivors.push((last, 2 * census.count()));
    }
    let mirrors: Vec<_> = census.winners.iter().map(mirrored).collect();
    census.winners.extend(mirrors);
    census.winners.sort_unstable();
    Ok(census)
}

/// Those of `policies` that win for `cards`. One walk settles each family of `symmetry`.
fn winners(policies: &[Comparison], cards: usize, watch: &Watch) -> Result<Vec<Comparison>, Stop> {
    let deck = Deck::new(cards);
    let returning = policies.par_iter().filter(|policy| deck.returns_to_goal(policy));
    let mut tagged: Vec<_> = returning.map(|&policy| (least_image(&policy), policy)).collect();
    tagged.par_sort_unstable();
    let families: Vec<_> = tagged.chunk_by(|a, b| a.0 == b.0).collect();

    watch.begin("sieving policies", Some(families.len() as u64))?;
    let judge = |family: &[(Comparison, Comparison)]| {
        let wins = deck.wins(&family[0].1, watch)?;
        watch.advance(1).map(|()| wins)
    };
    let verdicts: Vec<_> = families.par_iter().copied().map(judge).collect::<Result<_, _>>()?;
    let winning = families.into_iter().zip(verdicts).filter(|&(_, wins)| wins);
    Ok(winning.flat_map(|(family, _)| family).map(|&(_, policy)| policy).collect())
}

/// The ways to give moves to this many shapes that show three cards.
fn fillings(shapes: usize) -> u64 {
    6u64.pow(shapes as u32)
}
