//! A card, and how many of them a game may have.

use std::{fmt, num::NonZeroU16};

use serde::{Deserialize, Serialize};

/// The most cards any part of the library takes.
pub const MAX_CARDS: usize = u16::MAX as usize;

/// A card, numbered from 1. It compares with other cards and with plain numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Card(NonZeroU16);

impl Card {
    /// The card with this number; `None` for 0.
    #[inline]
    pub const fn new(number: u16) -> Option<Card> {
        match NonZeroU16::new(number) {
            Some(number) => Some(Card(number)),
            None => None,
        }
    }

    /// The card's number.
    #[inline]
    pub const fn get(self) -> u16 {
        self.0.get()
    }

    /// The cards 1 to `cards` in order, up to [`MAX_CARDS`].
    pub fn deck(cards: usize) -> impl DoubleEndedIterator<Item = Card> + Clone {
        (1..=cards.min(MAX_CARDS) as u16).filter_map(Card::new)
    }
}

impl From<Card> for usize {
    #[inline]
    fn from(card: Card) -> usize {
        card.get().into()
    }
}

impl PartialEq<u16> for Card {
    #[inline]
    fn eq(&self, number: &u16) -> bool {
        self.get() == *number
    }
}

impl PartialOrd<u16> for Card {
    #[inline]
    fn partial_cmp(&self, number: &u16) -> Option<std::cmp::Ordering> {
        self.get().partial_cmp(number)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A number of cards that is out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CardsError {
    /// Zero cards.
    #[error("the puzzle needs at least 1 card, not 0")]
    NoCards,
    /// More cards than some part of the library holds.
    #[error("{holder} holds at most {limit} cards, not {cards}")]
    TooManyCards {
        /// The number asked for.
        cards: usize,
        /// The largest number allowed.
        limit: usize,
        /// What sets the limit.
        holder: &'static str,
    },
}

/// Checks that `cards` is from 1 to the `limit` that `holder` sets.
pub fn check_cards(cards: usize, limit: usize, holder: &'static str) -> Result<(), CardsError> {
    match cards {
        0 => Err(CardsError::NoCards),
        _ if cards > limit => Err(CardsError::TooManyCards { cards, limit, holder }),
        _ => Ok(()),
    }
}
