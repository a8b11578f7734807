//! `prove`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use immobilizer::{Policy, Verifier};
use immobilizer_report::printable;

use crate::{
    coq_folder::CoqFolder,
    destination::{Destination, FileKind},
    input::{self, POLICY_HELP},
    output::{self, Status},
    supervision::LimitArgs,
};

const CERTIFICATE: FileKind = FileKind {
    noun: "certificate",
    option: "--certificate",
    example: "certificate.json",
    is_head: input::is_certificate,
};

/// Prove a policy for every number of cards, or refute it for some
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  immobilizer prove mine.rules
  immobilizer prove fzy chiba fails-at-9
  immobilizer prove chiba --certificate chiba.json && immobilizer check chiba chiba.json
  immobilizer prove chiba --coq proof

Exit status: 0 all proved, 1 one refuted, 2 bad input, 3 undecided.")]
pub(super) struct Prove {
    #[arg(required = true, value_name = "POLICY", help = POLICY_HELP)]
    policies: Vec<PathBuf>,
    /// Print JSON: one document, or one a line for several policies
    #[arg(long)]
    json: bool,
    /// Also write the proof, for `check` or for a checker of your own
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Also write the proof as a folder that Coq can check
    #[arg(long, value_name = "DIR")]
    coq: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Prove {
    pub(super) fn run(self) -> Result<Status> {
        let policies = input::policies(&self.policies)?;
        let several = policies.len() > 1;
        ensure!(
            !several || self.certificate.is_none(),
            "a certificate is for one policy; prove each on its own, or leave out --certificate"
        );
        ensure!(
            !several || self.coq.is_none(),
            "a Coq folder is for one policy; prove each on its own, or leave out --coq"
        );
        let folder = self.coq.as_ref().map(|path| CoqFolder::new(path, &self.policies));
        let folder = folder.transpose()?;
        let destination = self
            .certificate
            .as_ref()
            .map(|path| Destination::new(CERTIFICATE, path, &self.policies));
        let (destination, supervisor) = (destination.transpose()?, self.limits.start()?);

        let mut statuses = vec![];
        for policy in &policies {
            let job = |limits| Verifier::new().limits(limits).prove(policy);
            let answer = supervisor.run(printable(policy.name()), job)?;
            output::print(match (self.json, several) {
                (true, false) => serde_json::to_string_pretty(&answer)?,
                (true, true) => serde_json::to_string(&answer)?,
                (false, false) => answer.explain(policy),
                (false, true) => answer.headline(),
            })?;
            match (&destination, answer.certificate()) {
                (Some(file), Some(certificate)) => {
                    file.write((certificate.to_json() + "\n").as_bytes())?
                }
                (Some(_), None) => {
                    output::remark("note", "there is no proof, so no certificate is written")
                }
                (None, _) => {}
            }
            match (&folder, answer.certificate()) {
                (Some(folder), Some(certificate)) => folder.write(policy, certificate)?,
                (Some(_), None) => {
                    output::remark("note", "there is no proof, so no Coq folder is written")
                }
                (None, _) => {}
            }
            statuses.push(answer.verdict().into());
        }
        Ok(Status::of_all(statuses))
    }
}
