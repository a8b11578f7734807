//! Checks a report by playing what it shows, with the policy itself and no engine.
//!
//! One counterexample refutes a policy, so a replay can establish a refutation. It cannot establish
//! a proof, which is about all states: replaying the worst start tests one of them.

mod answers;
mod claims;
mod cycle;
mod trap;
mod worst;

use std::fmt;

use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::Policy;
use immobilizer_state::{Moves, State};

use self::answers::Answers;
use crate::{Counterexample, Fault, Kind, Report, Verdict, counted};

/// The longest run that the check plays.
pub const MAX_REPLAY_MOVES: u64 = 1 << 30;

/// A report in which the check found nothing wrong. It displays as what was checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    confirmed: bool,
    stop: Option<Stop>,
    account: String,
}

impl Checked {
    /// Whether the replay established the verdict, which it can do only for a refutation.
    pub fn is_confirmed(&self) -> bool {
        self.confirmed
    }

    /// The limit that ended the replay early, if one did.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.account)
    }
}

/// Why a replay did not run to its end.
enum Halt {
    Wrong(Fault),
    Stopped(Stop),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Halt {
        Halt::Wrong(fault)
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Halt {
        Halt::Stopped(stop)
    }
}

struct Replay<'a, P: ?Sized> {
    report: &'a Report,
    answers: Answers<'a, P>,
    watch: &'a Watch,
}

/// Replays `report` with `policy`, and returns what was checked or what is wrong.
pub fn check<P: Policy + ?Sized>(report: &Report, policy: &P) -> Result<Checked, Fault> {
    check_within(report, policy, &Watch::default())
}

/// [`check`] under limits. A replay that a limit ends confirms nothing.
pub fn check_within<P: Policy + ?Sized>(
    report: &Report,
    policy: &P,
    watch: &Watch,
) -> Result<Checked, Fault> {
    claims::check(report)?;
    let mut replay = Replay { report, answers: Answers::new(policy, watch), watch };
    let outcome = match &report.counterexample {
        Some(counterexample) => replay.refutation(counterexample),
        None if report.verdict == Verdict::Proved => replay.proof(),
        None => Ok("The report is undecided, so it has no verdict to confirm.".into()),
    };
    match outcome {
        Ok(account) => Ok(Checked { confirmed: report.is_refuted(), stop: None, account }),
        Err(Halt::Wrong(fault)) => Err(fault),
        Err(Halt::Stopped(stop)) => {
            let account = format!("The replay confirms nothing: {stop}.");
            Ok(Checked { confirmed: false, stop: Some(stop), account })
        }
    }
}

impl<P: Policy + ?Sized> Replay<'_, P> {
    fn refutation(&mut self, counterexample: &Counterexample) -> Result<String, Halt> {
        let first = &counterexample.steps[0].state;
        let moves = counted(counterexample.length.unwrap_or(0), "move");
        let shown = match counterexample.kind {
            Kind::NoMove if first.is_goal() => return Err(Fault::ReachesGoal.into()),
            Kind::NoMove => match self.answers.allowed(first.view())? {
                Moves::NONE => format!("{first} is not the goal and has no move"),
                moves => return Err(Fault::HasMove { state: first.clone(), moves }.into()),
            },
            Kind::Cycle => {
                self.cycle(counterexample)?;
                format!("the policy allows a cycle of {moves} that misses the goal")
            }
            Kind::Trap => {
                self.cycle(counterexample)?;
                let size = counterexample.size.clone().unwrap_or_default();
                self.trap(first, &size)?;
                format!("no allowed move leaves a trap of {size:#} states without the goal")
            }
        };
        Ok(format!(
            "Refutation confirmed: {shown}. \
             The report's counts, and any claim to be shortest or smallest, were not re-derived."
        ))
    }

    fn proof(&mut self) -> Result<String, Halt> {
        let figures = self.report.moves.as_ref();
        let shown = match figures.and_then(|moves| moves.worst.zip(moves.worst_start.as_ref())) {
            Some((worst, start)) => {
                self.worst_start(start, worst)?;
                format!("The worst start takes {}, as reported", counted(worst, "move"))
            }
            None => "The report is consistent, and holds no start to replay".into(),
        };
        Ok(format!("{shown}. That does not re-prove the policy: a proof is about every start."))
    }

    /// The policy's moves from a state that must have one.
    fn moves(&mut self, state: &State) -> Result<Moves, Halt> {
        match self.answers.allowed(state.view())? {
            Moves::NONE => Err(Fault::NoMove(state.clone()).into()),
            moves if moves.is_choice() && self.report.choices.is_none() => {
                Err(Fault::UnsettledChoice(state.clone()).into())
            }
            moves => Ok(moves),
        }
    }

    /// Lets a run go on after `played` moves.
    fn pace(&self, played: u64) -> Result<(), Halt> {
        if played > MAX_REPLAY_MOVES {
            Err(Stop::Work.into())
        } else {
            Ok(self.watch.check_at(played)?)
        }
    }
}
