//! Plays random starts. Each run has dice of its own, so threads do not change the result.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::Policy;
use immobilizer_report::{Method, Report, Run};
use immobilizer_state::{CardsError, MAX_CARDS, check_cards};
use rayon::prelude::*;

use crate::{
    Ending,
    climb::climb,
    deal::{Deal, dice},
    default_max_moves,
    game::Game,
    sample::Sample,
};

/// Each move waits for the one before it, so a thread takes turns among this many games.
const GAMES_AT_ONCE: usize = 5;

/// The options of a simulation. It runs on the current rayon pool.
#[derive(Clone, Copy, Debug)]
pub struct Simulation {
    /// How many random starts to play.
    pub runs: u64,
    /// Fixes the starts and the coins.
    pub seed: u64,
    /// Cuts each run off after this many moves.
    pub max_moves: Option<u64>,
    /// How many more runs to spend on looking for bad starts.
    pub tries: u64,
}

impl Simulation {
    /// Plays the runs. The report is not yet named or replayed.
    pub fn run<P: Policy + ?Sized>(
        &self,
        cards: usize,
        policy: &P,
        watch: &Watch,
    ) -> Result<Report, CardsError> {
        check_cards(cards, MAX_CARDS, "a simulation")?;
        let report = self.report(cards, policy, watch);
        Ok(report.unwrap_or_else(|stop| Report::undecided(cards, Method::Simulation, stop)))
    }

    fn report<P: Policy + ?Sized>(
        &self,
        cards: usize,
        policy: &P,
        watch: &Watch,
    ) -> Result<Report, Stop> {
        let max_moves = self.max_moves.unwrap_or(default_max_moves(cards));
        watch.begin("playing random starts", Some(self.runs))?;
        let threads = self.runs.min(rayon::current_num_threads() as u64);
        let (next, at_once) =
            (AtomicU64::new(0), self.runs.div_ceil(threads.max(1)).min(GAMES_AT_ONCE as u64));
        let new_game = || {
            let run = Some(next.fetch_add(1, Relaxed)).filter(|&run| run < self.runs)?;
            let mut dice = dice(self.seed, run);
            Some((run, Game::new(&Deal::random(cards, &mut dice), dice)))
        };
        let work = |_| {
            play_all(
                (0..at_once).filter_map(|_| new_game()).collect(),
                &new_game,
                policy,
                max_moves,
                watch,
            )
        };
        let samples = (0..threads).into_par_iter().map(work).collect::<Result<Vec<_>, _>>()?;
        let sample = samples.into_iter().fold(Sample::default(), Sample::merge);

        let mut example =
            sample.failure.as_ref().and_then(|(_, game, end)| game.counterexample(*end, policy));
        let mut moves = sample.figures();
        if let (None, Some(moves), Some((_, run)), 1..) =
            (&example, &mut moves, sample.longest, self.tries)
        {
            let known = Deal::random(cards, &mut dice(self.seed, run.0));
            if let Some(find) = climb(policy, &known, (self.tries, self.seed, max_moves), watch)? {
                example = find.game.counterexample(find.ending, policy);
                let won = find.ending == Ending::Goal;
                moves.longest = example.is_none().then(|| Run {
                    moves: find.game.moves,
                    won,
                    start: find.deal.state(),
                });
            }
        }
        let mut report = match example {
            Some(example) => Report::refuted(cards, Method::Simulation, example),
            None => Report::sampled(cards),
        };
        (report.seed, report.runs, report.moves) = (Some(self.seed), Some(self.runs), moves);
        (report.failed, report.cut_off) = (Some(sample.failed), Some(sample.cut_off));
        Ok(report)
    }
}

/// Plays `games` in turn, and a new one in place of each that ends, until there are no more.
fn play_all<P: Policy + ?Sized>(
    mut games: Vec<(u64, Game)>,
    new_game: &impl Fn() -> Option<(u64, Game)>,
    policy: &P,
    max_moves: u64,
    watch: &Watch,
) -> Result<Sample, Stop> {
    let (mut sample, mut turn, mut ended) = (Sample::default(), 0, 0);
    while !games.is_empty() {
        let step =
            |(at, (_, game)): (usize, &mut (u64, Game))| Some((at, game.step(policy, max_moves)?));
        if let Some((at, ending)) = games.iter_mut().enumerate().find_map(step) {
            let (run, game) = games.swap_remove(at);
            sample.add(run, game, ending);
            games.extend(new_game());
            ended += 1;
        }
        turn += 1u32;
        if turn == 1 << 14 || ended == 64 {
            watch.advance(ended)?;
            (turn, ended) = (0, 0);
        }
    }
    Ok(sample)
}
