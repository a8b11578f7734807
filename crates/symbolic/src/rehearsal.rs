//! Chooses a layout and a schedule by trying each on a small deck.
//!
//! Every choice ends in the same set of states, but the right one can cut the growth of the diagrams
//! from fivefold to twofold per card, and which that is depends on the policy. So the policy is first
//! played with its lowest few cards alone. Nothing is kept of that but the counted work.

use immobilizer_limits::Stop;
use immobilizer_policy::Table;
use immobilizer_state::{
    Stack::{Left, Middle, Right},
    State,
};

use crate::{
    encoding::{Layout, Machine},
    history::History,
    lehmer::{self, Lehmer},
    meter::Meter,
    settle::Schedule,
    shrink::Play,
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
    Ok(cheapest(table, meter, &plans, |play, ()| play.run(&mut History::new()).map(drop))?.0)
}

fn cheapest<T: Copy>(
    table: &Table,
    meter: &Meter,
    plans: &[(Layout, T)],
    trial: impl Fn(&mut Play<Lehmer>, T) -> Result<(), Stop>,
) -> Result<(Layout, T), Stop> {
    let (mut best, mut least) = (plans[0], MAX_WORK);
    let Ok(goal) = State::goal(MAX_CARDS.min(2 * table.cards() / 3)) else { return Ok(best) };
    meter.watch.begin("rehearsing with fewer cards", None)?;
    for &(layout, option) in plans {
        let before = meter.spent();
        let ended = meter.attempt(least, || {
            let machine = Machine::new(table, Lehmer(layout), goal.clone(), meter)?;
            trial(&mut Play::new(&machine, meter, lehmer::all_words(layout))?, option).map(Some)
        })?;
        if ended.is_some() && meter.spent() - before < least {
            (best, least) = ((layout, option), meter.spent() - before);
        }
    }
    Ok(best)
}
