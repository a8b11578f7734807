//! Policies: the trait, the rule language, the catalogue, and the table a policy compiles to.
//!
//! This crate knows nothing of search.

#![forbid(unsafe_code)]

mod policy;
mod table;

pub use policy::{FromFn, Policy, RuleLine, from_fn};
pub use table::{Table, TableError};
