//! The command's tests, in one binary so that they link once.

mod bad_input;
mod commands;
mod coq;
mod coq_checks;
mod count;
mod incomplete;
#[cfg(unix)]
mod interruptions;
mod manual;
mod page;
mod prove;
mod search;
mod shell;
