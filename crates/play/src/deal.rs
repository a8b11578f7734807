//! A state as one row: the cards, top first, with a gap between one stack and the next.
//!
//! Each state is exactly two orders of the row, as its two gaps are alike. So shuffling the row
//! draws uniformly from all placements.

use immobilizer_state::{Card, Stack, State};
use rand::{SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) type Dice = Xoshiro256PlusPlus;

/// The dice of one of the many runs under a seed.
pub(crate) fn dice(seed: u64, run: u64) -> Dice {
    Dice::seed_from_u64(rand::RngCore::next_u64(&mut Dice::seed_from_u64(seed)).wrapping_add(run))
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Deal(pub(crate) Vec<Option<Card>>);

impl Deal {
    pub(crate) fn goal(cards: usize) -> Deal {
        // Growing the row would take a lock in the allocator, for which the threads then queue.
        let mut row = Vec::with_capacity(cards + 2);
        row.extend(Card::deck(cards).map(Some).chain([None; 2]));
        Deal(row)
    }

    pub(crate) fn random(cards: usize, dice: &mut Dice) -> Deal {
        let mut deal = Deal::goal(cards);
        deal.0.shuffle(dice);
        deal
    }

    pub(crate) fn of(state: &State) -> Deal {
        let stacks = Stack::ALL.map(|stack| state.stack(stack).map(Some).collect::<Vec<_>>());
        Deal(stacks.join(&None))
    }

    pub(crate) fn stacks(&self) -> impl Iterator<Item = impl DoubleEndedIterator<Item = Card>> {
        self.0.split(Option::is_none).map(|stack| stack.iter().flatten().copied())
    }

    pub(crate) fn state(&self) -> State {
        let mut stacks = self.stacks();
        let stacks = Stack::ALL.map(|_| stacks.next().into_iter().flatten().collect());
        State::new(stacks).expect("a row holds each card once")
    }
}
