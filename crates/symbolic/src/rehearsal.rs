//! Chooses a layout and a schedule by trying each on a small deck.
//!
//! Every choice ends in the same set of states, but the right one can cut the growth of the diagrams
//! from fivefold to twofold per card, and which that is depends on the policy. So the policy is first
//! played with its lowest few cards alone. Nothing is kept of that but the counted work, whose growth
//! also shows when the whole deck has no hope of fitting an allowance.

use immobilizer_limits::{Meter, Stop};
use immobilizer_policy::Table;
use immobilizer_state::{
    Stack::{Left, Middle, Right},
    State,
};

use crate::{
    encoding::{Layout, Machine},
    history::History,
    lehmer::{self, Lehmer},
    settle::Schedule,
    shrink::Play,
    thresholds::Thresholds,
};

/// A rehearsal has at most this many cards, and at most two thirds of the deck.
const MAX_CARDS: usize = 8;
/// No one trial does more work than this.
const MAX_WORK: u64 = 1 << 26;

const LAYOUTS: [Layout; 6] = [
    [Middle, Left, Right],
    [Left, Middle, Right],
    [Left, Right, Middle],
    [Middle, Right, Left],
    [Right, Left, Middle],
    [Right, Middle, Left],
];

/// The best layout and schedule for [`Play::settle`].
pub(crate) fn for_settling(table: &Table, meter: &Meter) -> Result<(Layout, Schedule), Stop> {
    let plans = LAYOUTS.map(|layout| Schedule::ALL.map(|schedule| (layout, schedule)));
    cheapest(table, meter, plans.as_flattened(), |play, schedule| play.settle(schedule).map(drop))
}

/// The best layout for [`Play::run`].
pub(crate) fn for_stepping(table: &Table, meter: &Meter) -> Result<Layout, Stop> {
    let plans = LAYOUTS.map(|layout| (layout, ()));
    Ok(cheapest(table, meter, &plans, |play, ()| {
        play.run(&mut History::new(Thresholds::USUAL)).map(drop)
    })?
    .0)
}

fn cheapest<T: Copy>(
    table: &Table,
    meter: &Meter,
    plans: &[(Layout, T)],
    trial: impl Fn(&mut Play<Lehmer>, T) -> Result<(), Stop>,
) -> Result<(Layout, T), Stop> {
    let cards = MAX_CARDS.min(2 * table.cards() / 3);
    meter.watch.begin("rehearsing with fewer cards", None)?;
    let work_of = |cards: usize, (layout, option): (Layout, T), most: u64| {
        let (Ok(goal), before) = (State::goal(cards), meter.spent()) else { return Ok(None) };
        meter.attempt(most, || {
            let machine = Machine::new(table, Lehmer(layout), goal, meter)?;
            trial(
                &mut Play::new(&machine, meter, Thresholds::USUAL, lehmer::all_words(layout))?,
                option,
            )?;
            Ok(Some(meter.spent() - before))
        })
    };
    let (mut best, mut least) = (plans[0], MAX_WORK);
    for &plan in plans {
        if let Some(work) = work_of(cards, plan, least)?.filter(|&work| work < least) {
            (best, least) = (plan, work);
        }
    }
    if let Some(smaller) = work_of(cards.saturating_sub(1), best, least)? {
        let growth = least as f64 / smaller as f64;
        let forecast = (cards..table.cards()).fold(least as f64, |work, _| work * growth);
        if forecast as u64 > meter.left() {
            return Err(Stop::Work);
        }
    }
    Ok(best)
}
