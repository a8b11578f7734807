//! Several reports as one table.

use std::fmt;

use immobilizer_state::Count;

use crate::{Kind, Report, counted, printable};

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
    ("states", Align::Right, |r| r.runs.is_none().then(|| format!("{:#}", r.states))),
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
    ("because", Align::Left, because),
];

fn because(report: &Report) -> Option<String> {
    let Some(example) = &report.counterexample else {
        return report.detail.as_deref().map(printable);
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

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![String::new(); self.0.len() + 1];
        for &(title, align, cell) in COLUMNS {
            let cells: Vec<_> = self.0.iter().map(cell).collect();
            let widest = cells.iter().flatten().map(|cell| cell.chars().count()).max();
            let Some(width) = widest.map(|widest| widest.max(title.len())) else { continue };
            let cells = cells.iter().map(|cell| cell.as_deref().unwrap_or(""));
            for (line, cell) in lines.iter_mut().zip([title].into_iter().chain(cells)) {
                let padding = " ".repeat(width - cell.chars().count());
                line.extend(match align {
                    Align::Left => [cell, &padding, "  "],
                    Align::Right => [&padding, cell, "  "],
                });
            }
        }
        let lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
        f.write_str(&lines.join("\n"))?;
        match self.0.last().and_then(|report| report.growth_exponent) {
            Some(exponent) => {
                write!(f, "\n\nOver these sizes the mean grows like N^{exponent:.2}.")
            }
            None => Ok(()),
        }
    }
}
