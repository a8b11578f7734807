//! Proves a rule file for every number of cards, or refutes it for some.
//!
//! Most losers lose with a few cards, and most winners have a cheap proof. So the search for a
//! certificate and the `refutation` take turns, each with more effort than the last time.

mod answer;
#[cfg(feature = "search")]
mod census;
mod refutation;

use std::ops::ControlFlow::{self, Break, Continue};

use immobilizer_certificate::{Certificate, Rejection, check};
use immobilizer_limits::{Meter, Stop, Watch};
use immobilizer_policy::{Policy, Rules};
use immobilizer_prover::{Prover, Technique};

pub use self::answer::{Answer, Open, Proof};
#[cfg(feature = "search")]
pub use self::census::ClassCensus;
use self::refutation::Refuter;
use crate::{Error, Verifier};

/// The counted work that the search for a certificate may do: about two seconds.
pub(crate) const PROVER_ALLOWANCE: u64 = 500_000_000;

/// Proves `rules` for every number of cards, refutes them for some, or says why it can do neither.
///
/// A policy with choices must win whichever allowed move is taken. The effort is counted work, a few
/// seconds at most, so the answer is the same on every machine. [`Verifier::prove`] takes limits.
///
/// ```
/// use immobilizer::{Answer, catalog, check_certificate, prove_policy};
///
/// let Answer::Proved(proof) = prove_policy(&catalog::chiba())? else { panic!() };
/// assert!(check_certificate(&proof.certificate, &catalog::chiba()).is_ok());
/// assert!(check_certificate(&proof.certificate, &catalog::fails_at_9()).is_err());
///
/// let Answer::Refuted(report) = prove_policy(&catalog::fails_at_9())? else { panic!() };
/// assert_eq!(report.cards, 9);
/// # Ok::<(), immobilizer::Error>(())
/// ```
pub fn prove_policy(rules: &Rules) -> Result<Answer, Error> {
    Verifier::new().prove(rules)
}

/// Succeeds only if `certificate` shows that `rules` win for every number of cards.
pub fn check_certificate(certificate: &Certificate, rules: &Rules) -> Result<(), Rejection> {
    check(certificate, rules, &Watch::default())
}

impl Verifier {
    /// [`prove_policy`] with this verifier's threads and limits.
    pub fn prove(&self, rules: &Rules) -> Result<Answer, Error> {
        let watch = self.limits.start();
        self.threads.run(|| answer(rules, &watch))?
    }
}

/// What ends the turns before they have all been taken.
enum Ending {
    Answered(Answer),
    Stopped(Stop),
    Failed(Error),
}

type Turn = ControlFlow<Ending>;

fn answer(rules: &Rules, watch: &Watch) -> Result<Answer, Error> {
    let meter = Meter::new(watch, PROVER_ALLOWANCE);
    let mut search = Search::new(rules, &meter);
    let turns = |search: &mut Search| {
        search.quick_turns()?;
        search.refuter.enumerate(9)?;
        search.refuter.sample()?;
        search.climb(Technique::Turns)?;
        search.refuter.enumerate(10)
    };
    let (stop, detail) = match turns(&mut search) {
        Break(Ending::Answered(answer)) => return Ok(answer),
        Break(Ending::Failed(error)) => return Err(error),
        Break(Ending::Stopped(stop)) => (stop, stop.to_string()),
        Continue(()) => (Stop::Work, search.obstacle()),
    };
    let (policy, wins_through) = (rules.name().into(), search.refuter.wins_through());
    Ok(Answer::Undecided(Open { policy, wins_through, reason: stop.into(), detail }))
}

/// Whether a checked certificate proves `rules`, after no more than this much counted work.
pub(crate) fn has_certificate(rules: &Rules, allowance: u64, watch: &Watch) -> Result<bool, Error> {
    let meter = Meter::new(watch, allowance.min(PROVER_ALLOWANCE));
    let turns = |search: &mut Search| {
        search.quick_turns()?;
        if search.blocked.is_none() {
            search.refuter.enumerate(9)?;
            search.refuter.sample()?;
        }
        search.climb(Technique::Turns)
    };
    match turns(&mut Search::new(rules, &meter)) {
        Break(Ending::Failed(error)) => Err(error),
        ending => Ok(matches!(ending, Break(Ending::Answered(Answer::Proved(_))))),
    }
}

struct Search<'a> {
    rules: &'a Rules,
    meter: &'a Meter<'a>,
    refuter: Refuter<'a>,
    prover: Option<Prover<'a>>,
    /// Why the prover cannot go on, once it cannot.
    blocked: Option<Rejection>,
}

impl<'a> Search<'a> {
    fn new(rules: &'a Rules, meter: &'a Meter<'a>) -> Search<'a> {
        Search {
            rules,
            meter,
            refuter: Refuter::new(rules, meter.watch),
            prover: None,
            blocked: None,
        }
    }

    fn quick_turns(&mut self) -> Turn {
        self.refuter.enumerate(6)?;
        self.climb(Technique::Cut)?;
        self.refuter.enumerate(8)?;
        self.climb(Technique::Neighbours)
    }

    /// Gives the prover a turn, with the techniques up to `last`.
    fn climb(&mut self, last: Technique) -> Turn {
        if self.blocked.is_some() {
            return Continue(());
        }
        let started = self.prover.take().map_or_else(|| Prover::new(self.rules, self.meter), Ok);
        match started.and_then(|prover| self.prover.insert(prover).climb(last)) {
            Ok(true) => return Break(self.proof()),
            Ok(false) => {}
            Err(Rejection::Stopped(stop)) if stop != Stop::Work => {
                return Break(Ending::Stopped(stop));
            }
            Err(rejection) => self.blocked = Some(rejection),
        }
        Continue(())
    }

    /// The prover's proof, once it is checked. That takes a fraction of the time that finding it did, so
    /// no limit of the run applies.
    fn proof(&mut self) -> Ending {
        let prover = self.prover.take().expect("the prover has just had a turn");
        let (certificate, technique, explanation) =
            (prover.certificate(), prover.technique(), prover.explanation());
        drop(prover);
        match check_certificate(&certificate, self.rules) {
            Ok(()) => {
                let policy = self.rules.name().into();
                Ending::Answered(Answer::Proved(Proof {
                    policy,
                    technique,
                    explanation,
                    certificate,
                }))
            }
            Err(Rejection::Stopped(stop)) => Ending::Stopped(stop),
            Err(rejection) => Ending::Failed(Error::Certificate(rejection)),
        }
    }

    /// What stood in the way of a proof.
    fn obstacle(&self) -> String {
        match (&self.prover, &self.blocked) {
            (Some(prover), None) => prover.remainder(),
            (Some(prover), Some(_)) => {
                format!("{}, within a fixed limit of work", prover.remainder())
            }
            (None, Some(Rejection::NoMove(ranks))) => {
                let [a, b, c] =
                    ranks.map(|rank| if rank == 0 { "-".into() } else { rank.to_string() });
                format!(
                    "the rules may give no move when the tops are ordered like `{a} {b} {c}`; \
                     end them with a rule for that which has no guard"
                )
            }
            (None, _) => "the rules are too many for a fixed limit of work".into(),
        }
    }
}
