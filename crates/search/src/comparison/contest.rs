//! Finds the best of a list of candidates, and measures very few of them.
//!
//! A few runs of each candidate put the promising ones first. The first that wins leads, and from
//! then on a candidate is measured only if no `bound` shows it to be worse than the leader. Every
//! candidate is thus refuted, bounded or measured, so the last leader is the best. The order decides
//! only how long that takes.

use std::ops::RangeInclusive;

use immobilizer_limits::{Stop, Watch};
use immobilizer_report::{Outcome, Wanted};
use rayon::prelude::*;

use super::{
    Comparison,
    bound::{exceeds_total, exceeds_worst},
    deck::{Deck, Ending},
    track::Track,
};
use crate::Objective;

/// The most candidates that are bounded together, against one leader.
const MAX_HEAT: usize = 256;

/// A winner and its figures. The lesser is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Leader {
    /// The objective: the worst case, or the moves of all starts.
    score: u64,
    /// The other of those two figures.
    tie_break: u64,
    pub(super) policy: Comparison,
}

/// A search's judge. It keeps its leader when a limit stops it.
pub(super) struct Contest<'a> {
    smaller: Vec<Deck>,
    largest: Deck,
    track: Track,
    objective: Objective,
    watch: &'a Watch,
    pub(super) leader: Option<Leader>,
    /// The leader's proof for the largest deck.
    pub(super) proof: Option<Outcome>,
}

impl<'a> Contest<'a> {
    pub(super) fn new(
        cards: RangeInclusive<usize>,
        objective: Objective,
        watch: &'a Watch,
    ) -> Self {
        let smaller = (*cards.start()..*cards.end()).map(Deck::new).collect();
        let (largest, track) = (Deck::new(*cards.end()), Track::new(*cards.end()));
        Contest { smaller, largest, track, objective, watch, leader: None, proof: None }
    }

    /// Makes the best winner among `candidates` the leader.
    pub(super) fn hold(&mut self, candidates: &[Comparison]) -> Result<(), Stop> {
        self.watch.begin("trying candidates", Some(candidates.len() as u64))?;
        let tried = candidates.par_chunks(MAX_HEAT).map(|chunk| {
            let seeded = chunk.iter().filter_map(|policy| Some((self.estimate(policy)?, *policy)));
            let seeded: Vec<_> = seeded.collect();
            self.watch.advance(chunk.len() as u64).map(|()| seeded)
        });
        let mut seeded = tried.collect::<Result<Vec<_>, Stop>>()?.concat();
        seeded.par_sort_unstable();

        let mut done = 0;
        while done < seeded.len() {
            // A long walk begins a task of its own, so this one begins anew for each heat.
            self.watch.begin("comparing candidates", Some(seeded.len() as u64))?;
            self.watch.advance(done as u64)?;
            let heat = &seeded[done..seeded.len().min(done + done.clamp(1, MAX_HEAT))];
            let results = heat.par_iter().map(|(_, policy)| self.challenge(policy));
            let results: Vec<_> = results.collect();
            for (rival, proof) in results.iter().flatten().flatten() {
                if self.leader.is_none_or(|leader| *rival < leader) {
                    (self.leader, self.proof) = (Some(*rival), Some(proof.clone()));
                }
            }
            results.into_iter().try_for_each(|result| result.map(drop))?;
            done += heat.len();
        }
        Ok(())
    }

    /// The moves of a few runs, with slow ones cut short; `None` if one of them refutes the policy.
    fn estimate(&self, policy: &Comparison) -> Option<u64> {
        let most = 3 * self.largest.index.cards().pow(2) as u64;
        let runs = self.largest.probes.iter().map(|&start| self.largest.run(policy, start, most));
        runs.map(|ending| match ending {
            Ending::Goal(moves) => Some(moves),
            Ending::Open => Some(most),
            Ending::Cycle => None,
        })
        .sum()
    }

    /// The policy's figures and proof, unless it loses or is shown to be worse than the leader.
    fn challenge(&self, policy: &Comparison) -> Result<Option<(Leader, Outcome)>, Stop> {
        let Contest { largest, track, watch, .. } = self;
        let is_beaten = match (self.leader, self.objective) {
            (None, _) => false,
            (Some(leader), Objective::Worst) => exceeds_worst(largest, track, policy, leader.score),
            (Some(leader), Objective::Mean) => exceeds_total(largest, policy, leader.score, watch)?,
        };
        if is_beaten {
            return Ok(None);
        }
        for deck in &self.smaller {
            if !deck.wins(policy, watch)? {
                return Ok(None);
            }
        }
        let proof = largest.walk(Wanted::default(), policy, watch)?;
        Ok(proof.figures.moves.clone().map(|moves| {
            let worst = moves.worst.expect("a proof has a worst case");
            let total =
                moves.total.and_then(|total| total.to_u64()).expect("and a total that fits");
            let (score, tie_break) = match self.objective {
                Objective::Worst => (worst, total),
                Objective::Mean => (total, worst),
            };
            (Leader { score, tie_break, policy: *policy }, proof)
        }))
    }
}
