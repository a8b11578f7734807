//! Verdicts and counterexamples, their JSON and text, and the replay check.
//!
//! This crate cannot see an engine, so what [`check`] confirms does not rest on one.

#![forbid(unsafe_code)]

mod counterexample;
mod fault;
mod figures;
mod layout;
mod lemma;
mod outcome;
mod reading;
mod replay;
mod report;
mod sampled;
mod seed;
mod summary;
mod text;

pub use counterexample::{
    Counterexample, Kind, MAX_LISTED_CARDS, Step, cycle_example, no_move_example,
};
pub use fault::Fault;
pub use figures::{Basin, Expected, MoveFigures, Run, histogram_figures, percentiles};
pub use layout::{StepRows, counted, label, printable, wrapped};
pub use lemma::{Claim, LemmaReport, Violation};
pub use outcome::{Figures, Finding, Outcome, SampleCounts, VerdictListener, Wanted};
pub use reading::{ParsedReport, ReadError};
pub use replay::{Checked, MAX_REPLAY_MOVES, check, check_within};
pub use report::{Choices, FORMAT, Method, PolicyInfo, Reason, Report, Verdict};
pub use summary::{Columns, Summary};
