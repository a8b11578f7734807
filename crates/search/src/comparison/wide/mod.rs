//! Looks beyond the comparison class, at more cards than can be walked.
//!
//! A **wide** policy is a comparison policy with a few exceptions, which may ask whether a visible
//! card is card 1 or card N, and whether two are consecutive. There are too many to list, so walkers
//! set out from the comparison policies that look best, and after each round the worse half stops.
//! All of that is guesswork from single runs. Only the proof at the end, for fewer cards, is not.

mod policy;
mod walker;

use std::ops::RangeInclusive;

use immobilizer_crew::ensure_pool;
use immobilizer_limits::{Limits, Stop, Watch};
use immobilizer_report::{self as report, Wanted};
use immobilizer_state::check_cards;
use rand::SeedableRng;
use rayon::prelude::*;

use self::walker::{Rated, Walker};
use super::{
    Comparison, MAX_SEARCHED_CARDS,
    candidates::{candidates, half_space},
    check_range,
    deck::{Deck, LONG_WALK},
    track::{self, Dice, Track},
};
use crate::{
    Outcome, SearchError,
    writing::{Scope, Winner, body, seal},
};

/// How many walkers set out, and how many rounds there are.
const WALKERS: usize = 16;
const ROUNDS: u32 = 4;
/// The most cards of the small decks, on which a walker looks for faults.
const SMALL_CARDS: usize = 7;

/// What [`widen`] is asked.
#[derive(Clone, Debug)]
pub struct Widening {
    /// The policy is proved for each of these numbers of cards.
    pub cards: RangeInclusive<usize>,
    /// The number of cards at which its longest run is to be short: from the last of those to 31.
    pub aim: usize,
    /// How many changes to try in all.
    pub changes: u64,
    /// Fixes every random choice. The result does not depend on the threads.
    pub seed: u64,
}

/// Finds a wide policy with a low worst case. It never shows that none is lower.
pub fn widen(request: &Widening, limits: &Limits) -> Result<Outcome, SearchError> {
    ensure_pool();
    let watch = &limits.start();
    check_range(&request.cards, MAX_SEARCHED_CARDS, "the proof of a find walks every state")?;
    check_cards(request.aim, track::MAX_CARDS, "a search for wide policies")?;
    let (aim, last) = (request.aim, *request.cards.end());
    if aim < last {
        let reason = format!("an aim of {aim} cards says nothing of {last}; aim at {last} or more");
        return Err(SearchError::Refused(reason));
    }
    let track = Track::new(aim);
    let small: Vec<_> = (1..=SMALL_CARDS.min(aim)).map(Track::new).collect();
    let bases = match bases(&track, request, watch) {
        Ok(bases) => bases,
        Err(stop) => return Ok(Outcome::Stopped(stop)),
    };
    let walker = |(base, number)| Walker::new(base, &track, &small, request.seed ^ number << 32);
    let mut walkers: Vec<_> = bases.into_iter().zip(0u64..).map(walker).collect();
    let stop = race(&mut walkers, request.changes, watch).err();

    let mut records: Vec<_> = walkers.into_iter().flat_map(|walker| walker.records).collect();
    records.sort_by_key(Rated::cost);
    let (Rated { longest, policy }, proof) =
        match first_winner(records, request.cards.clone(), watch) {
            Ok(record) => record,
            Err(stop) => return Ok(Outcome::Stopped(stop)),
        };
    let exceptions: String = policy.exceptions.iter().map(|rule| format!("{rule}\n")).collect();
    let text = exceptions + &body(&policy.base, request.cards.clone(), Scope::AnyCards);
    let text = aligned(&text);
    let note = format!(
        "The longest run found with {aim} cards has {longest} moves; the worst case may be longer."
    );
    let winner = Winner { policy: &policy, cards: request.cards.clone(), proof: Some(proof) };
    Ok(Outcome::Found(Box::new(seal(winner, &text, &[note], false, stop)?)))
}

/// The comparison policies whose longest runs found are the shortest, each after that figure.
fn bases(track: &Track, request: &Widening, watch: &Watch) -> Result<Vec<(u64, Comparison)>, Stop> {
    let cap = 2 * (request.aim as u64 + 2).pow(2);
    let listed = candidates(half_space(), 1..=4, watch)?;
    let mut rated: Vec<_> = listed.into_iter().map(|policy| (0, policy)).collect();
    let full = track.thorough();
    let stages = [(2, full / 128, 32 * WALKERS), (2, full / 4, 4 * WALKERS), (8, full, WALKERS)];
    for (climbs, tries, kept) in stages {
        watch.begin("rating comparison policies", Some(rated.len() as u64))?;
        rated.par_iter_mut().try_for_each(|(longest, policy)| {
            let (sheet, dice) = (policy.sheet(), &mut Dice::seed_from_u64(request.seed));
            let runs =
                (0..climbs).map(|_| track.climb(&sheet, track.deal(dice), tries, cap, dice).0);
            *longest = runs.fold(*longest, u64::max);
            watch.advance(1)
        })?;
        rated.sort_unstable();
        rated.truncate(kept);
    }
    Ok(rated)
}

/// Gives each round an equal share of the `changes`, among half as many walkers as the last.
fn race(walkers: &mut [Walker], changes: u64, watch: &Watch) -> Result<(), Stop> {
    watch.begin("trying exceptions", Some(changes))?;
    for round in 0..ROUNDS {
        walkers.sort_by_key(|walker| walker.best().cost());
        let left = WALKERS >> round;
        let share = changes / u64::from(ROUNDS) / left as u64;
        let running = walkers.par_iter_mut().take(left).with_max_len(1);
        running.try_for_each(|walker| walker.walk(share, watch))?;
    }
    Ok(())
}

/// The first of `records` that wins for all `cards`, and its proof for the most.
///
/// No limit applies to the short walks, so that a search that was stopped still hands over its best.
fn first_winner(
    records: Vec<Rated>,
    cards: RangeInclusive<usize>,
    watch: &Watch,
) -> Result<(Rated, report::Outcome), Stop> {
    let (decks, unlimited): (Vec<_>, _) = (cards.map(Deck::new).collect(), Watch::default());
    let watch = |deck: &Deck| if deck.index.cards() <= LONG_WALK { &unlimited } else { watch };
    let (largest, smaller) = decks.split_last().expect("the range is checked");
    'records: for record in records {
        for deck in smaller {
            if !deck.proves(&record.policy, watch(deck))? {
                continue 'records;
            }
        }
        let proof = largest.walk(Wanted::default(), &record.policy, watch(largest))?;
        if proof.is_proved() {
            return Ok((record, proof));
        }
    }
    Err(Stop::Work)
}

/// `rules` with their colons in one column.
fn aligned(rules: &str) -> String {
    let rules = rules.lines().filter_map(|rule| rule.split_once(" : "));
    let width = rules.clone().map(|(head, _)| head.len()).max().unwrap_or(0);
    rules.map(|(head, step)| format!("{head:width$} : {step}\n")).collect()
}
