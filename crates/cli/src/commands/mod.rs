//! The command line: one module for each command.

mod catalog;
mod check;
mod class_census;
mod components;
mod count;
mod graph;
mod prove;
mod search;
mod simulate;
mod trace;
mod verify;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::output::{self, Status};

/// Proves or refutes policies for the Conway Immobilizer.
///
/// N cards lie in three stacks. A player with no memory sees only the top cards, and must sort
/// them onto the left stack from any start.
#[derive(Debug, Parser)]
#[command(
    name = "immobilizer",
    version,
    after_help = "\
Examples:
  immobilizer verify fzy -n 9
  immobilizer verify mine.rules -n 1..8
  immobilizer prove mine.rules
  immobilizer trace fzy --from \"3 2 | - | 1\"

Exit status: 0 yes, 1 no, 2 bad input, 3 undecided."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Verify(verify::Verify),
    Prove(prove::Prove),
    Check(check::Check),
    Trace(trace::Trace),
    Simulate(simulate::Simulate),
    Count(count::Count),
    Search(search::Search),
    Graph(graph::Graph),
    Components(components::Components),
    /// List the catalogue of policies
    List,
    Show(catalog::Show),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  immobilizer completions bash")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

impl Cli {
    pub(crate) fn run(self) -> Result<Status> {
        match self.command {
            Command::Verify(command) => command.run(),
            Command::Prove(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Trace(command) => command.run(),
            Command::Simulate(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::Search(command) => command.run(),
            Command::Graph(command) => command.run(),
            Command::Components(command) => command.run(),
            Command::List => catalog::list(),
            Command::Show(command) => command.run(),
            Command::Completions { shell } => {
                let mut script = vec![];
                clap_complete::generate(shell, &mut Cli::command(), "immobilizer", &mut script);
                output::write(|out| out.write_all(&script)).map(|()| Status::Yes)
            }
        }
    }
}
