//! What the player sees.

use std::fmt;

use crate::{Card, Count, Stack, State};

/// Each stack's top card, or `None` where it is empty, and how many cards the game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct View {
    /// The top of the left stack.
    pub left: Option<Card>,
    /// The top of the middle stack.
    pub middle: Option<Card>,
    /// The top of the right stack.
    pub right: Option<Card>,
    /// The number of cards in the game, N.
    pub cards: usize,
}

impl View {
    /// The view with these card numbers on top, left first; 0 is an empty stack.
    #[inline]
    pub const fn from_numbers([left, middle, right]: [u16; 3], cards: usize) -> View {
        View { left: Card::new(left), middle: Card::new(middle), right: Card::new(right), cards }
    }

    /// The card numbers on top, left first; 0 is an empty stack.
    #[inline]
    pub fn numbers(self) -> [u16; 3] {
        let number = |top: Option<Card>| top.map_or(0, Card::get);
        [number(self.left), number(self.middle), number(self.right)]
    }

    /// Its place in a table of (N+1)^3 entries: the [numbers](Self::numbers) as digits, left first.
    #[inline]
    pub fn slot(self) -> usize {
        self.numbers().iter().fold(0, |slot, &top| slot * (self.cards + 1) + usize::from(top))
    }

    /// The top card of `stack`.
    #[inline]
    pub const fn top(self, stack: Stack) -> Option<Card> {
        match stack {
            Stack::Left => self.left,
            Stack::Middle => self.middle,
            Stack::Right => self.right,
        }
    }

    /// Every view of a state other than the goal, in order.
    ///
    /// With one or two cards that leaves out `1 - -`, which only the goal shows.
    pub fn all(cards: usize) -> impl DoubleEndedIterator<Item = View> + Clone {
        let base = cards + 1;
        (1..base.pow(3))
            .map(move |at| [at / base / base, at / base % base, at % base].map(|top| top as u16))
            .filter(|&[a, b, c]| (a == 0 || (a != b && a != c)) && (b == 0 || b != c))
            .filter(move |&tops| cards > 2 || tops != [1, 0, 0])
            .map(move |tops| View::from_numbers(tops, cards))
    }

    /// How many states other than the goal show this view.
    pub fn states(self) -> Count {
        // Each hidden card in turn goes directly under one of the cards already placed.
        let shown = self.numbers().iter().filter(|&&top| top != 0).count();
        let all = Count::product(shown as u64..self.cards as u64);
        all.saturating_sub(&u64::from(self.numbers() == [1, 0, 0]).into())
    }

    /// The least state other than the goal that shows this view, if any does.
    pub fn least_state(self) -> Option<State> {
        let tops = Stack::ALL.map(|stack| self.top(stack));
        let mut stacks = tops.map(Vec::from_iter);
        let last = stacks.iter().rposition(|stack| !stack.is_empty())?;
        stacks[last].extend(Card::deck(self.cards).filter(|&card| !tops.contains(&Some(card))));
        if self.numbers() == [1, 0, 0] {
            if self.cards <= 2 {
                return None;
            }
            stacks[0].swap(self.cards - 2, self.cards - 1);
        }
        State::new(stacks).ok()
    }
}

/// As in a rule file: `3 - 1`.
impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let top = |stack| self.top(stack).map_or("-".into(), |card| card.to_string());
        f.pad(&Stack::ALL.map(top).join(" "))
    }
}
