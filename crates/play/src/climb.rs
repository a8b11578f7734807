//! Looks for starts that take long, since random ones flatter a policy.
//!
//! A few climbers each change their start a little, and keep the change unless the run gets shorter.
//! What they find is a lower bound on the worst case, and nothing more.

use std::sync::OnceLock;

use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::Policy;
use rand::Rng;
use rayon::prelude::*;

use crate::{
    Ending,
    deal::{Deal, Dice, dice},
    game::Game,
};

/// Fixed, so that the result does not depend on the threads.
const CLIMBERS: u64 = 4;

/// A start, and its run.
pub(crate) struct Find {
    pub(crate) deal: Deal,
    pub(crate) game: Game,
    pub(crate) ending: Ending,
}

impl Find {
    fn is_stuck(&self) -> bool {
        matches!(self.ending, Ending::NoMove | Ending::Cycle { .. })
    }

    fn height(&self) -> (bool, u64) {
        (self.is_stuck(), self.game.moves)
    }
}

/// The highest of about `tries` runs. One climber sets out from `known`, the rest from sorted decks.
/// A limit ends the climb with the highest so far.
pub(crate) fn climb<P: Policy + ?Sized>(
    policy: &P,
    known: &Deal,
    (tries, seed, max_moves): (u64, u64, u64),
    watch: &Watch,
) -> (Option<Find>, Option<Stop>) {
    if let Err(stop) = watch.begin("looking for bad starts", Some(tries)) {
        return (None, Some(stop));
    }
    let stopped = OnceLock::new();
    let climber = |number| {
        let mut dice = dice(!seed, number);
        let play = |deal: Deal| {
            let mut game = Game::new(&deal, self::dice(seed, 0));
            let ending = game.finish(policy, max_moves, watch);
            if let Err(stop) = watch.advance(1) {
                stopped.get_or_init(|| stop);
            }
            Find { deal, game, ending }
        };
        let mut best =
            play(if number == 0 { known.clone() } else { sorted(known.0.len() - 2, &mut dice) });
        let share = tries.div_ceil(CLIMBERS);
        for attempt in 1..share {
            if best.ending != Ending::Goal || stopped.get().is_some() {
                break;
            }
            let afresh = number > 0 && attempt < share / 8;
            let deal = if afresh {
                sorted(known.0.len() - 2, &mut dice)
            } else {
                changed(&best.deal, &mut dice)
            };
            best = std::cmp::max_by_key(best, play(deal), Find::height);
        }
        best
    };
    let finds: Vec<Find> = (0..CLIMBERS).into_par_iter().map(climber).collect();
    (finds.into_iter().max_by_key(Find::height), stopped.into_inner())
}

/// A deck in order or in reverse, or so but for short blocks turned round, cut into stacks.
fn sorted(cards: usize, dice: &mut Dice) -> Deal {
    let mut row = Deal::goal(cards).0;
    row.truncate(cards);
    row[dice.random_range(0..=1)..].chunks_mut(dice.random_range(1..=3)).for_each(<[_]>::reverse);
    if dice.random() {
        row.reverse();
    }
    for _ in 0..2 {
        let anywhere = dice.random_range(0..=row.len());
        row.insert([0, row.len(), anywhere][dice.random_range(0..3)], None);
    }
    Deal(row)
}

/// The row with one stretch turned round, rotated, or its ends swapped. Short stretches are likelier.
fn changed(deal: &Deal, dice: &mut Dice) -> Deal {
    let (mut deal, len) = (deal.clone(), deal.0.len());
    let longest = len.min(2 << dice.random_range(0..=len.ilog2()));
    let length = dice.random_range(2..=longest);
    let stretch = &mut deal.0[dice.random_range(0..=len - length)..][..length];
    match dice.random_range(0..4) {
        0 => stretch.reverse(),
        1 => stretch.rotate_left(1),
        2 => stretch.rotate_right(1),
        _ => stretch.swap(0, length - 1),
    }
    deal
}
