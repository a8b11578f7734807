//! One command to measure, and how it must end.

use std::fmt;

/// A program, its arguments and the size of its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Job {
    pub program: Program,
    /// Split at spaces. The runner adds the cards, from 1 on for comparison policies.
    pub arguments: String,
    pub cards: u32,
    pub threads: u32,
    pub expect: Expect,
}

/// What a job runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Program {
    Product,
    /// The library, timed from inside a process.
    Call,
    UnoptimisedCall,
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
    /// 3.
    Undecided,
    /// 0, or 2 if this processor lacks the kernel asked for.
    DoneIfSupported,
}

/// The `immobilizer` binary with these arguments, on two threads.
pub fn product(arguments: &str, cards: u32) -> Job {
    Job::new(Program::Product, arguments, cards)
}

/// The `peers` binary with these arguments.
pub fn peer(arguments: &str, cards: u32) -> Job {
    Job::new(Program::Peer, arguments, cards)
}

/// SPIN's verifier for fzy.
pub fn spin(cards: u32) -> Job {
    Job::new(Program::Spin, "", cards)
}

impl Job {
    /// A job on two threads that must exit with 0.
    pub fn new(program: Program, arguments: &str, cards: u32) -> Job {
        Job { program, arguments: arguments.into(), cards, threads: 2, expect: Expect::Done }
    }

    /// Whether it times itself.
    pub fn is_call(&self) -> bool {
        matches!(self.program, Program::Call | Program::UnoptimisedCall)
    }

    /// The `-n` that it needs, if any.
    pub fn cards_option(&self) -> Option<String> {
        let sized = ["verify", "simulate", "search", "count", "components", "graph"];
        let takes_cards = self.program == Program::Peer
            || sized.iter().any(|command| self.arguments.starts_with(command));
        let from = if self.arguments.contains("--class comparison") { "1.." } else { "" };
        takes_cards.then(|| format!("-n{from}{}", self.cards))
    }

    /// The same job, with another ending.
    pub fn expect(self, expect: Expect) -> Job {
        Job { expect, ..self }
    }

    /// The same job with fewer cards, where a policy that was refuted may well be proved.
    pub fn smaller_by(self, fewer: u32) -> Job {
        let may_hold = fewer > 0 && self.expect == Expect::Refuted;
        let expect = if may_hold { Expect::Decided } else { self.expect };
        Job { cards: self.cards.saturating_sub(fewer).max(self.cards.min(1)), expect, ..self }
    }

    /// The number of states, (N+2)!/2.
    pub fn states(&self) -> f64 {
        (3..=self.cards + 2).map(f64::from).product()
    }

    /// Whether the job visits the states one by one.
    pub fn enumerates(&self) -> bool {
        (1..=15).contains(&self.cards) && !self.arguments.contains("symbolic")
    }
}

impl Expect {
    /// Whether a job that exits with `status` did its work.
    pub fn accepts(self, status: Option<i32>) -> bool {
        match self {
            Expect::Done | Expect::DoneIfSupported => status == Some(0),
            Expect::Refuted => status == Some(1),
            Expect::Undecided => status == Some(3),
            Expect::Decided => matches!(status, Some(0 | 1)),
        }
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arguments = self.arguments.replace("fixtures/policies/", "");
        match self.program {
            Program::Product => write!(f, "`immobilizer {arguments}`"),
            Program::Call | Program::UnoptimisedCall => {
                let (call, policy) = arguments.split_once(' ').unwrap_or_default();
                let build = if self.program == Program::Call { "" } else { ", unoptimised" };
                write!(f, "`{}`, {policy}{build}", call.replace('+', "`, `"))
            }
            Program::Peer => write!(f, "peer: {arguments}"),
            Program::Spin => write!(f, "peer: SPIN, less compiling"),
        }
    }
}
