//! Proves or refutes policies for the Conway Immobilizer.
//!
//! N cards lie in three stacks. A player with no memory sees only the top cards, and must sort them
//! onto the left stack from any start. [`verify_policy`] settles whether a policy does that.
//!
//! ```
//! use immobilizer::{Move, Stack::*, catalog, from_fn, verify_policy};
//!
//! let report = verify_policy(7, &catalog::fzy())?;
//! assert!(report.is_proved());
//! assert_eq!(report.worst(), Some(78));
//!
//! let naive = from_fn("naive", |view| match (view.middle, view.right) {
//!     (Some(_), _) => Move::new(Middle, Left),
//!     (None, Some(_)) => Move::new(Right, Left),
//!     (None, None) => Move::new(Left, Middle),
//! });
//! let report = verify_policy(3, &naive)?;
//! assert!(report.is_refuted());
//! println!("{report}");
//! # Ok::<(), immobilizer::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | write a policy | [`Rules`], [`from_fn`], or the [`Policy`] trait |
//! | prove a rule file for every number of cards | [`prove_policy`], [`check_certificate`] |
//! | set the engine, threads or limits | [`Verifier`] |
//! | confirm a stored refutation with no engine | [`check`] |
//! | watch one start, or play many at any size | [`Tracer`], [`Simulator`] |
//! | count components, or draw the graph | [`Verifier::components`], [`Verifier::dot`] |
//! | test an "orderliness value" | [`check_measure`], [`Verifier::check_rounds`] |
//! | run graph algorithms of your own | [`PolicyGraph`], [`DenseIndex`] |

#![forbid(unsafe_code)]

mod components;
mod engine;
mod error;
mod every_n;
mod lemma;
mod picture;
mod replay;
mod simulator;
mod strategy;
mod threads;
mod verifier;

pub use engine::Engine;
pub use error::Error;
#[cfg(feature = "search")]
pub use every_n::ClassCensus;
pub use every_n::{Answer, Open, Proof, check_certificate, prove_policy};
pub use immobilizer_analysis::{Component, Components, Condensation, Kernel, KernelError};
pub use immobilizer_certificate::{Certificate, CertificateError, Rejection};
pub use immobilizer_graph::{Edge, PolicyGraph, Visited};
pub use immobilizer_limits::{Cancel, Limits, Progress, Stop};
pub use immobilizer_play::{Ending, Trace, Tracer, default_max_moves, growth_exponent};
pub use immobilizer_policy::{
    FromFn, Policy, RuleLine, Rules, RulesError, SyntaxError, Table, TableError, catalog, from_fn,
};
pub use immobilizer_prover::Technique;
pub use immobilizer_report::{
    Basin, Checked, Choices, Claim, Counterexample, Expected, FORMAT, Fault, Kind, LemmaReport,
    Method, MoveFigures, PolicyInfo, ReadError, Reason, Report, Run, Step, Summary, Verdict,
    Violation, check,
};
#[cfg(feature = "search")]
pub use immobilizer_search as search;
pub use immobilizer_state::{
    Card, CardsError, Count, Cursor, DenseIndex, MAX_CARDS, Move, Moves, PackedState, Stack, State,
    StateError, StateIndex, View,
};
pub use immobilizer_symbolic::SymbolicError;
pub use lemma::check_measure;
/// The version of petgraph whose traits [`PolicyGraph`] implements.
pub use petgraph;
pub use picture::Picture;
pub use simulator::Simulator;
pub use threads::MAX_THREADS;
pub use verifier::{Verifier, verify_policy};
