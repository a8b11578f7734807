//! Prints a command's reports: one in full, several as a table or as one JSON document a line.
//!
//! A quick command prints all at once. In a slow one nobody should wait for what is already known, so a
//! second thread prints the rows that are finished, and a verdict whose figures are still to come.

use std::{
    sync::{Arc, Mutex, MutexGuard, mpsc},
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use immobilizer::{Policy, Report};
use immobilizer_report::Columns;

use crate::{
    output::{print, remark},
    supervision::Supervisor,
};

/// How long a verdict or a finished row is held back.
const PATIENCE: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(100);
/// The room that a column leaves for rows that are still to come.
const SPARE_WIDTH: usize = 4;

#[derive(Clone)]
pub(crate) struct Printer(Arc<Mutex<Held>>);

/// What is known and not yet printed.
struct Held {
    json: bool,
    several: bool,
    started: Instant,
    /// A verdict without its figures, and when it came.
    verdict: Option<(Report, Instant)>,
    /// The start of the one report's text, if that is printed already.
    headline: String,
    rows: Vec<Report>,
    /// The columns under the last heading.
    columns: Columns,
}

impl Printer {
    /// Runs `job`, which is to make this many reports, and prints the table of those that it returns.
    pub(crate) fn run(
        supervisor: &Supervisor,
        json: bool,
        reports: usize,
        job: impl FnOnce(&Printer) -> Result<Vec<Report>>,
    ) -> Result<Vec<Report>> {
        let printer = Printer(Arc::new(Mutex::new(Held {
            json,
            several: reports > 1,
            started: Instant::now(),
            verdict: None,
            headline: String::new(),
            rows: vec![],
            columns: Columns::default(),
        })));
        let (running, ended) = mpsc::channel::<()>();
        let (shared, supervisor) = (printer.clone(), supervisor.clone());
        let ticker = thread::Builder::new().spawn(move || {
            while ended.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
                shared.held().print_overdue(&supervisor)?;
            }
            anyhow::Ok(())
        })?;
        let reports = job(&printer);
        drop(running);
        ticker.join().expect("printing does not panic")?;
        // An error in a later job does not cost the earlier ones their rows.
        printer.held().print_rows(0)?;
        let reports = reports?;
        if !json && printer.held().several {
            reports.last().and_then(Columns::footer).into_iter().try_for_each(print)?;
            let has_histogram = |r: &&Report| r.moves.iter().any(|m| m.histogram.is_some());
            reports.iter().filter(has_histogram).try_for_each(|r| print(format_args!("\n{r}")))?;
        }
        Ok(reports)
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.0.lock().expect("printing does not panic")
    }

    /// The function that takes a verdict whose figures are still to come.
    pub(crate) fn on_verdict(&self) -> impl Fn(&Report) + Send + Sync + 'static {
        let printer = self.clone();
        move |report| printer.held().verdict = Some((report.clone(), Instant::now()))
    }

    /// Takes a finished report.
    pub(crate) fn each(&self, report: &Report, policy: &dyn Policy) -> Result<()> {
        let mut held = self.held();
        held.verdict = None;
        match (held.json, held.several) {
            (true, false) => print(serde_json::to_string_pretty(report)?),
            (true, true) => print(serde_json::to_string(report)?),
            (false, false) => {
                let text = report.explain(policy) + "\n";
                let rest = text.strip_prefix(&held.headline).unwrap_or(&text);
                rest.strip_suffix('\n').into_iter().try_for_each(print)
            }
            (false, true) => {
                held.rows.push(report.clone());
                Ok(())
            }
        }
    }
}

impl Held {
    fn print_overdue(&mut self, supervisor: &Supervisor) -> Result<()> {
        if self.started.elapsed() >= PATIENCE && !self.rows.is_empty() {
            supervisor.without_bar(|| self.print_rows(SPARE_WIDTH))?;
        }
        match self.verdict.take_if(|(_, since)| since.elapsed() >= PATIENCE) {
            Some((report, _)) => supervisor.without_bar(|| self.print_verdict(&report)),
            None => Ok(()),
        }
    }

    fn print_verdict(&mut self, report: &Report) -> Result<()> {
        // A proof's headline holds no figure, so it is the first line of the report to come.
        if report.is_proved() && !self.json && !self.several {
            self.headline = report.headline() + "\n";
            return print(report.headline());
        }
        remark("note", report.headline() + " Its figures are to come; Ctrl-C skips them.");
        Ok(())
    }

    /// Prints the rows that are held, under a new heading if they do not fit the last.
    fn print_rows(&mut self, spare: usize) -> Result<()> {
        let before = self.columns.clone();
        self.rows.iter().for_each(|report| self.columns.fit(report, spare));
        let heading = (self.columns != before).then(|| self.columns.heading());
        let rows = self.rows.drain(..).map(|report| self.columns.row(&report));
        heading.into_iter().chain(rows).try_for_each(print)
    }
}
