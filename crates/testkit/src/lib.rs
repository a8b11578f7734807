//! What the workspace's tests share: reference figures, seeded policies and a plain oracle.

#![forbid(unsafe_code)]

mod figures;
mod oracle;
mod policies;

pub use figures::{Figures, figures};
pub use oracle::Oracle;
pub use policies::{fixture_path, mutant, named, random_comparison, random_table, varied};
