//! The files of an exported proof.

use immobilizer_certificate::Certificate;
use immobilizer_policy::Rules;

use crate::{certificate, policy};

/// The first line of each file, inside a comment.
const STAMP: &str = "Written by immobilizer prove --coq, which may write over it.";

const PROJECT: &str = "_CoqProject";
const POLICY: &str = "Policy.v";
const CERTIFICATE: &str = "Certificate.v";

macro_rules! theories {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../theories/", $name)))),*] };
}

/// The files that are the same for every policy.
const FIXED: &[(&str, &str)] = &theories![
    "Puzzle.v",
    "Basics.v",
    "Cycle.v",
    "Trie.v",
    "Search.v",
    "Shape.v",
    "Rules.v",
    "Region.v",
    "Format.v",
    "Edge.v",
    "Graph.v",
    "Prune.v",
    "Measure.v",
    "Labels.v",
    "Refine.v",
    "Check.v",
    "Wins.v"
];

/// One file of an exported proof.
#[derive(Clone, Debug)]
pub struct File {
    /// Its name in the folder.
    pub name: &'static str,
    /// Its contents.
    pub text: String,
}

/// The names of the files that [`export`] gives, in the same order.
pub fn file_names() -> impl Iterator<Item = &'static str> {
    FIXED.iter().map(|&(name, _)| name).chain([POLICY, CERTIFICATE, PROJECT])
}

/// A folder that `coq_makefile` and `make` can build, if `certificate` proves `rules`.
pub fn export(rules: &Rules, certificate: &Certificate) -> Vec<File> {
    let sources: Vec<_> = file_names().filter(|&name| name != PROJECT).collect();
    let project = format!(
        "# {STAMP}\n# To check the proof: coq_makefile -f {PROJECT} -o Makefile && make\n\
         -Q . Immobilizer\n{}\n",
        sources.join("\n")
    );
    let fixed = FIXED.iter().map(|&(_, text)| text.to_owned());
    let sources = fixed.chain([policy::source(rules), certificate::source(certificate)]);
    let texts = sources.map(|text| format!("(* {STAMP} *)\n{text}")).chain([project]);
    file_names().zip(texts).map(|(name, text)| File { name, text }).collect()
}

/// Whether a file that starts with `head` came from [`export`].
pub fn is_exported(head: &str) -> bool {
    let comment = head.strip_prefix("(* ").or(head.strip_prefix("# "));
    comment.is_some_and(|comment| comment.starts_with(STAMP))
}
