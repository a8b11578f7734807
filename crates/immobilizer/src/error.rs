//! What can go wrong. A refutation, or a run that a limit ends, is a report and not an error.

use immobilizer_certificate::Rejection;
use immobilizer_limits::Stop;
use immobilizer_policy::{RulesError, TableError};
use immobilizer_report::{Fault, Method, ReadError};
use immobilizer_state::{CardsError, Count, StateError};
use immobilizer_symbolic::SymbolicError;

use crate::MAX_THREADS;

/// Any error of this library.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No cards, or too many.
    #[error(transparent)]
    Cards(#[from] CardsError),
    /// More cards than an engine takes.
    #[error("the {engine} engine holds at most {limit} cards, not {cards}; {advice}")]
    TooManyCards {
        /// The engine.
        engine: Method,
        /// The number asked for.
        cards: usize,
        /// The most it takes.
        limit: usize,
        /// What to use instead.
        advice: &'static str,
    },
    /// The policy is not one: it has memory, or moves a card onto its own stack.
    #[error(transparent)]
    Policy(#[from] TableError),
    /// The symbolic engine was asked for a job that it does not take.
    #[error(transparent)]
    Symbolic(#[from] SymbolicError),
    /// A rule file cannot be read.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// A state cannot be read.
    #[error(transparent)]
    State(#[from] StateError),
    /// A report cannot be read.
    #[error(transparent)]
    Report(#[from] ReadError),
    /// A number of threads that is out of range.
    #[error("use 1 to {MAX_THREADS} threads, not {0}")]
    ThreadCount(usize),
    /// Rounds were to be checked for a policy with choices.
    #[error("rounds are checked only for a policy without choices; check a measure instead")]
    RoundsWithChoices,
    /// A simulation of no runs.
    #[error("a simulation needs at least 1 run")]
    NoRuns,
    /// The system would not start the threads.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// A limit ended work that has no report to say so in.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// A picture with more nodes than anyone could read.
    #[error("a picture holds at most {limit} nodes, and this one has {nodes}; {advice}")]
    TooLargeToDraw {
        /// The nodes it would have.
        nodes: Count,
        /// The most nodes drawn.
        limit: u64,
        /// What to use instead.
        advice: &'static str,
    },
    /// The engine's result did not survive a replay with the policy itself.
    #[error(
        "the result failed its replay, so the policy's answers changed during the run \
         or the engine is at fault: {0}"
    )]
    Replay(#[from] Fault),
    /// The prover's certificate did not survive its check.
    #[error("the prover is at fault, since its certificate failed the check: {0}")]
    Certificate(Rejection),
}
