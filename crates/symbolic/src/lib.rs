//! The symbolic engine: it holds sets of states as decision diagrams, and never visits them one by one.
//!
//! An `encoding` writes a state as a control, which is what the player sees, and a word for the
//! hidden cards. `lehmer` is exact. `outline` forgets most of the cards' order, and can only prove.
//! Under either, `shrink` plays all states at once; if none is left in play, that is a proof.
//! `settle` gets there sooner without counting moves, in an order that `rehearsal` chooses.
//!
//! This crate knows nothing of the explicit engine, so that each checks the other.

#![forbid(unsafe_code)]

mod bounce;
mod cycles;
mod dealer;
mod diagram;
mod encoding;
mod forecast;
mod history;
mod lehmer;
mod outline;
mod probe;
mod rehearsal;
mod settle;
mod shrink;
#[cfg(all(test, testkit))]
mod soundness;
mod symbolic;
mod thresholds;
mod verdict;
mod worst;
mod worst_case;

pub use symbolic::{MAX_CARDS, Symbolic, SymbolicError};
