//! What may end a long run early, and how the run says where it has got to.
//!
//! A caller describes [`Limits`]; a run holds a [`Watch`] and gives up with a [`Stop`].

#![forbid(unsafe_code)]

mod limits;
mod memory;
mod watch;

pub use limits::{Cancel, Limits, Progress, Stop};
pub use memory::{Buffer, Reservation};
pub use watch::Watch;
