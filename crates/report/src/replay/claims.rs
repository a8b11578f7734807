//! The checks that need no policy: do the report's fields agree with each other?

use immobilizer_state::{Count, MAX_CARDS};

use crate::{Choices, Counterexample, Fault, Kind, Method, MoveFigures, Reason, Report, Verdict};

fn require(holds: bool, otherwise: &'static str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::Inconsistent(otherwise)) }
}

pub(super) fn check(report: &Report) -> Result<(), Fault> {
    let cards = report.cards;
    if !(1..=MAX_CARDS).contains(&cards) || !report.states.is_states_of(cards) {
        return Err(Fault::StateCount(cards));
    }
    let steps = report.counterexample.iter().flat_map(|example| &example.steps);
    let mut states = (steps.map(|step| &step.state))
        .chain(report.moves.iter().flat_map(|moves| &moves.worst_start))
        .chain(report.basins.iter().map(|basin| &basin.state));
    if let Some(state) = states.find(|state| state.cards() != cards) {
        return Err(Fault::WrongSize { state: state.clone(), cards });
    }
    require(
        report.is_refuted() == report.counterexample.is_some(),
        "a refutation has a counterexample, and no other verdict does",
    )?;
    require(
        (report.verdict == Verdict::Undecided) == report.reason.is_some(),
        "an undecided report names its limit, and no other does",
    )?;
    require(
        report.incomplete.is_none() || report.verdict != Verdict::Undecided,
        "only a report with a verdict is incomplete",
    )?;
    require(
        report.incomplete.is_none_or(|limit| limit != Reason::Sample && report.detail.is_some()),
        "an incomplete report names a limit, with its detail",
    )?;
    require(
        !report.is_proved() || (report.engine != Method::Simulation && report.runs.is_none()),
        "a simulation proves nothing",
    )?;
    let failures =
        [&report.stuck, &report.no_move, &report.cycles, &report.on_cycles, &report.traps];
    let mut failures = failures.into_iter().flatten();
    require(
        failures.clone().all(|count| *count < report.states),
        "it counts more failures than there are states",
    )?;
    require(
        report.is_refuted() || (failures.all(|count| *count == 0) && report.basins.is_empty()),
        "only a refutation has stuck starts",
    )?;
    report.moves.iter().try_for_each(|moves| figures(report, moves))?;
    report.counterexample.iter().try_for_each(|example| counterexample(report, example))
}

fn figures(report: &Report, moves: &MoveFigures) -> Result<(), Fault> {
    require(
        moves.worst.is_some() == moves.worst_start.is_some(),
        "a worst case comes with its start",
    )?;
    let Some(worst) = moves.worst else { return Ok(()) };
    require(report.is_proved(), "only a proof has a worst case")?;
    require(
        [moves.median, moves.p99, moves.worst].iter().flatten().is_sorted()
            && moves.total.iter().all(|total| *total <= report.states.clone() * worst.into()),
        "its other figures exceed its worst case",
    )?;
    let Some(histogram) = &moves.histogram else { return Ok(()) };
    let total = || {
        histogram.iter().zip(0..).map(|(n, moves)| n.clone() * Count::from(moves)).sum::<Count>()
    };
    require(
        histogram.iter().rposition(|count| *count != 0) == usize::try_from(worst).ok()
            && histogram.iter().cloned().sum::<Count>() == report.states
            && moves.total.iter().all(|stated| *stated == total()),
        "its histogram does not add up to its other figures",
    )
}

fn counterexample(report: &Report, example: &Counterexample) -> Result<(), Fault> {
    let listed = example.steps.len() as u64;
    let length = example.length.unwrap_or(0);
    let (shown, counted) = match example.kind {
        Kind::NoMove => {
            let bare = listed == 1 && example.steps[0].play.is_none();
            require(bare, "a state with no move is one step without a move")?;
            (Count::from(1), &report.no_move)
        }
        Kind::Cycle | Kind::Trap => {
            require(
                (1..=length).contains(&listed) && example.steps.iter().all(|s| s.play.is_some()),
                "a cycle has a length, and from one to that many steps, each with a move",
            )?;
            let is_trap = example.kind == Kind::Trap;
            require(
                is_trap == (report.choices == Some(Choices::Random)),
                "under random choices a trap refutes and a cycle does not, and otherwise a cycle",
            )?;
            require(is_trap == example.size.is_some(), "a trap has a size, and a cycle has none")?;
            let counted = if is_trap { &report.traps } else { &report.cycles };
            (example.size.clone().unwrap_or(length.into()), counted)
        }
    };
    require(
        counted.iter().all(|count| *count != 0)
            && report.on_cycles.iter().all(|states| *states >= length.into())
            && shown < report.states
            && report.stuck.iter().all(|stuck| *stuck >= shown),
        "its counts leave no room for its counterexample",
    )
}
