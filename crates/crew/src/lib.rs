//! Shares a job between the calling thread and a rayon pool that other work may be using.
//!
//! A thread that waits in one of rayon's own scopes runs any task of the pool meanwhile. Called from a
//! `par_iter`, a job would bury itself under the caller's other items, while its clock ran and its
//! stack grew. And a job whose tasks wait behind another's makes no progress at all.
//!
//! So a job keeps its tasks in a `queue` of its own. The calling thread works through them, and runs
//! nothing else. The pool's threads help when they are free, and step aside for other work every few
//! milliseconds. A job therefore ends even if no help ever comes.
//!
//! This crate knows nothing of the puzzle.

mod crew;
mod group;
mod pool;
mod queue;
mod scope;

pub use crew::Crew;
pub use pool::{Pool, ensure_pool};
pub use queue::{Step, help_out};
pub use scope::Scope;
