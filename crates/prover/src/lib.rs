//! Looks for a certificate that a policy wins for every number of cards.
//!
//! It climbs a `ladder` of ever finer graphs, whose tags come from `automata`. On each, `each_card` finds
//! the strongest induction hypothesis that holds, and `striking` asks `measure` for ranking functions
//! until there are no more. That is Kosaraju and Sullivan's test for a cycle of weight zero.
//!
//! Nothing here is trusted: it may use floating point and give up at will, since the checker has the
//! last word.

#![forbid(unsafe_code)]

mod automata;
mod basis;
mod each_card;
mod explanation;
mod features;
mod gaps;
mod ladder;
mod measure;
mod network;
mod one_way;
mod striking;
mod tours;

pub use ladder::{Prover, Technique};
