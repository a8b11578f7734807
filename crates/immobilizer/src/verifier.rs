//! Compiles a policy, runs an engine on it, and replays the result before returning it.

use std::time::Duration;

use immobilizer_analysis::Kernel;
use immobilizer_limits::{Cancel, Limits, Progress};
use immobilizer_policy::{Policy, Sealed, Table};
use immobilizer_report::{Choices, Outcome, Report};

use crate::{
    Engine, Error,
    replay::{OnVerdict, replayed},
    strategy::Strategy,
    threads::Threads,
};

/// Proves `policy` for every placement of `cards` cards, or refutes it.
///
/// A refutation is `Ok`. [`Verifier`] has the options.
pub fn verify_policy<P: Policy + ?Sized>(cards: usize, policy: &P) -> Result<Report, Error> {
    Verifier::new().verify(cards, policy)
}

/// [`verify_policy`] with options.
///
/// ```
/// use std::time::Duration;
/// use immobilizer::{Verifier, catalog};
///
/// let verifier = Verifier::new().threads(2).timeout(Duration::from_secs(60)).histogram();
/// let report = verifier.verify(5, &catalog::infeld())?;
/// assert_eq!(report.moves.unwrap().histogram.unwrap().len(), 64);
/// # Ok::<(), immobilizer::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Verifier {
    strategy: Strategy,
    on_verdict: OnVerdict,
    pub(crate) threads: Threads,
    pub(crate) limits: Limits,
}

impl Verifier {
    /// The options of [`verify_policy`].
    pub fn new() -> Verifier {
        Verifier::default()
    }

    /// Chooses the engine.
    pub fn engine(mut self, engine: Engine) -> Verifier {
        self.strategy.engine = engine;
        self
    }

    /// Says what it means to win when the policy leaves the player a choice.
    pub fn choices(mut self, choices: Choices) -> Verifier {
        self.strategy.explicit.choices = choices;
        self
    }

    /// Under [`Choices::Random`], adds to a proof the expected number of moves.
    pub fn expected_moves(mut self) -> Verifier {
        self.strategy.explicit.wanted.expected = true;
        self
    }

    /// Stops as soon as the verdict is known, and gives no figures.
    pub fn verdict_only(mut self) -> Verifier {
        self.strategy.explicit.wanted.figures = false;
        self
    }

    /// Adds to a proof how many starts need each number of moves. Only the explicit engine can, so
    /// [`Engine::Auto`] then chooses it wherever it takes the cards.
    pub fn histogram(mut self) -> Verifier {
        self.strategy.needs_histogram = true;
        self.histogram_if_explicit()
    }

    /// Adds the histogram if the explicit engine runs, and leaves the choice of engine alone.
    pub fn histogram_if_explicit(mut self) -> Verifier {
        self.strategy.explicit.wanted.histogram = true;
        self
    }

    /// Chooses the explicit engine's vector code. The default is the fastest.
    pub fn kernel(mut self, kernel: Kernel) -> Verifier {
        self.strategy.explicit.kernel = kernel;
        self
    }

    /// Runs on this many threads: the caller's, and the rest its own. The default is to draw on the
    /// current rayon pool.
    pub fn threads(self, count: usize) -> Verifier {
        Verifier { threads: Threads::exactly(count), ..self }
    }

    /// Sets each limit that `limits` has, and leaves the others as they were.
    pub fn limits(self, limits: Limits) -> Verifier {
        Verifier { limits: limits.or(self.limits), ..self }
    }

    /// Ends each run after this long. Like every limit, it leaves a verdict that is already known.
    pub fn timeout(self, timeout: Duration) -> Verifier {
        Verifier { limits: self.limits.timeout(timeout), ..self }
    }

    /// Ends a run rather than hold more bytes. The default is what is free.
    pub fn memory(self, bytes: u64) -> Verifier {
        Verifier { limits: self.limits.memory(bytes), ..self }
    }

    /// Ends a run when `cancel` is set.
    pub fn cancel(self, cancel: Cancel) -> Verifier {
        Verifier { limits: self.limits.cancel(cancel), ..self }
    }

    /// Calls `report` as a run advances, often and from any thread.
    pub fn progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Verifier {
        Verifier { limits: self.limits.progress(report), ..self }
    }

    /// Calls `hear` as soon as the verdict is known, with a report that has no figures yet.
    pub fn on_verdict(self, hear: impl Fn(&Report) + Send + Sync + 'static) -> Verifier {
        Verifier { on_verdict: OnVerdict::new(hear), ..self }
    }

    pub(crate) fn reading(&self) -> Choices {
        self.strategy.explicit.choices
    }

    /// Fails as [`verify`](Self::verify) would if it does not take this many cards of a closure.
    pub fn accepts(&self, cards: usize) -> Result<(), Error> {
        self.strategy.engine.accepts(cards, false)
    }

    /// The same for a rule file, which a certificate can prove for more cards than any engine takes.
    pub fn accepts_rules(&self, cards: usize) -> Result<(), Error> {
        self.strategy.engine.accepts(cards, true)
    }

    /// Proves `policy` for every placement of `cards` cards, or refutes it.
    pub fn verify<P: Policy + ?Sized>(&self, cards: usize, policy: &P) -> Result<Report, Error> {
        let rules = policy.as_rules(Sealed);
        self.strategy.engine.accepts(cards, rules.is_some())?;
        let watch = self.limits.start();
        let listener = |outcome: &Outcome| self.on_verdict.tell(outcome, policy, &watch);
        let outcome = self.threads.run(|| match rules {
            Some(rules) if self.accepts(cards).is_err() => {
                self.strategy.beyond_engines(cards, rules, &watch)
            }
            _ => match Table::compile_until(cards, policy, || watch.check().err())? {
                Ok(table) => self.strategy.run(&table, rules, &watch, &listener),
                Err(stop) => Ok(Outcome {
                    stop: Some(stop),
                    ..Outcome::new(cards, self.strategy.usual_method(cards))
                }),
            },
        })??;
        replayed(outcome, policy, &watch)
    }
}
