//! What the workspace's tests share: reference figures, seeded policies and a plain oracle.

#![forbid(unsafe_code)]

mod cycles;
mod figures;
mod oracle;
mod policies;

pub use cycles::{Layer, cycles, edge_keys, varied_rules};
pub use figures::{Figures, figures};
pub use oracle::Oracle;
pub use policies::{fixture_path, mutant, named, random_comparison, random_table, varied};

/// Runs the Rust samples of the README and the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/every-n.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/search.md")]
struct Manual;
