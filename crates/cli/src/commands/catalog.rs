//! `list` and `show`.

use anyhow::{Result, anyhow};
use immobilizer::catalog;
use immobilizer_report::printable;

use crate::output::{self, Status};

pub(super) fn list() -> Result<Status> {
    let entries = catalog::entries();
    let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    output::write(|out| {
        entries
            .iter()
            .try_for_each(|entry| writeln!(out, "{:width$}  {}", entry.name, entry.summary))
    })?;
    Ok(Status::Yes)
}

/// Print a catalogue policy as a rule file
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  immobilizer show fzy")]
pub(super) struct Show {
    /// A name that `list` prints
    name: String,
}

impl Show {
    pub(super) fn run(self) -> Result<Status> {
        let rules = catalog::get(&self.name).ok_or_else(|| {
            let name = printable(&self.name);
            anyhow!("the catalogue has no policy `{name}`; `immobilizer list` prints its names")
        })?;
        output::print(rules.source().trim_end()).map(|()| Status::Yes)
    }
}
