//! The `immobilizer` command: arguments, progress and exit status. It holds no algorithm.

#![forbid(unsafe_code)]

mod commands;
mod input;
mod output;
mod page;
mod printer;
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
    ExitCode::from(status as u8)
}
