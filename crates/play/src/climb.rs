//! Looks for starts that take long, since random ones flatter a policy.
//!
//! A few climbers each change their start a little, and keep the change unless the run gets shorter.
//! What they find is a lower bound on the worst case, and nothing more.

use std::{convert::Infallible, sync::OnceLock};

use immobilizer_crew::{Crew, Step};
use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::Policy;
use rand::Rng;

use crate::{
    Ending,
    deal::{Deal, Dice, dice},
    game::Game,
};

/// Fixed, so that the result does not depend on the threads.
const CLIMBERS: usize = 4;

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

struct Climber {
    dice: Dice,
    /// How many of its first attempts set out afresh.
    fresh_attempts: u64,
    attempts: u64,
    /// The attempt in hand.
    playing: Option<(Deal, Game)>,
    best: Option<Find>,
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
    let (cards, share) = (known.0.len() - 2, tries.div_ceil(CLIMBERS as u64));
    let begin = |deal: Deal| {
        let game = Game::new(&deal, dice(seed, 0));
        Some((deal, game))
    };
    let start = |number: usize| {
        let mut dice = dice(!seed, number as u64);
        let (deal, fresh_attempts) =
            if number == 0 { (known.clone(), 0) } else { (sorted(cards, &mut dice), share / 8) };
        Climber { dice, fresh_attempts, attempts: 0, playing: begin(deal), best: None }
    };
    let stopped = OnceLock::new();
    let step = |climber: &mut Climber| {
        let Some((deal, mut game)) = climber.playing.take() else { return Step::Done };
        let Some(ending) = game.play_a_while(policy, max_moves, watch) else {
            climber.playing = Some((deal, game));
            return Step::More;
        };
        let goes_on = watch.advance(1).map_err(|stop| stopped.set(stop)).is_ok();
        let finds = climber.best.take().into_iter().chain([Find { deal, game, ending }]);
        (climber.best, climber.attempts) = (finds.max_by_key(Find::height), climber.attempts + 1);
        if let Some(best @ Find { ending: Ending::Goal, .. }) = &climber.best
            && goes_on
            && climber.attempts < share
        {
            climber.playing = begin(match climber.attempts < climber.fresh_attempts {
                true => sorted(cards, &mut climber.dice),
                false => changed(&best.deal, &mut climber.dice),
            });
        }
        Step::More
    };
    let Ok(climbers) =
        Crew::current().drive(CLIMBERS, start, |climber| Ok::<_, Infallible>(step(climber)));
    let finds = climbers.into_iter().filter_map(|climber| climber.best);
    (finds.max_by_key(Find::height), stopped.into_inner())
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
