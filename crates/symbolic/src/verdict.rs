//! Looks for the verdict: by single runs, then by the cheap encoding, then by the exact one.

use immobilizer_limits::{Meter, Stop};
use immobilizer_policy::Table;
use immobilizer_report::{Counterexample, Finding, no_move_example};
use immobilizer_state::Count;

use crate::{
    cycles,
    encoding::{Machine, goal},
    lehmer::{self, Lehmer},
    outline::{self, Outline},
    probe::Probe,
    rehearsal,
    settle::Schedule,
    shrink::Play,
    thresholds::Thresholds,
};

/// The verdict. It tries `outlines` if that is set, and clears it if they give no proof.
pub(crate) fn decide(
    table: &Table,
    meter: &Meter,
    thresholds: Thresholds,
    outlines: &mut bool,
) -> Result<Finding, Stop> {
    if let Some(state) = table.least_no_move_state() {
        return Ok(Finding::Refuted(no_move_example(state)));
    }
    meter.watch.check()?;
    let refutation = |state| cycles::counterexample(table, &state, meter).map(Finding::Refuted);
    let mut probe = outlines.then(|| Probe::new(table, meter));
    if let Some(probe) = &mut probe {
        if let Some(state) = probe.among_all()? {
            return refutation(state);
        }
        let patience = outline::patience(table.cards()).min(meter.left() / 8);
        if meter.attempt(patience, || by_outlines(table, meter, thresholds))?.is_some() {
            return Ok(Finding::Proved);
        }
        *outlines = false;
    }
    with_exact_play(table, meter, thresholds, |play, schedule| {
        let look = |play: &Play<Lehmer>| probe.as_mut().map_or(Ok(None), |probe| probe.among(play));
        match play.settle_unless(schedule, look)? {
            Some(state) => refutation(state),
            None if play.is_over() => Ok(Finding::Proved),
            None => refutation(cycles::circling_state(play)),
        }
    })
}

/// The states on cycles, of which there must be some, and the cycle of the first of them.
pub(crate) fn count_cycles(
    table: &Table,
    meter: &Meter,
    thresholds: Thresholds,
) -> Result<(Count, Counterexample), Stop> {
    with_exact_play(table, meter, thresholds, |play, schedule| {
        play.settle(schedule)?;
        let example = cycles::counterexample(table, &cycles::circling_state(play), meter)?;
        Ok((play.store.count(&play.sets, Count::from(1))?, example))
    })
}

/// Gives `job` all the states in play, and the schedule that suits them.
fn with_exact_play<T>(
    table: &Table,
    meter: &Meter,
    thresholds: Thresholds,
    job: impl FnOnce(&mut Play<Lehmer>, Schedule) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let (layout, schedule) = rehearsal::for_settling(table, meter)?;
    let machine = Machine::new(table, Lehmer(layout), goal(table), meter)?;
    meter.watch.begin("playing all states", None)?;
    job(&mut Play::new(&machine, meter, thresholds, lehmer::all_words(layout))?, schedule)
}

/// Something if outlines give a proof.
fn by_outlines(table: &Table, meter: &Meter, thresholds: Thresholds) -> Result<Option<()>, Stop> {
    let coarse = Outline::fitting(table, meter)?.unwrap_or(Outline::whole(table.cards()));
    for outline in [Some(coarse.clone()), coarse.finer()].into_iter().flatten() {
        let machine = Machine::new(table, outline, goal(table), meter)?;
        if machine.play(meter, thresholds)?.settle(Schedule::Pouring)? {
            return Ok(Some(()));
        }
    }
    Ok(None)
}
