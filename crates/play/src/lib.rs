//! Plays single games, at any number of cards and with no table of views.
//!
//! This crate knows nothing of the engines, and nothing in it is a proof.

#![forbid(unsafe_code)]

mod trace;

pub use trace::{Ending, Trace, Tracer};
