//! Plays random starts, and replays any counterexample before returning it.

use immobilizer_limits::Limits;
use immobilizer_play::Simulation;
use immobilizer_policy::Policy;
use immobilizer_report::{Outcome, Report};

use crate::{
    Error,
    replay::{OnVerdict, replayed},
    threads::Threads,
};

/// Plays starts drawn uniformly from all placements, for up to 65,535 cards.
///
/// It can refute a policy. It can never prove one: when no run fails, the verdict is undecided.
///
/// ```
/// use immobilizer::{Simulator, catalog};
///
/// let report = Simulator::new().runs(500).seed(1).simulate(100, &catalog::fzy())?;
/// assert!(report.every_run_won() && !report.is_proved());
/// assert!((1650.0..1810.0).contains(&report.mean().unwrap()));
/// # Ok::<(), immobilizer::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulator {
    simulation: Simulation,
    threads: Threads,
    limits: Limits,
    on_verdict: OnVerdict,
}

impl Default for Simulator {
    fn default() -> Simulator {
        let simulation =
            Simulation { runs: Self::DEFAULT_RUNS, seed: 0, max_moves: None, tries: 0 };
        Simulator {
            simulation,
            threads: Threads::default(),
            limits: Limits::default(),
            on_verdict: OnVerdict::default(),
        }
    }
}

impl Simulator {
    /// The runs played unless another number is set.
    pub const DEFAULT_RUNS: u64 = 1000;

    /// A simulator with seed 0.
    pub fn new() -> Simulator {
        Simulator::default()
    }

    /// Plays this many random starts.
    pub fn runs(mut self, runs: u64) -> Simulator {
        self.simulation.runs = runs;
        self
    }

    /// Fixes the starts, and the coins that settle choices.
    pub fn seed(mut self, seed: u64) -> Simulator {
        self.simulation.seed = seed;
        self
    }

    /// Cuts each run off after this many moves. The default is [`default_max_moves`](crate::default_max_moves).
    pub fn max_moves(mut self, moves: u64) -> Simulator {
        self.simulation.max_moves = Some(moves);
        self
    }

    /// Spends about this many more runs on looking for a start that takes long.
    pub fn bad_starts(mut self, tries: u64) -> Simulator {
        self.simulation.tries = tries;
        self
    }

    /// Runs on this many threads: the caller's, and the rest its own. The default is to draw on the
    /// current rayon pool.
    pub fn threads(self, count: usize) -> Simulator {
        Simulator { threads: Threads::exactly(count), ..self }
    }

    /// Sets the time limit, cancellation and progress, where `limits` has them.
    pub fn limits(self, limits: Limits) -> Simulator {
        Simulator { limits: limits.or(self.limits), ..self }
    }

    /// Calls `hear` as soon as a random start refutes the policy, with a report that has no figures yet.
    pub fn on_verdict(self, hear: impl Fn(&Report) + Send + Sync + 'static) -> Simulator {
        Simulator { on_verdict: OnVerdict::new(hear), ..self }
    }

    /// Plays `policy` from random starts of `cards` cards. A limit costs only the unfinished runs.
    pub fn simulate<P: Policy + ?Sized>(&self, cards: usize, policy: &P) -> Result<Report, Error> {
        if self.simulation.runs == 0 {
            return Err(Error::NoRuns);
        }
        let watch = self.limits.start();
        let listener = |outcome: &Outcome| self.on_verdict.tell(outcome, policy, &watch);
        let outcome =
            self.threads.run(|| self.simulation.run(cards, policy, &watch, &listener))??;
        replayed(outcome, policy, &watch)
    }
}
