//! Several reports as one table.

use std::fmt;

use immobilizer_state::Count;

use crate::{Kind, Report, counted, printable, text::magnitude};

/// Displays reports as a table, one a row. A column that no report fills is left out.
#[derive(Clone, Copy, Debug)]
pub struct Summary<'a>(pub &'a [Report]);

#[derive(Clone, Copy)]
enum Align {
    Left,
    Right,
}

type Cell = fn(&Report) -> Option<String>;

fn grouped(number: u64) -> String {
    format!("{:#}", Count::from(number))
}

const COLUMNS: &[(&str, Align, Cell)] = &[
    ("policy", Align::Left, |r| Some(printable(&r.policy.name))),
    ("cards", Align::Right, |r| Some(r.cards.to_string())),
    ("states", Align::Right, |r| r.runs.is_none().then(|| magnitude(&r.states))),
    ("choices", Align::Left, |r| Some(r.choices?.to_string())),
    ("verdict", Align::Left, |r| Some(r.verdict.to_string())),
    ("runs", Align::Right, |r| r.runs.map(grouped)),
    ("failed", Align::Right, |r| r.failed.map(grouped)),
    ("cut off", Align::Right, |r| r.cut_off.map(grouped)),
    ("worst", Align::Right, |r| r.worst().map(grouped)),
    ("mean", Align::Right, |r| Some(format!("{:.1}", r.mean()?))),
    ("+/-", Align::Right, |r| Some(format!("{:.1}", r.moves.as_ref()?.margin?))),
    ("median", Align::Right, |r| r.moves.as_ref()?.median.map(grouped)),
    ("99%", Align::Right, |r| r.moves.as_ref()?.p99.map(grouped)),
    ("max", Align::Right, |r| r.moves.as_ref()?.max.map(grouped)),
    ("bad start", Align::Right, |r| Some(grouped(r.moves.as_ref()?.longest.as_ref()?.moves))),
    ("expected", Align::Right, |r| Some(r.moves.as_ref()?.expected?.mean.to_string())),
    ("stuck", Align::Right, |r| Some(format!("{:#}", r.stuck.as_ref()?))),
    ("cycles", Align::Right, |r| Some(format!("{:#}", r.cycles.as_ref()?))),
    ("on cycles", Align::Right, |r| Some(format!("{:#}", r.on_cycles.as_ref()?))),
    ("traps", Align::Right, |r| Some(format!("{:#}", r.traps.as_ref()?))),
    ("incomplete", Align::Left, |r| Some(r.incomplete?.to_string())),
    ("because", Align::Left, because),
];

fn because(report: &Report) -> Option<String> {
    let Some(example) = &report.counterexample else {
        return report.reason.and(report.detail.as_deref()).map(printable);
    };
    let state = &example.steps.first()?.state;
    let state = if report.cards <= 20 {
        state.to_string()
    } else {
        format!("a state showing {}", state.view())
    };
    Some(match example.kind {
        Kind::NoMove => format!("no move from {state}"),
        Kind::Cycle => format!("cycle of {} from {state}", counted(example.length?, "move")),
        Kind::Trap => format!("trap of {:#} states from {state}", example.size.as_ref()?),
    })
}

/// The width of each column of a [`Summary`], so that its rows can be printed as they come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns([Option<usize>; COLUMNS.len()]);

impl Columns {
    /// Makes room for `report`. A column that has to grow gets `spare` characters more.
    pub fn fit(&mut self, report: &Report, spare: usize) {
        for (width, (title, _, cell)) in self.0.iter_mut().zip(COLUMNS) {
            let needed = cell(report).map(|cell| cell.chars().count());
            if needed > *width {
                *width = needed.map(|needed| title.len().max(needed + spare));
            }
        }
    }

    /// The line of titles.
    pub fn heading(&self) -> String {
        self.line(|title, _| title.into())
    }

    /// The line of one report, which must [`fit`](Self::fit).
    pub fn row(&self, report: &Report) -> String {
        self.line(|_, cell| cell(report).unwrap_or_default())
    }

    /// What follows the row of the `last` report, if anything does.
    pub fn footer(last: &Report) -> Option<String> {
        let exponent = last.growth_exponent?;
        Some(format!("\nOver these sizes the mean grows like N^{exponent:.2}."))
    }

    fn line(&self, text: impl Fn(&str, Cell) -> String) -> String {
        let cells = self.0.iter().zip(COLUMNS).filter_map(|(&width, &(title, align, cell))| {
            let (width, text) = (width?, text(title, cell));
            let padding = " ".repeat(width.saturating_sub(text.chars().count()));
            Some(match align {
                Align::Left => text + &padding,
                Align::Right => padding + &text,
            })
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().into()
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut columns = Columns::default();
        self.0.iter().for_each(|report| columns.fit(report, 0));
        let rows = self.0.iter().map(|report| columns.row(report));
        let lines = [columns.heading()].into_iter().chain(rows);
        let lines: Vec<_> = lines.chain(self.0.last().and_then(Columns::footer)).collect();
        f.write_str(&lines.join("\n"))
    }
}
