//! Measurements as the rows of a Markdown table.

use crate::{job::Job, measure::Measurement, runner::Outcome};

/// The two lines that open a comparison.
pub const HEADER: &str = "\
| Command | Cards | Time | ns a state | Peak memory | Time ratio | Memory ratio |
|---|--:|--:|--:|--:|--:|--:|";

/// The two lines that open the survey.
pub const SURVEY_HEADER: &str = "\
| Command or call | Cards | 1 thread | 2 threads | Peak | Cards | 1 thread | 2 threads | Peak |
|---|--:|--:|--:|--:|--:|--:|--:|--:|";

/// The cells of the survey for one number of cards, where 0 is none.
pub fn survey_cells(cards: u32, [one, two]: [Measurement; 2]) -> String {
    [size(cards), time(one), time(two), memory(one.bytes.max(two.bytes))].join(" | ")
}

fn size(cards: u32) -> String {
    if cards == 0 { String::new() } else { cards.to_string() }
}

/// One row, with ratios if there is a baseline to take them to.
pub fn row(job: &Job, outcome: Outcome, baseline: Option<Measurement>) -> String {
    let cells = match outcome {
        Ok(cost) => figures(job, cost, baseline),
        Err(reason) => [reason, "", "", "", ""].map(String::from),
    };
    format!("| {job} | {} | {} |", size(job.cards), cells.join(" | "))
}

/// How to read the tables.
pub fn footnote(memory_floor: u64) -> String {
    format!(
        "Ratios are to each table's first row. Times are medians, of whole processes. immobilizer \
         and stateright have 2 threads, the other peers 1. A command that does nothing measures {}.",
        memory(memory_floor)
    )
}

fn figures(job: &Job, cost: Measurement, baseline: Option<Measurement>) -> [String; 5] {
    let seconds = cost.time.as_secs_f64();
    let time_ratio = baseline.map(|base| seconds / base.time.as_secs_f64());
    let memory_ratio = baseline.map(|base| cost.bytes as f64 / base.bytes as f64);
    [
        time(cost),
        if job.enumerates() { number(seconds * 1e9 / job.states()) } else { String::new() },
        memory(cost.bytes),
        time_ratio.map_or(String::new(), |value| ratio(value, "faster", "slower")),
        memory_ratio.map_or(String::new(), |value| ratio(value, "smaller", "larger")),
    ]
}

fn time(cost: Measurement) -> String {
    match cost.time.as_secs_f64() {
        seconds @ ..1e-3 => number(seconds * 1e6) + " µs",
        seconds @ ..1.0 => number(seconds * 1e3) + " ms",
        seconds => number(seconds) + " s",
    }
}

fn memory(bytes: u64) -> String {
    let megabytes = bytes as f64 / 1e6;
    if megabytes < 1e3 { number(megabytes) + " MB" } else { number(megabytes / 1e3) + " GB" }
}

fn ratio(value: f64, less: &str, more: &str) -> String {
    let (factor, word) = if value < 1.0 { (value.recip(), less) } else { (value, more) };
    format!("{}x {word}", number(factor))
}

/// About three significant digits.
fn number(value: f64) -> String {
    match value {
        ..1e-2 => format!("{value:.2e}"),
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}
