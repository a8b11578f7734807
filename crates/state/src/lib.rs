//! The puzzle itself: cards, stacks, views, moves and states, and a dense index of the states.
//!
//! This crate knows nothing of policies.

#![forbid(unsafe_code)]

mod card;
mod count;
pub mod family;
mod folding;
mod index;
mod moves;
mod notation;
mod orbit;
mod packed;
mod stack;
mod state;
mod view;

pub use card::{Card, CardsError, MAX_CARDS, check_cards};
pub use count::Count;
pub use folding::{NumeralError, fold};
pub use index::{Cursor, DenseIndex, StateIndex};
pub use moves::{Move, Moves};
pub use notation::ParsedState;
pub use orbit::CycleFinder;
pub use packed::PackedState;
pub use stack::Stack;
pub use state::{State, StateError};
pub use view::View;
