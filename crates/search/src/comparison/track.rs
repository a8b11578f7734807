//! Plays single games quickly, and climbs towards a start that takes long.
//!
//! A run is a lower bound on the worst case and never more. A climb changes its start a little and
//! keeps each change that does not shorten the run.

use immobilizer_state::{Move, View};
use rand::{Rng, seq::SliceRandom};

use super::clue::{KINDS, kind};

/// The most cards a track holds: three of them then index a table by five bits each.
pub(super) const MAX_CARDS: usize = 31;

/// The source of every random choice. Each is seeded, so results repeat.
pub(super) type Dice = rand_xoshiro::Xoshiro256PlusPlus;

/// A policy's move for each [`kind`] of view.
pub(super) type Sheet = [Move; KINDS];

/// A start: the three stacks, each bottom first, with a 0 between them.
pub(super) type Row = Vec<u8>;

/// The games of one number of cards.
pub(super) struct Track {
    cards: u8,
    kinds: Box<[u8; 1 << 15]>,
}

impl Track {
    /// The track of 1 to [`MAX_CARDS`] cards.
    pub(super) fn new(cards: usize) -> Track {
        let mut kinds = Box::new([0; 1 << 15]);
        for view in View::all(cards) {
            kinds[slot(view.numbers().map(usize::from))] = kind(view) as u8;
        }
        Track { cards: cards as u8, kinds }
    }

    /// The tries after which a climb seldom gains any more.
    pub(super) fn thorough(&self) -> usize {
        6 * usize::from(self.cards).pow(2)
    }

    /// A start drawn uniformly.
    pub(super) fn deal(&self, dice: &mut Dice) -> Row {
        let mut row: Row = (1..=self.cards).chain([0, 0]).collect();
        row.shuffle(dice);
        row
    }

    /// The moves from `start` to the goal, or `cap` if that many or more.
    pub(super) fn run(&self, sheet: &Sheet, start: &[u8], cap: u64) -> u64 {
        let (mut tops, mut under) = ([0; 3], [0; MAX_CARDS + 1]);
        for (top, stack) in tops.iter_mut().zip(start.split(|&card| card == 0)) {
            for &card in stack {
                under[usize::from(card)] = std::mem::replace(top, card.into());
            }
        }
        for moves in 0..cap {
            let slot = slot(tops);
            if slot == 1 << 10 && (1..self.cards.into()).all(|card| under[card] == card + 1) {
                return moves;
            }
            let step = sheet[usize::from(self.kinds[slot])];
            let card = tops[step.from as usize];
            tops[step.from as usize] = under[card];
            under[card] = std::mem::replace(&mut tops[step.to as usize], card);
        }
        cap
    }

    /// The longest run, and its start, that `tries` changes to `start` lead to. It ends at `cap`.
    pub(super) fn climb(
        &self,
        sheet: &Sheet,
        mut start: Row,
        tries: usize,
        cap: u64,
        dice: &mut Dice,
    ) -> (u64, Row) {
        let (mut longest, mut changed) = (self.run(sheet, &start, cap), start.clone());
        for _ in 0..tries {
            if longest == cap {
                break;
            }
            changed.copy_from_slice(&start);
            self.change(&mut changed, dice);
            let moves = self.run(sheet, &changed, cap);
            if moves >= longest {
                longest = moves;
                std::mem::swap(&mut start, &mut changed);
            }
        }
        (longest, start)
    }

    /// Rearranges a stretch of `row`, or gives one card another rank.
    fn change(&self, row: &mut [u8], dice: &mut Dice) {
        let [one, other] = [(); 2].map(|()| dice.random_range(0..row.len()));
        let stretch = &mut row[one.min(other)..=one.max(other)];
        match dice.random_range(0..6) {
            0 => stretch.rotate_left(1),
            1 => stretch.rotate_right(1),
            2 => stretch.reverse(),
            3 => row.swap(one, other),
            _ => {
                let [old, new] = [(); 2].map(|()| dice.random_range(1..=self.cards));
                for card in row {
                    let closed = *card - u8::from(*card > old);
                    *card = if *card == old { new } else { closed + u8::from(closed >= new) };
                }
            }
        }
    }
}

#[inline(always)]
fn slot([left, middle, right]: [usize; 3]) -> usize {
    left << 10 | middle << 5 | right
}
