//! The two readings of a policy that leaves the player a choice.
//!
//! A state with no move passes every test of the form "for all its moves". Neither analysis can be
//! fooled by one, since both grow from the goal through states that have a move into what is grown.

pub(crate) mod every;
mod expected;
pub(crate) mod random;
mod witness;
