//! A policy's graph over all placements. No edge is stored: each is computed when asked for.
//!
//! This crate knows nothing of verdicts.

#![forbid(unsafe_code)]

mod graph;
mod undo;
mod visit;
mod visited;

pub use graph::PolicyGraph;
pub use undo::{UNDO_MOVES, UndoRows, UndoTable};
pub use visit::Edge;
pub use visited::Visited;
