//! One report as text for a person.

use std::fmt::{self, Write};

use immobilizer_policy::Policy;
use immobilizer_state::{Count, Moves};

use crate::{Choices, Counterexample, Kind, MoveFigures, Report, StepRows, Verdict};
use crate::{counted, printable, sampled::write_sample};

/// The most steps of a cycle that the text shows.
const SHOWN_STEPS: usize = 200;

impl Report {
    /// The report's text, with the rule of `policy` behind each move.
    pub fn explain<P: Policy + ?Sized>(&self, policy: &P) -> String {
        let mut text = String::new();
        self.write(&mut text, StepRows::new(self.cards, policy)).expect("a String takes any text");
        text
    }

    /// The verdict in one sentence.
    pub fn headline(&self) -> String {
        let states = &self.states;
        let finding = match (self.verdict, self.choices, &self.stuck) {
            (Verdict::Undecided, ..) => printable(self.detail.as_deref().unwrap_or("no verdict")),
            (Verdict::Proved, choices, _) => {
                let how = match choices {
                    None => "",
                    Some(Choices::Every) => ", whichever allowed move is taken",
                    Some(Choices::Random) => " with probability 1 when choices are random",
                };
                format!("all {} starts reach the goal{how}", magnitude(states))
            }
            (Verdict::Refuted, choices, stuck) => {
                let one = stuck.as_ref().is_some_and(|stuck| *stuck == 1);
                let fate = match choices {
                    None if one => "never reaches the goal",
                    None => "never reach the goal",
                    Some(Choices::Every) => "can miss the goal",
                    Some(Choices::Random) => "can miss the goal even when choices are random",
                };
                let stuck = stuck.as_ref().map_or("some".into(), magnitude);
                format!("{stuck} of the {} starts {fate}", magnitude(states))
            }
        };
        let (name, cards) = (printable(&self.policy.name), counted(self.cards as u64, "card"));
        let finding = self.sample_finding().unwrap_or(finding);
        format!("{name} is {} for {cards}: {finding}.", self.verdict)
    }

    fn write<P: Policy + ?Sized>(&self, f: &mut dyn Write, rows: StepRows<'_, P>) -> fmt::Result {
        f.write_str(&self.headline())?;
        if let Some(why) = self.incomplete.and(self.detail.as_deref()) {
            write!(f, "\nThe report is incomplete: {}.", printable(why))?;
        }
        if let Some(moves) = &self.moves {
            self.write_moves(f, moves)?;
        }
        let counts = [
            (&self.no_move, "States with no move"),
            (&self.cycles, "Cycles"),
            (&self.on_cycles, "States on cycles"),
            (&self.traps, "Traps"),
        ];
        for (count, label) in counts {
            if let Some(count) = count.as_ref().filter(|&count| *count != 0) {
                write!(f, "\n{label}: {count:#}.")?;
            }
        }
        if let Some(example) = &self.counterexample {
            write_counterexample(f, example, rows)?;
        }
        if !self.basins.is_empty() {
            write!(f, "\n\nThe cycles that trap the most starts:")?;
        }
        self.basins.iter().try_for_each(|basin| {
            let (starts, moves) = (counted(basin.starts.clone(), "start"), basin.length);
            write!(f, "\n  {starts}: {} through {}", counted(moves, "move"), basin.state)
        })
    }

    fn write_moves(&self, f: &mut dyn Write, moves: &MoveFigures) -> fmt::Result {
        if self.runs.is_some() {
            return write_sample(f, moves);
        }
        match moves.worst {
            None => {}
            Some(1) => write!(f, "\n1 move (prisoner) always suffices.")?,
            Some(worst) => write!(f, "\n{} (prisoners) always suffice.", counted(worst, "move"))?,
        }
        if let (Some(mean), Some(median), Some(p99)) = (self.mean(), moves.median, moves.p99) {
            let (median, p99) = (Count::from(median), Count::from(p99));
            let lead =
                if self.choices.is_some() { "With the slowest choices: mean" } else { "Mean" };
            write!(f, " {lead} {mean:.1}, median {median:#}, 99th percentile {p99:#}.")?;
        }
        if let Some(start) = &moves.worst_start {
            write!(f, "\nWorst start: {start}")?;
        }
        if let Some(expected) = moves.expected {
            write!(
                f,
                "\nExpected moves: {} from the average start and {} from the worst, \
                 to a relative error of {:e}.",
                expected.mean, expected.worst, expected.relative_error
            )?;
        }
        moves.histogram.iter().try_for_each(|histogram| self.write_histogram(f, histogram))
    }

    fn write_histogram(&self, f: &mut dyn Write, histogram: &[Count]) -> fmt::Result {
        let Some(most) = histogram.iter().max() else { return Ok(()) };
        let width = format!("{most:#}").len().max("starts".len());
        write!(f, "\n\n{:>7}  {:>width$}  {:>7}", "moves", "starts", "so far")?;
        let mut so_far = Count::default();
        for (moves, count) in histogram.iter().enumerate() {
            so_far = so_far + count;
            // Rounded down, so that 100% means every start.
            let percent = (10_000.0 * so_far.ratio(&self.states)).floor() / 100.0;
            let bar = "#".repeat((40.0 * count.ratio(most)).ceil() as usize);
            write!(f, "\n{moves:>7}  {count:>#width$}  {percent:>6.2}%  {bar}")?;
        }
        Ok(())
    }
}

/// A count in full, or by its size once it no longer fits a line.
pub(crate) fn magnitude(count: &Count) -> String {
    match count.to_string() {
        digits if digits.len() <= 30 => format!("{count:#}"),
        digits => format!("{}.{} x 10^{}", &digits[..1], &digits[1..3], digits.len() - 1),
    }
}

fn write_counterexample<P: Policy + ?Sized>(
    f: &mut dyn Write,
    example: &Counterexample,
    rows: StepRows<'_, P>,
) -> fmt::Result {
    let length = example.length.unwrap_or(0);
    let moves = counted(length, "move");
    let title = match (example.kind, &example.size) {
        (Kind::NoMove, _) => {
            "No rule matches this state, or its rule draws from an empty stack".into()
        }
        (Kind::Trap, Some(size)) => {
            format!("No allowed move leaves a trap of {size:#} states. A cycle of {moves} in it")
        }
        _ if example.shortest == Some(true) => format!("A shortest cycle, of {moves}"),
        _ => format!("A cycle of {moves}"),
    };
    write!(f, "\n\n{title}:\n{}", rows.heading())?;
    let shown = &example.steps[..example.steps.len().min(SHOWN_STEPS)];
    for (number, step) in (0..).zip(shown) {
        write!(f, "\n{}", rows.row(number, &step.state, step.play))?;
    }
    match length.checked_sub(shown.len() as u64) {
        None => Ok(()),
        Some(0) => write!(f, "\n{:9}and back to step 0.", ""),
        Some(rest) => {
            write!(f, "\n{:9}and after {}, back to step 0.", "", counted(rest, "more move"))
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A policy with no written rules, so that none is named.
        self.write(f, StepRows::new(self.cards, &Moves::legal))
    }
}
