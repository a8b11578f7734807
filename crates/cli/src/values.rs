//! Parsers for the values of options.

use std::{num::IntErrorKind, ops::RangeInclusive, time::Duration};

use immobilizer::{Choices, MAX_CARDS};

pub(crate) const MAX_MOVES_HELP: &str =
    "Cut a run off after this many moves [default: N cubed, but from a million to a billion]";

pub(crate) type CardRange = RangeInclusive<usize>;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum ChoicesArg {
    /// Whichever allowed move is taken
    Every,
    /// With probability 1, when each allowed move is equally likely
    Random,
}

impl From<ChoicesArg> for Choices {
    fn from(choices: ChoicesArg) -> Choices {
        match choices {
            ChoicesArg::Every => Choices::Every,
            ChoicesArg::Random => Choices::Random,
        }
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Class {
    /// A move for each view of one number of cards
    Table,
    /// Sees only which stacks are empty and the order of the visible cards
    Comparison,
}

pub(crate) fn cards(text: &str) -> Result<usize, String> {
    match text.trim().parse::<usize>() {
        Ok(0) => Err("the puzzle needs at least 1 card".into()),
        Ok(cards) => Ok(cards),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
            Err(format!("too many cards: no command takes more than {MAX_CARDS}"))
        }
        Err(_) => Err("write a number of cards such as 9, or where allowed a range, 1..9".into()),
    }
}

pub(crate) fn card_range(text: &str) -> Result<CardRange, String> {
    let (low, high) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    match (cards(low)?, cards(high)?) {
        (low, high) if low > high => Err(format!("the range runs backwards; write {high}..{low}")),
        (low, high) => Ok(low..=high),
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("write a number of seconds, such as 30 or 0.5")
}

pub(crate) fn bytes(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    bytes.map_err(|_| "write a size such as 500M or 4G")
}
