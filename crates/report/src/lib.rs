//! Verdicts and counterexamples, their JSON and text, and the replay check.
//!
//! This crate cannot see an engine, so what [`check`] confirms does not rest on one.

#![forbid(unsafe_code)]

mod counterexample;
mod fault;
mod figures;
mod layout;
mod lemma;
mod replay;
mod report;
mod sampled;
mod summary;
mod text;

pub use counterexample::{Counterexample, Kind, MAX_LISTED_CARDS, Step};
pub use fault::Fault;
pub use figures::{Basin, Expected, MoveFigures, Run};
pub use layout::{StepRows, counted, label, printable};
pub use lemma::{Claim, LemmaReport, Violation};
pub use replay::{Checked, MAX_REPLAY_MOVES, check, check_within};
pub use report::{Choices, FORMAT, Method, PolicyInfo, ReadError, Reason, Report, Verdict};
pub use summary::Summary;
