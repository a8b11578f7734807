//! Policies: the trait, the rule language, the catalogue, and the table a policy compiles to.
//!
//! A rule file goes from bytes to text (`text`), to a list of rules (`syntax`), to an `index` that
//! finds the first rule to match a view, to a `shortcut` that holds the index's answers ready.
//!
//! This crate knows nothing of search.

#![forbid(unsafe_code)]

mod ask;
pub mod catalog;
mod error;
mod guard;
mod index;
mod number;
mod policy;
mod region;
mod rule;
mod rules;
mod shortcut;
mod syntax;
mod table;
mod text;
mod written;

pub use ask::ask;
pub use error::{RulesError, SyntaxError};
pub use policy::{FromFn, Policy, RuleLine, Sealed, from_fn};
pub use region::{Gap, Possible, Region};
pub use rule::{Action, Pattern};
pub use rules::Rules;
pub use table::{Table, TableError};
pub use text::decode_text;
pub use written::{Symbol, WrittenLine, WrittenRule, written_lines};
