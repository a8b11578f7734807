//! Writes down the clauses that the solver is given, in DIMACS, and those that it learns, in DRAT.
//!
//! The solver's deletions are left out. A proof is valid without them, and checkers disagree on what
//! some of them mean.

use std::fmt::{Display, Write};

use batsat::Lit;
use immobilizer_limits::{Reservation, Stop};

pub(super) struct Transcript<'a> {
    /// Clauses and comments, without the line that counts them.
    given: String,
    clauses: usize,
    learnt: String,
    memory: Reservation<'a>,
    /// Fails once the text is past the memory limit.
    pub(super) room: Result<(), Stop>,
}

impl<'a> Transcript<'a> {
    pub(super) fn new(memory: Reservation<'a>) -> Transcript<'a> {
        Transcript { given: String::new(), clauses: 0, learnt: String::new(), memory, room: Ok(()) }
    }

    pub(super) fn comment(&mut self, text: impl Display) {
        self.given += &format!("c {text}\n");
    }

    pub(super) fn given(&mut self, clause: &[Lit]) {
        write_clause(&mut self.given, clause);
        self.clauses += 1;
        self.account();
    }

    pub(super) fn learnt(&mut self, clause: &[Lit]) {
        write_clause(&mut self.learnt, clause);
        self.account();
    }

    fn account(&mut self) {
        let bytes = self.given.capacity() + self.learnt.capacity();
        self.room = self.room.and_then(|()| self.memory.resize(bytes as u64));
    }

    /// The formula, and the proof closed by the empty clause.
    pub(super) fn finish(self, variables: u32) -> (String, String) {
        (format!("p cnf {variables} {}\n{}", self.clauses, self.given), self.learnt + "0\n")
    }
}

/// A literal as DIMACS writes it.
pub(super) fn number(literal: Lit) -> i64 {
    let variable = i64::from(literal.var().idx()) + 1;
    if literal.sign() { variable } else { -variable }
}

fn write_clause(text: &mut String, clause: &[Lit]) {
    for &literal in clause {
        write!(text, "{} ", number(literal)).expect("a string takes any text");
    }
    text.push_str("0\n");
}
