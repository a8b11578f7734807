//! Writes a policy and its certificate as a folder of Coq files, which prove that it always wins.
//!
//! `theories` holds a twin of the certificate checker, and the proof that it is sound. They are the
//! same in every folder. To them this crate adds the `policy` as a function, the `certificate` as data,
//! and a theorem that runs the checker.
//!
//! Nothing here has to be right for the theorem to be true. A reader need only agree that `Puzzle.v`
//! is the puzzle, and `Policy.v` the rule file. This crate does no I/O, and never runs Coq.

#![forbid(unsafe_code)]

mod certificate;
mod folder;
mod policy;

pub use folder::{File, export, file_names, is_exported};
