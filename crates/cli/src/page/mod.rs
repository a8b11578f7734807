//! The page that `verify --html` writes: one file that plays the cards, offline.
//!
//! The page's script knows no rule language. Each report comes with the policy's compiled `table`
//! and an `opening`, a start and the choices to take from it, and the script plays the rest.
//! `document` joins that data to the assets.

mod document;
mod opening;
mod table;

use std::path::{Path, PathBuf};

use anyhow::Result;
use immobilizer::{Count, Policy, Reason, Report, Rules, Table};
use immobilizer_report::counted;
use serde::Serialize;

use self::opening::Opening;
use crate::{
    destination::{Destination, FileKind},
    output::remark,
};

/// What the head of every page holds, whichever release wrote it.
const MARKS: [&str; 2] = [
    "style-src 'unsafe-inline'; script-src 'unsafe-inline' data:; img-src data:",
    "<title>Conway Immobilizer</title>",
];

const PAGE: FileKind = FileKind {
    noun: "page",
    option: "--html",
    example: "page.html",
    is_head: |head| {
        head.starts_with("<!doctype html>") && MARKS.iter().all(|mark| head.contains(mark))
    },
};

/// A table for more cards than this takes long enough to matter once a limit is reached.
const QUICK_TABLE: usize = 20;

/// A page that is gathering its reports.
pub(crate) struct Page {
    destination: Destination,
    contents: Contents,
    /// How many reports were left out.
    left_out: u64,
}

/// What the script reads; `assets/data.js` describes it from the other side.
#[derive(Serialize)]
struct Contents {
    policies: Vec<Source>,
    entries: Vec<Entry>,
}

#[derive(Serialize)]
struct Source {
    name: String,
    text: String,
}

#[derive(Serialize)]
struct Entry {
    /// An index into `policies`.
    policy: usize,
    headline: String,
    /// The report without its histogram and its steps, which the fields below hold in less room.
    report: Report,
    mean: Option<f64>,
    histogram: Option<Vec<u64>>,
    opening: Option<Opening>,
    table: String,
}

impl Page {
    /// Fails at once if the page could not be written to `path`, or would replace one of `inputs`.
    pub(crate) fn new(path: &Path, inputs: &[PathBuf], policies: &[Rules]) -> Result<Page> {
        let source =
            |policy: &Rules| Source { name: policy.name().into(), text: policy.source().into() };
        let contents =
            Contents { policies: policies.iter().map(source).collect(), entries: vec![] };
        Ok(Page { destination: Destination::new(PAGE, path, inputs)?, contents, left_out: 0 })
    }

    /// Adds a report on `policy`, which has this `index` among the page's policies.
    ///
    /// Once the time is up or the command is cancelled, a large undecided report is not worth its table.
    pub(crate) fn add(&mut self, index: usize, policy: &Rules, mut report: Report) -> Result<()> {
        let is_late = matches!(report.reason, Some(Reason::Timeout | Reason::Cancelled));
        if is_late && report.cards > QUICK_TABLE && !self.contents.entries.is_empty() {
            self.left_out += 1;
            return Ok(());
        }
        let table = Table::compile(report.cards, policy)?;
        let opening = Opening::of(&report, &table);
        if let Some(example) = &mut report.counterexample {
            (example.steps, example.later_choices) = (vec![], vec![]);
        }
        let histogram = take_histogram(&mut report);
        self.contents.entries.push(Entry {
            policy: index,
            headline: report.headline(),
            mean: report.mean(),
            histogram: histogram.and_then(|counts| counts.iter().map(Count::to_u64).collect()),
            opening,
            table: table::encode(&table, policy),
            report,
        });
        Ok(())
    }

    pub(crate) fn write(self) -> Result<()> {
        if self.left_out > 0 {
            remark(
                "note",
                format!("the page leaves out {}", counted(self.left_out, "undecided report")),
            );
        }
        self.destination.write(document::render(&self.contents).as_bytes())
    }
}

pub(crate) fn take_histogram(report: &mut Report) -> Option<Vec<Count>> {
    report.moves.as_mut()?.histogram.take()
}
