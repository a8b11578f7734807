//! Reads reports from JSON as `docs/report.schema.json` describes them.
//!
//! A field that this release does not know may come from a later one, so it is admitted. It may
//! also be a misspelling that hides a claim from the check, so it is named.

mod strict;

use std::collections::BTreeSet;

use serde::{Deserialize, Deserializer, de};
use serde_ignored::Path;

use crate::Report;
pub(crate) use strict::Strict;

/// Text that is not a report this release can read.
#[derive(Debug, thiserror::Error)]
#[error("not a readable report: {0}")]
pub struct ReadError(#[from] serde_json::Error);

/// A report read from JSON, and what was passed over.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParsedReport {
    /// The report.
    pub report: Report,
    /// The fields that this release does not know, as `stuk` or `counterexample.steps[].note`.
    pub unknown_fields: BTreeSet<String>,
}

impl ParsedReport {
    /// Reads the reports in `json`: one document, several in a row, or an array of them.
    pub fn read_all(json: &str) -> Result<Vec<ParsedReport>, ReadError> {
        let documents = serde_json::Deserializer::from_str(json);
        let reports: Vec<ParsedReport> = if json.trim_start().starts_with('[') {
            let arrays = documents.into_iter().collect::<Result<Vec<Vec<_>>, _>>()?;
            arrays.into_iter().flatten().collect()
        } else {
            documents.into_iter().collect::<Result<_, _>>()?
        };
        if reports.is_empty() {
            return Err(ReadError(de::Error::custom("it is empty")));
        }
        Ok(reports)
    }
}

impl Report {
    /// Reads the reports in `json`: one document, several in a row, or an array of them.
    ///
    /// Fields that this release does not know are passed over; [`ParsedReport`] names them.
    pub fn read_all(json: &str) -> Result<Vec<Report>, ReadError> {
        Ok(ParsedReport::read_all(json)?.into_iter().map(|parsed| parsed.report).collect())
    }
}

impl<'de> Deserialize<'de> for ParsedReport {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<ParsedReport, D::Error> {
        let mut unknown_fields = BTreeSet::new();
        let report = serde_ignored::deserialize(Strict(deserializer), |path| {
            unknown_fields.insert(field_name(&path));
        })?;
        Ok(ParsedReport { report, unknown_fields })
    }
}

/// The path without its indices, so that a field in every step of a cycle is named once.
fn field_name(path: &Path) -> String {
    match path {
        Path::Root => String::new(),
        Path::Map { parent: Path::Root, key } => key.clone(),
        Path::Map { parent, key } => format!("{}.{key}", field_name(parent)),
        Path::Seq { parent, .. } => field_name(parent) + "[]",
        Path::Some { parent }
        | Path::NewtypeStruct { parent }
        | Path::NewtypeVariant { parent } => field_name(parent),
    }
}
