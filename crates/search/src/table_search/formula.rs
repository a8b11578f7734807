//! A SAT formula whose models are tables, and the only place that knows which solver is used.
//!
//! Effort is counted in conflicts, not seconds, so that an answer never depends on timing.

use std::fmt::Display;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, lbool};
use immobilizer_limits::{Stop, Watch};
use immobilizer_state::{Move, Moves};

use super::{space::Answers, transcript::Transcript};

/// The solver's memory for one variable and the clauses around it, roughly.
pub(super) const BYTES_PER_VARIABLE: u64 = 600;
/// What each call of the solver costs, in conflicts, so that many easy calls also use up effort.
const CALL: u64 = 4;

/// The answer to "is there a table within this bound?".
pub(super) enum Reply {
    Yes(Answers),
    No,
    /// The effort was used up first.
    Unknown,
}

struct Effort<'a> {
    conflicts_left: u64,
    watch: &'a Watch,
    transcript: Option<Transcript<'a>>,
}

impl Effort<'_> {
    fn check(&self) -> Result<(), Stop> {
        self.transcript.iter().try_for_each(|transcript| transcript.room)?;
        self.watch.check()
    }
}

impl Callbacks for Effort<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            self.transcript.iter_mut().for_each(|transcript| transcript.learnt(clause));
        }
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.check().is_err()
    }
}

pub(super) struct Formula<'a> {
    solver: Solver<Effort<'a>>,
    /// For each view, its allowed moves. Exactly one of their variables is true.
    moves: Vec<Vec<(Move, Lit)>>,
    /// A literal that is always true.
    pub(super) truth: Lit,
}

impl<'a> Formula<'a> {
    /// The tables that keep to `allowed`. All calls of the solver share `conflicts`.
    pub(super) fn new(allowed: &[Moves], conflicts: u64, watch: &'a Watch) -> Formula<'a> {
        Formula::with(allowed, Effort { conflicts_left: conflicts, watch, transcript: None })
    }

    /// The same tables, in a formula that is written down for [`refute`](Self::refute).
    pub(super) fn recorded(allowed: &[Moves], watch: &'a Watch) -> Result<Formula<'a>, Stop> {
        let transcript = Some(Transcript::new(watch.reserve(0)?));
        Ok(Formula::with(allowed, Effort { conflicts_left: u64::MAX, watch, transcript }))
    }

    fn with(allowed: &[Moves], effort: Effort<'a>) -> Formula<'a> {
        let mut solver = Solver::new(Default::default(), effort);
        let truth = Lit::new(solver.new_var_default(), true);
        let mut formula = Formula { solver, moves: vec![], truth };
        formula.comment("Variable 1 is true, and each view plays exactly one of its legal moves.");
        formula.require([truth]);
        for moves in allowed {
            let moves: Vec<_> = moves.iter().map(|step| (step, formula.variable())).collect();
            formula.require(moves.iter().map(|&(_, chosen)| chosen));
            for (at, &(_, one)) in moves.iter().enumerate() {
                moves[..at].iter().for_each(|&(_, other)| formula.require([!one, !other]));
            }
            formula.moves.push(moves);
        }
        formula
    }

    pub(super) fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// True when the table answers `view` with `step`.
    pub(super) fn plays(&self, view: usize, step: Move) -> Lit {
        let found = self.moves[view].iter().find(|&&(allowed, _)| allowed == step);
        found.map_or(!self.truth, |&(_, chosen)| chosen)
    }

    /// Requires one of `literals` to hold.
    pub(super) fn require(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let mut clause: Vec<_> = literals.into_iter().collect();
        self.solver.cb_mut().transcript.iter_mut().for_each(|transcript| transcript.given(&clause));
        self.solver.add_clause_reuse(&mut clause);
    }

    /// Adds a line for the reader of a recorded formula.
    pub(super) fn comment(&mut self, text: impl Display) {
        self.solver.cb_mut().transcript.iter_mut().for_each(|transcript| transcript.comment(&text));
    }

    /// Requires at most `most` of `literals` to hold, with a sequential counter.
    pub(super) fn at_most(&mut self, most: usize, literals: &[Lit]) {
        // `reached[k]` is true if at least k of the literals so far are.
        let mut reached = vec![self.truth];
        reached.resize(most + 1, !self.truth);
        for &literal in literals {
            self.require([!literal, !reached[most]]);
            for count in (1..=most).rev() {
                let now = self.variable();
                self.require([!reached[count], now]);
                self.require([!reached[count - 1], !literal, now]);
                reached[count] = now;
            }
        }
    }

    /// The text of a recorded formula that has no model, and of the proof of that.
    pub(super) fn refute(mut self) -> Result<(String, String), Stop> {
        assert!(matches!(self.solve()?, Reply::No), "a table meets a bound that was ruled out");
        let transcript = self.solver.cb_mut().transcript.take().expect("the formula is recorded");
        transcript.room?;
        Ok(transcript.finish(self.solver.num_vars()))
    }

    pub(super) fn solve(&mut self) -> Result<Reply, Stop> {
        let verdict = self.solver.solve_limited(&[]);
        let effort = self.solver.cb_mut();
        effort.conflicts_left = effort.conflicts_left.saturating_sub(CALL);
        if verdict == lbool::FALSE {
            return Ok(Reply::No);
        }
        if verdict != lbool::TRUE {
            return effort.check().map(|()| Reply::Unknown);
        }
        let is_chosen = |&&(_, chosen): &&(Move, Lit)| self.solver.value_lit(chosen) == lbool::TRUE;
        let chosen = |moves: &Vec<_>| moves.iter().find(is_chosen).expect("each view has a move").0;
        Ok(Reply::Yes(self.moves.iter().map(chosen).collect()))
    }
}
