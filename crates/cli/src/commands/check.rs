//! `check`.

use std::{collections::BTreeSet, path::PathBuf};

use anyhow::Result;
use immobilizer::{Certificate, Policy, Rejection, Rules};
use immobilizer_report::{ParsedReport, check_within, label, printable};

use crate::{
    input::{self, Evidence, POLICY_HELP},
    output::{self, Status},
    supervision::LimitArgs,
};

/// Replay a report, or check a certificate, with the policy alone and no engine
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  immobilizer verify fails-at-4 -n 4 --json > report.json
  immobilizer check fails-at-4 report.json
  immobilizer prove chiba --certificate chiba.json
  immobilizer check chiba chiba.json

Exit status: 0 the refutation or the certificate is confirmed, 1 it is wrong, 2 bad input,
3 nothing is wrong, but a replay cannot establish this verdict.")]
pub(super) struct Check {
    #[arg(help = POLICY_HELP)]
    policy: PathBuf,
    /// A file of one or more JSON reports, or a certificate, or - for standard input
    report: PathBuf,
}

impl Check {
    pub(super) fn run(self) -> Result<Status> {
        input::one_stdin(&[&self.policy, &self.report])?;
        let policy = input::policy(&self.policy)?;
        let reports = match input::evidence(&self.report)? {
            Evidence::Reports(reports) => reports,
            Evidence::Certificate(certificate) => return check_certificate(&certificate, &policy),
        };
        warn_of_other_policies(&reports, policy.name());
        let supervisor = LimitArgs::default().start_alone();
        let mut statuses = vec![];
        for ParsedReport { report, unknown_fields, .. } in &reports {
            let label = label(&report.policy.name, report.cards);
            for field in unknown_fields.iter().map(|field| printable(field)) {
                let unknown = "is not known to this release, and was not checked";
                output::remark("warning", format_args!("{label}: the field `{field}` {unknown}"));
            }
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

fn check_certificate(certificate: &Certificate, policy: &Rules) -> Result<Status> {
    let name = printable(policy.name());
    let job = |limits: immobilizer::Limits| {
        immobilizer_certificate::check(certificate, policy, &limits.start())
    };
    let (status, text) = match LimitArgs::default().start_alone().run(name.clone(), job) {
        Ok(()) => {
            (Status::Yes, format!("The certificate proves {name} for every number of cards."))
        }
        Err(Rejection::Stopped(stop)) => {
            (Status::Undecided, format!("The check confirms nothing: {stop}."))
        }
        Err(rejection) => {
            (Status::No, format!("The certificate does not prove {name}: {rejection}."))
        }
    };
    output::print(text).map(|()| status)
}

/// A name is only a label, since a file can be renamed, so the check goes on.
fn warn_of_other_policies(reports: &[ParsedReport], given: &str) {
    let names: BTreeSet<_> = reports.iter().map(|parsed| &*parsed.report.policy.name).collect();
    let is_other = |name: &&str| *name != given && ![*name, given].contains(&"unnamed");
    for name in names.into_iter().filter(is_other).map(printable) {
        output::remark(
            "warning",
            format_args!("the report names the policy `{name}`, but is checked against `{given}`"),
        );
    }
}
