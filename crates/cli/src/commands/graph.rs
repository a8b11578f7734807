//! `graph`.

use std::path::PathBuf;

use anyhow::Result;
use immobilizer::{Picture, Verifier};

use crate::{
    input::{self, POLICY_HELP},
    output::{self, Status},
    supervision::LimitArgs,
    values::{self, ChoicesArg},
};

/// Print the graph of states in Graphviz's DOT language
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  immobilizer graph winkler -n 3 | dot -Tsvg > winkler.svg")]
pub(super) struct Graph {
    #[arg(help = POLICY_HELP)]
    policy: PathBuf,
    /// The number of cards
    #[arg(short = 'n', long, value_name = "N", value_parser = values::cards)]
    cards: usize,
    /// Draw each strongly connected component as one node
    #[arg(long)]
    condensation: bool,
    /// What it means to win when the policy leaves a choice
    #[arg(long, value_enum, default_value = "every")]
    choices: ChoicesArg,
}

impl Graph {
    pub(super) fn run(self) -> Result<Status> {
        let picture = if self.condensation { Picture::Condensation } else { Picture::States };
        let policy = input::policy(&self.policy)?;
        let verifier = Verifier::new().choices(self.choices.into());
        let job = |limits| verifier.limits(limits).dot(self.cards, &policy, picture);
        output::print(LimitArgs::default().start()?.run("graph".into(), job)?)?;
        Ok(Status::Yes)
    }
}
