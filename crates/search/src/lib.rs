//! Finds and counts winning policies. Everything runs on the current rayon pool.
//!
//! A **table** policy gives a move for each view of one number of cards. A **comparison** policy sees
//! only which stacks are empty and the order of the visible cards, so it is defined for every number.
//!
//! This crate knows nothing of terminals.

#![forbid(unsafe_code)]

pub mod comparison;
mod mirror;
mod request;
pub mod table_count;
pub mod table_search;
mod writing;

pub use request::{Found, Objective, Outcome, Request, SearchError};
