//! Certificates that a policy wins for every number of cards, and their checker.
//!
//! A policy with a move in every view loses exactly when some cycle of states misses the goal. Suppose
//! that one does, for any number of cards. Each of its moves is one of finitely many kinds, the edges of
//! a `graph`. The checker builds that graph from the rules, and follows the certificate in striking out
//! edges that the cycle cannot use. If none is left, there is no such cycle.
//!
//! Read `format`, `graph`, `refine`, `prune` and `check`, in that order.
//!
//! This crate sees no prover and no solver, and has no floating-point number.

#![forbid(unsafe_code)]

mod check;
mod format;
mod graph;
mod prune;
mod refine;

pub use check::{Rejection, check};
pub use format::{Certificate, CertificateError, End, Induction, Step, Tags};
pub use graph::{Arc, Edge, Graph, Tag, regions};
pub use prune::Component;
pub use refine::Label;
