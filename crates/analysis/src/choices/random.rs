//! Does the policy win with probability 1, when each allowed move is equally likely?
//!
//! In a finite chain it does exactly when some moves lead from every state to the goal. The states
//! from which none do are doomed; no move leaves them, so they hold all the traps. A start is stuck
//! when some moves lead from it to a doomed state.
//!
//! So whatever one doomed state leads to refutes the policy. That is the first witness; the smallest
//! trap, which takes the components and far longer, then replaces it.

use immobilizer_limits::Stop;
use immobilizer_report::{Counterexample, Kind, MoveFigures};
use petgraph::Direction::{Incoming, Outgoing};

use super::{expected::expected_moves, witness::cycle_within};
use crate::{components, explicit::Record, site::Site, wave::Wave};

pub(crate) fn verify(site: Site, record: &mut Record) -> Result<(), Stop> {
    let index = site.graph.index();
    site.require_sets(3)?;
    let (mut hopeful, mut wave) = (site.set()?, Wave::new(site)?);
    site.watch.begin("walking back from the goal", Some(index.states()))?;
    wave.seed(site.graph.goal()).spread(Incoming, &hopeful, |_, _| true)?;
    let Some(doomed) = hopeful.first_absent() else {
        drop((hopeful, wave));
        record.prove();
        if record.wanted.figures && record.wanted.expected {
            record.outcome.sought = "the expected moves";
            let mut moves = MoveFigures::default();
            moves.expected = Some(expected_moves(site)?);
            record.outcome.figures.moves = Some(moves);
        }
        return Ok(());
    };

    if !record.has_gaps {
        let example = cycle_within(site, index.unrank_packed(doomed), |_| true)?;
        let first = index.rank(&example.steps[0].state).expect("a witness has the deck's cards");
        site.watch.begin("walking round a trap", None)?;
        wave.seed(index.unrank_packed(first));
        let size = wave.spread(Outgoing, &site.set()?, |_, _| true)?.states();
        record.refute(trap(example, size));
    }
    if record.wanted.figures {
        hopeful.invert();
        site.watch.begin("walking back from the traps", Some(index.states()))?;
        let stuck = wave.seed_all(&hopeful).spread(Incoming, &site.set()?, |_, _| true)?;
        hopeful.invert();
        record.outcome.figures.stuck = Some(stuck.states().into());
        record.outcome.sought = "the count of traps and the smallest of them";
    } else {
        record.outcome.sought = "the smallest trap";
    }
    let traps = components::tally(site, hopeful, wave)?;
    if !record.has_gaps {
        let smallest = traps.smallest_bottoms.first().expect("doomed states hold a trap");
        record.refute(trap(cycle_within(site, smallest.least, |_| true)?, smallest.size));
    }
    record.outcome.figures.traps = record.wanted.figures.then(|| traps.bottom_count().into());
    Ok(())
}

fn trap(mut cycle: Counterexample, size: u64) -> Counterexample {
    (cycle.kind, cycle.shortest, cycle.size) = (Kind::Trap, None, Some(size.into()));
    cycle
}
