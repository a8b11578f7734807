//! The answer for every number of cards, as JSON and as text.

use std::fmt;

use immobilizer_certificate::Certificate;
use immobilizer_policy::Rules;
use immobilizer_prover::Technique;
use immobilizer_report::{PolicyInfo, Reason, Report, Verdict, counted, printable};
use serde::{Serialize, Serializer};

/// The width at which an explanation wraps.
const WIDTH: usize = 100;

/// What [`prove_policy`](crate::prove_policy) found. Its JSON always has `policy` and `verdict`.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// The policy wins for every number of cards.
    Proved(Proof),
    /// It loses for the number of cards in this report, the least for which that was found.
    Refuted(Box<Report>),
    /// Neither was shown.
    Undecided(Open),
}

/// A proof for every number of cards.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proof {
    /// The policy.
    pub policy: PolicyInfo,
    /// The costliest technique that it took.
    pub technique: Technique,
    /// Why the policy wins, in a few paragraphs.
    pub explanation: Vec<String>,
    /// The evidence, which has been checked.
    pub certificate: Certificate,
}

/// What is known of a policy that is neither proved nor refuted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Open {
    /// The policy.
    pub policy: PolicyInfo,
    /// It wins for every number of cards up to this one, which may be 0.
    pub wins_through: usize,
    /// The limit that ended the search; [`Reason::Work`] if it did all that it can.
    pub reason: Reason,
    /// What stood in the way, as a phrase.
    pub detail: String,
}

impl Answer {
    /// Proved, refuted or undecided.
    pub fn verdict(&self) -> Verdict {
        match self {
            Answer::Proved(_) => Verdict::Proved,
            Answer::Refuted(_) => Verdict::Refuted,
            Answer::Undecided(_) => Verdict::Undecided,
        }
    }

    /// Whether the policy wins for every number of cards.
    pub fn is_proved(&self) -> bool {
        self.verdict() == Verdict::Proved
    }

    /// Whether it loses for some.
    pub fn is_refuted(&self) -> bool {
        self.verdict() == Verdict::Refuted
    }

    /// The certificate of a proof.
    pub fn certificate(&self) -> Option<&Certificate> {
        if let Answer::Proved(proof) = self { Some(&proof.certificate) } else { None }
    }

    /// The answer in one sentence.
    pub fn headline(&self) -> String {
        match self {
            Answer::Proved(proof) => {
                format!("{} is proved for every number of cards.", printable(&proof.policy.name))
            }
            Answer::Refuted(report) => report.headline(),
            Answer::Undecided(Open { policy, wins_through, detail, .. }) => {
                let known = match wins_through {
                    0 => String::new(),
                    1 => "it wins for 1 card, but ".into(),
                    &most => format!("it wins for 1 to {}, but ", counted(most as u64, "card")),
                };
                format!("{} is undecided: {known}{detail}.", printable(&policy.name))
            }
        }
    }

    /// The answer's text, with the rule of `rules` behind each move of a counterexample.
    pub fn explain(&self, rules: &Rules) -> String {
        if let Answer::Refuted(report) = self { report.explain(rules) } else { self.to_string() }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Refuted(report) => report.fmt(f),
            Answer::Undecided(_) => f.write_str(&self.headline()),
            Answer::Proved(proof) => {
                writeln!(f, "{}", self.headline())?;
                let lines = proof
                    .explanation
                    .iter()
                    .flat_map(|paragraph| immobilizer_report::wrapped(paragraph, WIDTH));
                lines.into_iter().try_for_each(|line| write!(f, "\n{line}"))
            }
        }
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Document<'a, T> {
            format: &'static str,
            policy: &'a PolicyInfo,
            verdict: Verdict,
            #[serde(flatten)]
            rest: T,
        }
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Rest<'a> {
            Proved { technique: String },
            Undecided { wins_through: usize, reason: Reason, detail: &'a str },
        }
        let (policy, rest) = match self {
            Answer::Refuted(report) => return report.serialize(serializer),
            Answer::Proved(proof) => {
                (&proof.policy, Rest::Proved { technique: proof.technique.to_string() })
            }
            Answer::Undecided(Open { policy, wins_through, reason, detail }) => {
                (policy, Rest::Undecided { wins_through: *wins_through, reason: *reason, detail })
            }
        };
        Document { format: "every-n-1", policy, verdict: self.verdict(), rest }
            .serialize(serializer)
    }
}
