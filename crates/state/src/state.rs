//! One placement of all the cards, for any number of cards.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::{Card, CardsError, MAX_CARDS, Move, NumeralError, Stack, View, check_cards};

/// One placement of the cards 1 to N, each exactly once.
///
/// States are ordered by left, then middle, then right, each compared as a top-first list.
/// They are written, and parsed, top card first: `3 2 | - | 1`.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "TopFirst", into = "TopFirst")]
pub struct State {
    /// Bottom card first, so that a move takes constant time.
    pub(crate) stacks: [Vec<Card>; 3],
}

/// Why some cards are not a state.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StateError {
    /// No cards, or too many.
    #[error(transparent)]
    Cards(#[from] CardsError),
    /// A card lies in two places.
    #[error("card {0} appears twice")]
    Repeated(String),
    /// A card lies nowhere.
    #[error("card {0} is missing")]
    Missing(String),
    /// The text does not have three stacks.
    #[error("a state has three stacks with `|` between them, not {0}; write it as `3 2 | - | 1`")]
    Stacks(usize),
    /// A word that names no card.
    #[error("`{0}` is not a card; write numbers or A K Q, and `-` alone for an empty stack")]
    NotACard(String),
    /// Card names beside numbers, where `A` could be low or high.
    #[error("a state names its cards by numbers or by A K Q, not both; write 1 2 3 for A K Q")]
    MixedNames,
    /// A superscript, a fraction or the like.
    #[error("{0}; {fix}", fix = NumeralError::FIX)]
    Numeral(#[from] NumeralError),
    /// A 0, which could be the lowest card or an empty stack.
    #[error("0 could be a card or an empty stack; number cards from 1, and write `-` for no card")]
    Zero,
    /// A number whose digits could be cards of their own, as in `321 | - | -`.
    #[error(
        "`{0}` could be one card or several run together; \
         number the cards from 1, with spaces between them: `3 2 1 | - | -`"
    )]
    RunTogether(String),
}

impl State {
    /// The state with these stacks, each top card first.
    pub fn new(mut stacks: [Vec<Card>; 3]) -> Result<State, StateError> {
        let cards = stacks.iter().map(Vec::len).sum();
        check_cards(cards, MAX_CARDS, "a state")?;
        let mut seen = vec![false; cards];
        for &card in stacks.iter().flatten() {
            let slot = seen.get_mut(usize::from(card) - 1);
            if slot.is_some_and(|seen| std::mem::replace(seen, true)) {
                return Err(StateError::Repeated(card.to_string()));
            }
        }
        if let Some(gap) = seen.iter().position(|seen| !seen) {
            return Err(StateError::Missing((gap + 1).to_string()));
        }
        stacks.iter_mut().for_each(|stack| stack.reverse());
        Ok(State { stacks })
    }

    /// All the cards on the left, in order, 1 on top.
    pub fn goal(cards: usize) -> Result<State, CardsError> {
        check_cards(cards, MAX_CARDS, "a state")?;
        Ok(State { stacks: [Card::deck(cards).rev().collect(), vec![], vec![]] })
    }

    /// The number of cards, N.
    #[inline]
    pub fn cards(&self) -> usize {
        self.stacks.iter().map(Vec::len).sum()
    }

    /// The cards of one stack, top first.
    pub fn stack(
        &self,
        stack: Stack,
    ) -> impl ExactSizeIterator<Item = Card> + DoubleEndedIterator + Clone + '_ {
        self.stacks[stack as usize].iter().rev().copied()
    }

    /// What the player sees.
    #[inline]
    pub fn view(&self) -> View {
        let [left, middle, right] = self.stacks.each_ref().map(|stack| stack.last().copied());
        View { left, middle, right, cards: self.cards() }
    }

    /// Whether this is the goal.
    #[inline]
    pub fn is_goal(&self) -> bool {
        let [left, middle, right] = &self.stacks;
        middle.is_empty() && right.is_empty() && left.is_sorted_by(|under, over| under > over)
    }

    /// Makes a move and returns the card moved. An illegal move changes nothing and gives `None`.
    #[inline]
    pub fn apply(&mut self, step: Move) -> Option<Card> {
        if step.from == step.to {
            return None;
        }
        let card = self.stacks[step.from as usize].pop()?;
        self.stacks[step.to as usize].push(card);
        Some(card)
    }

    /// The state after a move, if the move is legal.
    pub fn after(&self, step: Move) -> Option<State> {
        let mut next = self.clone();
        next.apply(step).map(|_| next)
    }
}

impl Ord for State {
    fn cmp(&self, other: &State) -> Ordering {
        let by = |stack| self.stack(stack).cmp(other.stack(stack));
        by(Stack::Left).then_with(|| by(Stack::Middle)).then_with(|| by(Stack::Right))
    }
}

impl PartialOrd for State {
    fn partial_cmp(&self, other: &State) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A state as JSON has it.
#[derive(Serialize, Deserialize)]
#[serde(rename = "State")]
struct TopFirst {
    left: Vec<Card>,
    middle: Vec<Card>,
    right: Vec<Card>,
}

impl From<State> for TopFirst {
    fn from(state: State) -> TopFirst {
        let [left, middle, right] = Stack::ALL.map(|stack| state.stack(stack).collect());
        TopFirst { left, middle, right }
    }
}

impl TryFrom<TopFirst> for State {
    type Error = StateError;
    fn try_from(TopFirst { left, middle, right }: TopFirst) -> Result<State, StateError> {
        State::new([left, middle, right])
    }
}
