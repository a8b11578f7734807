//! The explicit engine: it visits every state, in parallel.
//!
//! This crate knows nothing of files or terminals. Its only `unsafe` code is in `lanes`.

mod census;
mod choices;
mod components;
mod explicit;
mod fate;
#[allow(unsafe_code)]
mod lanes;
pub mod lemma;
mod one_move;
mod ranking;
mod set;
mod site;
mod stuck;
mod tree;
mod wave;

pub use components::{
    Component, Components, Condensation, MAX_CONDENSED_CARDS, components, condensation,
};
pub use explicit::{Explicit, MAX_CARDS, MAX_CENSUS_CARDS};
pub use lanes::{Kernel, KernelError};
