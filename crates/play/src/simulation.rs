//! Plays random starts. Each run has dice of its own, so threads do not change the result.

use std::{
    convert::Infallible,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    sync::{Once, OnceLock},
};

use immobilizer_crew::{Crew, Step};
use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::Policy;
use immobilizer_report::{Finding, Method, Outcome, Run, SampleCounts, VerdictListener};
use immobilizer_state::{CardsError, MAX_CARDS, check_cards};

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
    /// Plays the runs. A limit costs only those that are not finished.
    pub fn run<P: Policy + ?Sized>(
        &self,
        cards: usize,
        policy: &P,
        watch: &Watch,
        listener: VerdictListener,
    ) -> Result<Outcome, CardsError> {
        check_cards(cards, MAX_CARDS, "a simulation")?;
        let max_moves = self.max_moves.unwrap_or(default_max_moves(cards));
        let mut outcome = Outcome::new(cards, Method::Simulation);
        let told = Once::new();
        let tell = |game: &Game, ending| {
            told.call_once(|| {
                let example = game.counterexample(ending, policy).expect("the game is stuck");
                outcome.clone().settle(Finding::Refuted(example), listener);
            })
        };
        let (sample, stop) = self.sample(cards, policy, max_moves, watch, &tell);
        (outcome.stop, outcome.sought) = (stop, "the rest of its runs");
        let (seed, runs, Sample { failed, cut_off, .. }) = (self.seed, sample.runs(), &sample);
        outcome.figures.sample =
            (runs > 0).then_some(SampleCounts { seed, runs, failed: *failed, cut_off: *cut_off });
        outcome.figures.moves = sample.figures();

        let mut example =
            sample.failure.as_ref().and_then(|(_, game, end)| game.counterexample(*end, policy));
        if let (None, None, Some(moves), Some((_, run)), 1..) =
            (&example, stop, &mut outcome.figures.moves, sample.longest, self.tries)
        {
            let known = Deal::random(cards, &mut dice(seed, run.0));
            let (find, stop) = climb(policy, &known, (self.tries, seed, max_moves), watch);
            example = find.as_ref().and_then(|find| find.game.counterexample(find.ending, policy));
            outcome.stop = stop.filter(|_| example.is_none());
            moves.longest = find.filter(|_| example.is_none()).map(|find| Run {
                moves: find.game.moves,
                won: find.ending == Ending::Goal,
                start: find.deal.state(),
            });
        }
        outcome.finding = example.map(Finding::Refuted);
        Ok(outcome)
    }

    /// The random runs that finish, and the limit that ended the rest. `stuck` sees each that fails.
    fn sample<P: Policy + ?Sized>(
        &self,
        cards: usize,
        policy: &P,
        max_moves: u64,
        watch: &Watch,
        stuck: &(impl Fn(&Game, Ending) + Sync),
    ) -> (Sample, Option<Stop>) {
        if let Err(stop) = watch.begin("playing random starts", Some(self.runs)) {
            return (Sample::default(), Some(stop));
        }
        let crew = Crew::current();
        let threads = self.runs.min(crew.threads() as u64);
        let (next, at_once) =
            (AtomicU64::new(0), self.runs.div_ceil(threads.max(1)).min(GAMES_AT_ONCE as u64));
        let new_game = || {
            let run = Some(next.fetch_add(1, Relaxed)).filter(|&run| run < self.runs)?;
            let mut dice = dice(self.seed, run);
            Some((run, Game::new(&Deal::random(cards, &mut dice), dice)))
        };
        let stopped = OnceLock::new();
        let start = |_| ((0..at_once).filter_map(|_| new_game()).collect(), Sample::default());
        let Ok(parts) = crew.drive(threads as usize, start, |(games, sample)| {
            let mut replace = |run, game: Game, ending| {
                if matches!(ending, Ending::NoMove | Ending::Cycle { .. }) {
                    stuck(&game, ending);
                }
                sample.add(run, game, ending);
                new_game()
            };
            let ended = play_in_turn(games, &mut replace, policy, max_moves);
            let goes_on = watch.advance(ended).map_err(|stop| stopped.set(stop)).is_ok();
            Ok::<_, Infallible>(if goes_on && !games.is_empty() { Step::More } else { Step::Done })
        });
        let sample = parts.into_iter().fold(Sample::default(), |all, (_, part)| all.merge(part));
        let is_short = sample.runs() < self.runs;
        (sample, stopped.into_inner().filter(|_| is_short))
    }
}

/// Plays `games` in turn for a moment, and counts those that end. `replace` takes each of them, and
/// gives a new one while there are more.
fn play_in_turn<P: Policy + ?Sized>(
    games: &mut Vec<(u64, Game)>,
    replace: &mut impl FnMut(u64, Game, Ending) -> Option<(u64, Game)>,
    policy: &P,
    max_moves: u64,
) -> u64 {
    let mut ended = 0;
    for _ in 0..1 << 14 {
        let step =
            |(at, (_, game)): (usize, &mut (u64, Game))| Some((at, game.step(policy, max_moves)?));
        if let Some((at, ending)) = games.iter_mut().enumerate().find_map(step) {
            let (run, game) = games.swap_remove(at);
            games.extend(replace(run, game, ending));
            ended += 1;
            if ended == 64 || games.is_empty() {
                break;
            }
        }
    }
    ended
}
