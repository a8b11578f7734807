//! One command to measure, and how it must end.

use std::fmt;

/// A program, its arguments and the size of its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Job {
    pub program: Program,
    /// Split at spaces. The runner adds the cards, from 1 on for comparison policies, and the threads.
    pub arguments: String,
    pub cards: u32,
    pub expect: Expect,
}

/// What a job runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Program {
    Product,
    Peer,
    Spin,
}

/// The exit statuses that a job may end with. Any other stops the benchmark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expect {
    /// 0, which for `verify` is a proof.
    Done,
    /// 1.
    Refuted,
    /// 0 or 1.
    Decided,
    /// 0, or 2 if this processor lacks the kernel asked for.
    DoneIfSupported,
}

/// The `immobilizer` binary with these arguments, on two threads.
pub fn product(arguments: &str, cards: u32) -> Job {
    Job { program: Program::Product, arguments: arguments.into(), cards, expect: Expect::Done }
}

/// The `peers` binary with these arguments.
pub fn peer(arguments: &str, cards: u32) -> Job {
    Job { program: Program::Peer, ..product(arguments, cards) }
}

/// SPIN's verifier for fzy.
pub fn spin(cards: u32) -> Job {
    Job { program: Program::Spin, ..product("", cards) }
}

impl Job {
    /// The same job, with another ending.
    pub fn expect(self, expect: Expect) -> Job {
        Job { expect, ..self }
    }

    /// The same job with fewer cards, where a policy that was refuted may well be proved.
    pub fn smaller_by(self, fewer: u32) -> Job {
        let may_hold = fewer > 0 && self.expect == Expect::Refuted;
        let expect = if may_hold { Expect::Decided } else { self.expect };
        Job { cards: self.cards.saturating_sub(fewer).max(1), expect, ..self }
    }

    /// The number of states, (N+2)!/2.
    pub fn states(&self) -> f64 {
        (3..=self.cards + 2).map(f64::from).product()
    }

    /// Whether the job visits the states one by one.
    pub fn enumerates(&self) -> bool {
        !["symbolic", "simulate", "--class"].iter().any(|word| self.arguments.contains(word))
    }
}

impl Expect {
    /// Whether a job that exits with `status` did its work.
    pub fn accepts(self, status: Option<i32>) -> bool {
        match self {
            Expect::Done | Expect::DoneIfSupported => status == Some(0),
            Expect::Refuted => status == Some(1),
            Expect::Decided => matches!(status, Some(0 | 1)),
        }
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arguments = self.arguments.replace("fixtures/policies/", "");
        match self.program {
            Program::Product => write!(f, "`immobilizer {arguments}`"),
            Program::Peer => write!(f, "peer: {arguments}"),
            Program::Spin => write!(f, "peer: SPIN, less compiling"),
        }
    }
}
