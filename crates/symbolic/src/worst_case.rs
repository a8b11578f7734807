//! Looks for the worst case: under ever finer outlines, then under the exact encoding.

use immobilizer_limits::{Meter, Stop};
use immobilizer_policy::Table;
use immobilizer_state::State;

use crate::{
    encoding::{Machine, goal},
    history::History,
    lehmer::{self, Lehmer},
    outline::{self, Outline},
    rehearsal,
    shrink::Play,
    thresholds::Thresholds,
    worst::Search,
};

/// The search for the worst start gives way to finer outlines after this many times the work that the
/// present ones took. Each band more costs about five times as much.
const SEARCH_PER_STEPPING: u64 = 4;

/// The worst case and its start, unless some run is endless. Every view must have a move.
pub(crate) fn find(
    table: &Table,
    meter: &Meter,
    thresholds: Thresholds,
    outlines: bool,
) -> Result<Option<(u64, State)>, Stop> {
    let patience = outline::patience(table.cards());
    if outlines
        && let Some(worst) = meter.attempt(patience, || by_outlines(table, meter, thresholds))?
    {
        return Ok(Some(worst));
    }
    let layout = rehearsal::for_stepping(table, meter)?;
    let machine = Machine::new(table, Lehmer(layout), goal(table), meter)?;
    meter.watch.begin("counting the moves of all states", None)?;
    let mut play = Play::new(&machine, meter, thresholds, lehmer::all_words(layout))?;
    let mut history = History::new(thresholds);
    let Some(bound) = play.run(&mut history)? else { return Ok(None) };
    Search { table, machine: &machine, history: &history, meter, thresholds }.worst(bound, u64::MAX)
}

/// The worst case and its start, if outlines give them.
///
/// Finer outlines cost more, and bring their bound nearer the truth, which shortens the search for the
/// worst start. So they are refined until that search costs about as little as they do.
fn by_outlines(
    table: &Table,
    meter: &Meter,
    thresholds: Thresholds,
) -> Result<Option<(u64, State)>, Stop> {
    let fitting = Outline::fitting(table, meter)?;
    let coarse = fitting.clone().unwrap_or(Outline::whole(table.cards()));
    let first = coarse.finer().unwrap_or(coarse);
    // A policy that looks at more than order may well look for the greatest card.
    let base = fitting.unwrap_or(first.clone());
    let mut outlines =
        [first].into_iter().chain((2..).map_while(|parts| base.cut(parts))).peekable();
    while let Some(outline) = outlines.next() {
        let before = meter.spent();
        let (machine, mut history) =
            (Machine::new(table, outline, goal(table), meter)?, History::new(thresholds));
        let Some(bound) = machine.play(meter, thresholds)?.run(&mut history)? else { break };
        let patience = match outlines.peek() {
            Some(_) => SEARCH_PER_STEPPING * (meter.spent() - before),
            None => u64::MAX,
        };
        let search = Search { table, machine: &machine, history: &history, meter, thresholds };
        if let Some(worst) = search.worst(bound, patience)? {
            return Ok(Some(worst));
        }
    }
    Ok(None)
}
