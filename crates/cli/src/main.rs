//! The `immobilizer` command: arguments, progress and exit status. It holds no algorithm.

#![forbid(unsafe_code)]

mod commands;
mod input;
mod output;
mod supervision;
mod values;

use std::process::ExitCode;

use clap::Parser;

use crate::{commands::Cli, output::Status};

fn main() -> ExitCode {
    let status = Cli::parse().run().unwrap_or_else(|error| {
        output::remark("error", error);
        Status::BadInput
    });
    ExitCode::from(status as u8)
}
