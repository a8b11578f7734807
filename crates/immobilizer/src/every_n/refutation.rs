//! Looks for the least number of cards at which a policy loses.
//!
//! Small decks are settled in full, one after another. Larger ones are only sampled: the next few, and
//! those near each number that the rules mention, since `n > 500` changes nothing before 501.

use std::{
    collections::BTreeSet,
    ops::ControlFlow::{self, Break, Continue},
};

use immobilizer_analysis::Explicit;
use immobilizer_limits::{Stop, Watch};
use immobilizer_play::Simulation;
use immobilizer_policy::{Rules, Table};
use immobilizer_report::{Finding, Method, Outcome, Wanted};
use immobilizer_state::MAX_CARDS;
use immobilizer_symbolic::{self as symbolic, Symbolic};

use super::{Answer, Ending, Turn};
use crate::{Error, replay::replayed};

/// The most cards that are settled in full, for a policy without choices and for one with.
const MAX_ENUMERATED: [usize; 2] = [10, 8];
/// Every deck up to this size is sampled.
const MAX_SAMPLED: usize = 20;
/// How many of the numbers in the rules are tried as sizes.
const MAX_NUMBERS: usize = 6;
/// The random starts played at each size, and about how many moves they get together.
const RUNS: u64 = 16;
const MOVES: u64 = 400_000;
/// The runs from nearly sorted decks, near which rare cycles tend to lie.
const TRIES: u64 = 128;
/// The symbolic engine's work at each size, which is enough for its probes.
const PROBE_ALLOWANCE: u64 = 1 << 20;

pub(super) struct Refuter<'a> {
    rules: &'a Rules,
    watch: &'a Watch,
    wins_through: usize,
}

impl<'a> Refuter<'a> {
    pub(super) fn new(rules: &'a Rules, watch: &'a Watch) -> Refuter<'a> {
        Refuter { rules, watch, wins_through: 0 }
    }

    /// The policy wins for every number of cards up to this one.
    pub(super) fn wins_through(&self) -> usize {
        self.wins_through
    }

    /// Settles each deck up to `most` cards that is not yet settled.
    pub(super) fn enumerate(&mut self, most: usize) -> Turn {
        for cards in self.wins_through + 1..=most {
            let table = self.table(cards)?;
            if cards > MAX_ENUMERATED[usize::from(table.has_choices())] {
                break;
            }
            let run = |wanted| {
                Explicit { wanted, ..Explicit::default() }.verify(&table, self.watch, &|_| ())
            };
            let outcome = ok(run(Wanted::VERDICT))?;
            match (&outcome.finding, outcome.stop) {
                (Some(Finding::Proved), _) => self.wins_through = cards,
                (None, stop) => return Break(Ending::Stopped(stop.unwrap_or(Stop::Work))),
                _ => {
                    let richer = ok(run(Wanted::default()))?;
                    return self.refuted(if richer.finding.is_some() {
                        richer
                    } else {
                        Outcome { stop: richer.stop, ..outcome }
                    });
                }
            }
        }
        Continue(())
    }

    /// Tries the larger decks. A refutation there waits for the smaller ones to be settled.
    pub(super) fn sample(&mut self) -> Turn {
        for cards in self.sizes() {
            let outcome = self.try_size(cards)?;
            if matches!(outcome.finding, Some(Finding::Refuted(_))) {
                return match self.enumerate(cards - 1) {
                    Continue(()) | Break(Ending::Stopped(_)) => self.refuted(outcome),
                    smaller => smaller,
                };
            }
            outcome.stop.map_or(Continue(()), |stop| Break(Ending::Stopped(stop)))?;
        }
        Continue(())
    }

    fn sizes(&self) -> BTreeSet<usize> {
        let words =
            self.rules.lines().flat_map(|line| line.text.split(|c: char| !c.is_ascii_digit()));
        let numbers: BTreeSet<usize> = words.filter_map(|word| word.parse().ok()).collect();
        let large = numbers.range(MAX_SAMPLED - 2..=MAX_CARDS);
        // The greatest is where a table of views ends.
        let large = large.clone().take(MAX_NUMBERS - 1).chain(large.last());
        let near = large.flat_map(|&number| [number, number + 1, number + 3]);
        (1..=MAX_SAMPLED)
            .chain(near)
            .filter(|cards| (self.wins_through + 1..=MAX_CARDS).contains(cards))
            .collect()
    }

    fn try_size(&self, cards: usize) -> ControlFlow<Ending, Outcome> {
        if cards <= symbolic::MAX_CARDS {
            let table = self.table(cards)?;
            let gap = table
                .least_no_move_state()
                .map(immobilizer_report::no_move_example)
                .map(Finding::Refuted);
            let probe = || Symbolic::new(&table, self.watch).ok()?.decide(PROBE_ALLOWANCE).ok();
            if let finding @ Some(Finding::Refuted(_)) = gap.or_else(probe) {
                let choices = table.has_choices().then(Default::default);
                return Continue(Outcome {
                    finding,
                    choices,
                    ..Outcome::new(cards, Method::Symbolic)
                });
            }
        }
        // A large deck needs all the moves for one run.
        let runs = if cards <= symbolic::MAX_CARDS { RUNS } else { 1 };
        let max_moves = Some(if cards <= MAX_SAMPLED { MOVES / runs } else { 8 * MOVES / runs });
        let tries = if cards <= MAX_SAMPLED { TRIES } else { 0 };
        let simulation = Simulation { runs, seed: 0, max_moves, tries };
        ok(simulation.run(cards, self.rules, self.watch, &|_| ()))
    }

    fn table(&self, cards: usize) -> ControlFlow<Ending, Table> {
        let table = ok(Table::compile_until(cards, self.rules, || self.watch.check().err()))?;
        table.map_or_else(|stop| Break(Ending::Stopped(stop)), Continue)
    }

    fn refuted(&self, outcome: Outcome) -> Turn {
        match ok(replayed(outcome, self.rules, self.watch))? {
            report if report.is_refuted() => {
                Break(Ending::Answered(Answer::Refuted(Box::new(report))))
            }
            _ => Break(Ending::Stopped(Stop::Work)),
        }
    }
}

fn ok<T>(result: Result<T, impl Into<Error>>) -> ControlFlow<Ending, T> {
    result.map_or_else(|error| Break(Ending::Failed(error.into())), Continue)
}
