//! Ctrl-C cancels the work, so that the command prints what it has.

use immobilizer::Cancel;

use crate::output::Status;

/// Sets `cancel` at the first Ctrl-C, and ends the process at the second.
pub(crate) fn take_over(cancel: Cancel) {
    // Without a handler Ctrl-C still ends the process, only with no report.
    let _ = ctrlc::set_handler(move || match cancel.is_cancelled() {
        true => std::process::exit(Status::Undecided as i32),
        false => cancel.cancel(),
    });
}

/// A shell here sees Ctrl-C for itself.
pub(crate) fn pass_on() {}
