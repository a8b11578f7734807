//! What may end a long run early, and how the run says where it has got to.
//!
//! A caller describes [`Limits`]; a run holds a [`Watch`] and gives up with a [`Stop`].

#![forbid(unsafe_code)]

mod free;
mod limits;
mod memory;
mod meter;
mod stop;
mod watch;

pub use limits::{Cancel, Limits, Progress};
pub use memory::{Buffer, Reservation};
pub use meter::Meter;
pub use stop::Stop;
pub use watch::Watch;
