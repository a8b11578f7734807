//! `check`.

use std::path::PathBuf;

use anyhow::Result;
use immobilizer_report::{check_within, label};

use crate::{
    input::{self, POLICY_HELP},
    output::{self, Status},
    supervision::LimitArgs,
};

/// Replay a report with the policy alone, and no engine
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  immobilizer verify fails-at-4 -n 4 --json > report.json
  immobilizer check fails-at-4 report.json

Exit status: 0 the refutation is confirmed, 1 the report is wrong, 2 bad input,
3 nothing is wrong, but a replay cannot establish this verdict.")]
pub(super) struct Check {
    #[arg(help = POLICY_HELP)]
    policy: PathBuf,
    /// A file of one or more JSON reports, or - for standard input
    report: PathBuf,
}

impl Check {
    pub(super) fn run(self) -> Result<Status> {
        input::one_stdin(&[&self.policy, &self.report])?;
        let (policy, reports) = (input::policy(&self.policy)?, input::reports(&self.report)?);
        let supervisor = LimitArgs::default().start_alone();
        let mut statuses = vec![];
        for report in &reports {
            let label = label(&report.policy.name, report.cards);
            let replay =
                |limits: immobilizer::Limits| check_within(report, &policy, &limits.start());
            let (status, text) = match supervisor.run(label.clone(), replay) {
                Ok(checked) if checked.is_confirmed() => (Status::Yes, checked.to_string()),
                Ok(checked) => (Status::Undecided, checked.to_string()),
                Err(fault) => (Status::No, format!("The report is wrong: {fault}.")),
            };
            output::print(format_args!("{label}. {text}"))?;
            statuses.push(status);
        }
        Ok(Status::of_all(statuses))
    }
}
