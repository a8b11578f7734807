//! Does the policy win with probability 1, when each allowed move is equally likely?
//!
//! In a finite chain it does exactly when some moves lead from every state to the goal. The states
//! from which none do are doomed; no move leaves them, so they hold all the traps. A start is stuck
//! when some moves lead from it to a doomed state.

use immobilizer_limits::Stop;
use immobilizer_report::{Counterexample, Kind, Method, MoveFigures, Report};
use petgraph::Direction::Incoming;

use super::{expected::expected_moves, witness::cycle_within};
use crate::{Explicit, components, site::Site, wave::Wave};

pub(crate) fn verify(
    options: &Explicit,
    site: Site,
    no_move: Option<Counterexample>,
) -> Result<Report, Stop> {
    let (cards, states) = (site.graph.index().cards(), site.graph.index().states());
    site.require_sets(components::SETS)?;
    let (mut hopeful, mut wave) = (site.set()?, Wave::new(site)?);
    site.watch.begin("walking back from the goal", Some(states))?;
    if wave.seed(site.graph.goal()).spread(Incoming, &hopeful, |_, _| true)?.states() == states {
        drop((hopeful, wave));
        let mut report = Report::proved(cards, Method::Explicit);
        if options.expected && !options.verdict_only {
            report.moves.get_or_insert_with(MoveFigures::default).expected =
                Some(expected_moves(site)?);
        }
        return Ok(report);
    }

    let stuck = if options.verdict_only {
        None
    } else {
        hopeful.invert();
        site.watch.begin("walking back from the traps", Some(states))?;
        let stuck = wave.seed_all(&hopeful).spread(Incoming, &site.set()?, |_, _| true)?;
        hopeful.invert();
        Some(stuck.states().into())
    };
    let traps = components::tally(site, hopeful, wave)?;
    let example = match no_move {
        Some(example) => example,
        None => {
            let smallest = traps.smallest_bottoms.first().expect("doomed states hold a trap");
            let mut example = cycle_within(site, smallest.least, |_| true)?;
            (example.kind, example.shortest) = (Kind::Trap, None);
            example.size = Some(smallest.size.into());
            example
        }
    };
    let mut report = Report::refuted(cards, Method::Explicit, example);
    report.traps = stuck.is_some().then(|| traps.bottom_count().into());
    report.stuck = stuck;
    Ok(report)
}
