//! The `immobilizer` command: arguments, progress and exit status. It holds no algorithm.

mod commands;
mod coq_folder;
mod destination;
mod input;
mod output;
mod page;
mod printer;
mod progress;
#[cfg_attr(unix, path = "signals/unix.rs")]
#[cfg_attr(windows, path = "signals/windows.rs")]
mod signals;
mod supervision;
mod values;

use std::process::ExitCode;

use clap::Parser;
use immobilizer::{Error, search::SearchError};

use crate::{commands::Cli, output::Status};

fn main() -> ExitCode {
    let status = Cli::parse().run().unwrap_or_else(|error| {
        let stopped = matches!(error.downcast_ref(), Some(Error::Stopped(_)))
            || matches!(error.downcast_ref(), Some(SearchError::Stopped(_)));
        output::remark(if stopped { "undecided" } else { "error" }, error);
        if stopped { Status::Undecided } else { Status::BadInput }
    });
    signals::pass_on();
    ExitCode::from(status as u8)
}
