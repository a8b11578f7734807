//! Does the policy win whichever allowed move is taken?
//!
//! Peel from the goal: a state is settled once all its moves lead to settled states. The level at
//! which that happens is the most moves it can need. A state never settled has no move, or has one
//! to another such state, so some choices keep it from the goal for ever.

use immobilizer_limits::Stop;
use petgraph::Direction::Incoming;

use super::witness::cycle_within;
use crate::{explicit::Record, site::Site, wave::Wave};

pub(crate) fn verify(site: Site, record: &mut Record) -> Result<(), Stop> {
    let (graph, index) = (site.graph, site.graph.index());
    site.require_sets(3)?;
    let mut settled = site.set()?;
    site.watch.begin("peeling from the goal", Some(index.states()))?;
    let peeled = Wave::new(site)?.seed(graph.goal()).spread(Incoming, &settled, |_, state| {
        let mut next = graph.successors(state).map(|(_, next)| next);
        !graph.moves_of_view(state).is_choice()
            || next.all(|next| settled.contains(index.rank_packed(next)))
    })?;
    settled.invert();
    let stuck = settled;
    let Some(least) = stuck.least(site)? else {
        let worst_start = peeled.farthest.expect("the goal is settled");
        record.prove_with(&peeled.histogram, worst_start);
        return Ok(());
    };
    if !record.has_gaps {
        record.refute(cycle_within(site, least, |state| stuck.contains(index.rank_packed(state)))?);
    }
    record.outcome.figures.stuck = record.wanted.figures.then(|| stuck.count().into());
    Ok(())
}
