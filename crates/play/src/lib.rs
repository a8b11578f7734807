//! Plays single games, at any number of cards and with no table of views.
//!
//! This crate knows nothing of the engines, and nothing in it is a proof.

#![forbid(unsafe_code)]

mod climb;
mod deal;
mod game;
mod sample;
mod simulation;
mod trace;

pub use game::{Ending, default_max_moves};
pub use sample::growth_exponent;
pub use simulation::Simulation;
pub use trace::{Trace, Tracer};
