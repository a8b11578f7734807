//! A certificate, field for field as its JSON has it. `docs/certificates.md` describes the format.

use serde::{Deserialize, Serialize};

/// Evidence that a policy wins for every number of cards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    format: Format,
    /// How far the hidden cards are counted: under the lowest top, between two tops, over the highest.
    pub gaps: [u8; 3],
    /// What strikes out every kind of move.
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Format {
    #[serde(rename = "certificate-1")]
    First,
}

/// One step of a certificate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Step {
    /// Goes on with a finer graph.
    Refine {
        /// The end of the deck at which the marked cards lie.
        end: End,
        /// What the finer tags add.
        tags: Tags,
    },
    /// Strikes the edges that lower a ranking function which no edge raises. It applies to each
    /// component with a listed node, and whatever is not listed counts as 0.
    Measure {
        /// The weight of each cell: a stack, the tag under a card, and the card's tag.
        weights: Vec<([u64; 3], i32)>,
        /// The potential of each node: three tags and three ranks.
        potentials: Vec<([u64; 6], i32)>,
    },
    /// Singles out each card in turn, and strikes the edges that show a card in a place where the
    /// card singled out can never be.
    EachCard {
        /// What the finer tags add. The marks start at the card singled out.
        tags: Tags,
        /// The order in which the cards are taken.
        induction: Induction,
        /// The induction hypothesis: no card taken earlier is in these places. Each is the
        /// [key](crate::Edge::key) of an edge, and a bit for each of its four cards.
        assume: Vec<([u64; 10], u8)>,
        /// The steps on the finer graph.
        steps: Vec<Step>,
    },
}

/// An end of the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    /// That of card 1.
    Least,
    /// That of card N.
    Greatest,
}

/// The direction of an induction over the cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Induction {
    /// From card 1 up.
    Rising,
    /// From card N down.
    Falling,
}

/// A colouring of the cards, and a finite automaton that reads each stack from the bottom up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tags {
    /// How many consecutive cards are marked. They have the colours from 1, lower cards have colour 0,
    /// and higher cards the last colour. With no marks, that is a cut.
    pub marks: u8,
    /// A row for each state. State 0 is an empty stack, and state 1 + c a floor of colour c. A card of
    /// colour c that comes from stack s reads column 6c + s, or 3 further on if it is the larger card.
    pub automaton: Vec<Vec<u16>>,
}

/// Text that is not a certificate this release can read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// It is longer than [`Certificate::MAX_BYTES`].
    #[error("too large: a certificate has at most {} MiB", Certificate::MAX_BYTES >> 20)]
    TooLarge,
    /// It does not have the format.
    #[error("not a readable certificate: {0}")]
    Unreadable(#[from] serde_json::Error),
}

impl Certificate {
    /// The largest certificate, in bytes: 32 MiB.
    pub const MAX_BYTES: usize = 32 << 20;

    /// A certificate in the format that this release writes. Nothing is checked.
    pub fn new(gaps: [u8; 3], steps: Vec<Step>) -> Certificate {
        Certificate { format: Format::First, gaps, steps }
    }

    /// Reads a certificate. Nothing is checked but its format.
    pub fn from_json(json: &str) -> Result<Certificate, CertificateError> {
        if json.len() > Certificate::MAX_BYTES {
            return Err(CertificateError::TooLarge);
        }
        Ok(serde_json::from_str(json)?)
    }

    /// The certificate as one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a certificate holds only lists and numbers")
    }
}
