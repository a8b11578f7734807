//! Puts every comparison policy to [`prove_policy`](crate::prove_policy).
//!
//! A sieve refutes all but some 35,000 with a few cards. Swapping middle and right keeps the goal and
//! changes every policy, so half of the rest are tried, and each answer counts twice.

use std::collections::BTreeMap;

use immobilizer_crew::Crew;
use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::{Policy, Rules};
use immobilizer_prover::Technique;
use immobilizer_search::{
    SearchError,
    comparison::{self, Comparison},
};
use immobilizer_state::{Stack, View};

use super::{Answer, answer};
use crate::{Error, Verifier};

/// The sieve takes the decks up to this size, which costs a few seconds.
const SIEVED_CARDS: usize = 6;
/// A prime, so that steps of this size through the policies meet each once.
const STRIDE: usize = 10_007;

/// What became of each comparison policy.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ClassCensus {
    /// How many are proved for every number of cards, by the costliest technique that each took.
    pub proved: BTreeMap<Technique, u64>,
    /// How many are refuted, by the least number of cards for which that was found.
    pub refuted: BTreeMap<usize, u64>,
    /// Those that are neither, in order.
    pub open: Vec<Comparison>,
    /// How many a limit left untried. They are taken in a scattered order, so the rest are a fair sample.
    pub untried: u64,
    /// That limit.
    pub stop: Option<Stop>,
}

/// An [`Answer`] without its evidence.
#[derive(Clone, Copy)]
enum Class {
    Proved(Technique),
    Refuted(usize),
    Open,
}

impl Verifier {
    /// Tries to prove or refute each of the 1,528,823,808 comparison policies for every number of cards.
    pub fn prove_comparisons(&self) -> Result<ClassCensus, Error> {
        let watch = self.limits.start();
        self.threads.run(|| self.class_census(&watch))?
    }

    fn class_census(&self, watch: &Watch) -> Result<ClassCensus, Error> {
        let sieved =
            comparison::count(1..=SIEVED_CARDS, &self.limits).map_err(|error| match error {
                SearchError::Stopped(stop) => stop,
                other => unreachable!("the sieve takes these cards: {other}"),
            })?;
        let mut census = ClassCensus { untried: sieved.count(), ..ClassCensus::default() };
        census.refuted.extend(sieved.dropped());
        let lone_left = View::from_numbers([1, 0, 0], 3);
        let goes_middle = |policy: &Comparison| {
            policy.decide(lone_left).iter().all(|step| step.to == Stack::Middle)
        };
        let half: Vec<_> = sieved.policies().filter(goes_middle).collect();

        watch.begin("proving policies", Some(half.len() as u64))?;
        let try_one = |answers: &mut Vec<_>, places: std::ops::Range<u64>| {
            let policy = half[places.start as usize * STRIDE % half.len()];
            if watch.check().is_ok() {
                let rules: Rules = policy.rule_file().parse()?;
                let class = match answer(&rules, &watch.unobserved())? {
                    Answer::Proved(proof) => Class::Proved(proof.technique),
                    Answer::Refuted(report) => Class::Refuted(report.cards),
                    Answer::Undecided(_) if watch.check().is_err() => return Ok(()),
                    Answer::Undecided(_) => Class::Open,
                };
                answers.push((policy, class));
                _ = watch.advance(1);
            }
            Ok::<(), Error>(())
        };
        for (policy, finding) in
            Crew::current().share(half.len() as u64, 1, Vec::new, try_one)?.concat()
        {
            match finding {
                Class::Proved(technique) => *census.proved.entry(technique).or_default() += 2,
                Class::Refuted(cards) => *census.refuted.entry(cards).or_default() += 2,
                Class::Open => census.open.extend([policy, policy.mirrored()]),
            }
            census.untried -= 2;
        }
        census.open.sort_unstable();
        census.stop = watch.check().err().filter(|_| census.untried > 0);
        Ok(census)
    }
}
