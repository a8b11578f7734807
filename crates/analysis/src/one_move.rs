//! Does a policy without choices win? It does exactly when the goal's tree holds all (N+2)!/2 states.
//!
//! A refutation's first witness is whichever cycle turns up first. The census, which takes far longer,
//! then replaces it with the shortest.

use std::cmp::Reverse;

use immobilizer_limits::Stop;
use immobilizer_report::Basin;

use crate::{
    MAX_CENSUS_CARDS,
    census::{self, Census},
    explicit::Record,
    site::Site,
    stuck,
};

/// A probe of one move for this many states takes a few hundredths of the time of a walk.
const STATES_PER_PROBE_MOVE: u64 = 256;
/// A probe that cannot save the walk, only bring the verdict sooner, is this many times shorter.
const BRIEF_PROBE: u64 = 16;

pub(crate) fn verify(site: Site, record: &mut Record) -> Result<(), Stop> {
    let index = site.graph.index();
    let probe = |record: &mut Record, states_per_move| {
        if !record.is_decided()
            && let Some(cycle) = stuck::probe(site, states_per_move)?
        {
            record.refute(cycle.counterexample(site.only_move()));
        }
        Ok(())
    };
    probe(record, STATES_PER_PROBE_MOVE * if record.wanted.figures { BRIEF_PROBE } else { 1 })?;
    if record.is_done() {
        return Ok(());
    }

    let profile = site.goal_tree("walking back from the goal", &|_| ())?;
    let stuck = index.states().checked_sub(profile.states()).expect("no state is met twice");
    if stuck == 0 {
        record.prove_with(&profile.histogram, profile.deepest());
        return Ok(());
    }
    drop(profile);

    let ending = if index.cards() > MAX_CENSUS_CARDS {
        probe(record, STATES_PER_PROBE_MOVE).and_then(|()| find_a_cycle(site, record))
    } else {
        count_cycles(site, stuck, record)
    };
    if record.wanted.figures && record.is_decided() {
        record.outcome.figures.stuck = Some(stuck.into());
        record.outcome.sought = "the count of cycles and the shortest of them";
    }
    if record.is_done() { Ok(()) } else { ending }
}

/// Makes sure of a witness, however rare the stuck states are, in little memory.
fn find_a_cycle(site: Site, record: &mut Record) -> Result<(), Stop> {
    if !record.is_decided() {
        let cycle = stuck::first_stuck(site)?.expect("a stuck state has no move or circles");
        record.refute(cycle.counterexample(site.only_move()));
    }
    Ok(())
}

fn count_cycles(site: Site, stuck: u64, record: &mut Record) -> Result<(), Stop> {
    let quick = census::without_marking(site, stuck, &mut |cycle| {
        if !record.is_decided() {
            record.refute(cycle.counterexample(site.only_move()));
        }
    });
    let census = match quick {
        Ok(None) if !record.wanted.figures => return find_a_cycle(site, record),
        Ok(None) => census::by_marking(site),
        Ok(Some(census)) => Ok(census),
        Err(stop) => Err(stop),
    };
    if let Err(Stop::Memory { .. }) = census {
        find_a_cycle(site, record)?;
    }
    let Census { stuck: counted, cycles, shortest, basins } = census?;
    assert_eq!(counted, stuck, "every stuck state is in exactly one tree");
    if let Some(shortest) = shortest {
        let mut example = shortest.counterexample(site.only_move());
        example.shortest = Some(true);
        record.refute(example);
    }
    if record.wanted.figures {
        let figures = &mut record.outcome.figures;
        figures.cycles = Some(cycles.into());
        figures.basins.extend(basins.into_iter().map(|(Reverse(starts), cycle)| Basin {
            starts: starts.into(),
            length: cycle.length,
            state: cycle.least.unpack(),
        }));
    }
    Ok(())
}
