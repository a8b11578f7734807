//! The checker's graphs against real play: no real move is missing, and none on a real cycle is struck.
//!
//! A real move's tags are worked out here from the definitions, on plain states.

use std::collections::BTreeSet;

use immobilizer::{Move, Policy, Rules, Stack, State, View};
use immobilizer_certificate::{Certificate, End, Graph, Label, Rejection, Step, Tags, check};
use immobilizer_limits::{Meter, Watch};
use immobilizer_policy::{Gap, Region};
use immobilizer_prover::{Prover, Technique};
use immobilizer_testkit::{Oracle, named};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Dice;

const GUARDS: [&str; 12] = [
    "a == 1",
    "b == 2",
    "c == n",
    "a == n - 1",
    "c == a - 1",
    "a - b > 2",
    "n > 5",
    "a + b < c + 2",
    "(a + c) % 2 == 0",
    "b % a == 1 or c < 3",
    "not (n - b) % 3 < 2",
    "0 - a % 4 + b < n - 2",
];

/// A near miss of a winner: one or two rules with odd guards, ahead of its own.
fn varied_rules(dice: &mut Dice) -> Rules {
    let rule = |dice: &mut Dice| {
        let moves: BTreeSet<_> = (0..dice.random_range(1..=2))
            .map(|_| Move::ALL.choose(dice).unwrap().to_string())
            .collect();
        let shape = ["a < b", "b < c < a", "c < b", "a < c < b"].choose(dice).unwrap();
        format!(
            "a b c if {shape} and ({}) : {}\n",
            GUARDS.choose(dice).unwrap(),
            Vec::from_iter(moves).join(" | ")
        )
    };
    let rules: String = (0..dice.random_range(1..=2)).map(|_| rule(dice)).collect();
    let winner =
        ["fzy", "chiba", "infeld", "best-mean", "auslander", "fails-at-4"].choose(dice).unwrap();
    (rules + named(winner).source()).parse().unwrap()
}

#[test]
fn a_region_allows_every_move_of_each_of_its_views() {
    let (mut dice, mut settled) = (Dice::seed_from_u64(0), 0);
    for _ in 0..200 {
        let (rules, cards, cap) =
            (varied_rules(&mut dice), dice.random_range(3..=9), dice.random_range(0..5));
        for view in View::all(cards) {
            let tops = view.numbers().map(|top| top as u8);
            let ends =
                Vec::from_iter(BTreeSet::from_iter(tops.into_iter().chain([0, cards as u8 + 1])));
            let gap = |pair: &[u8]| {
                if pair[1] - pair[0] - 1 < cap {
                    Gap::Exactly(pair[1] - pair[0] - 1)
                } else {
                    Gap::AtLeast(cap)
                }
            };
            let ranks = tops.map(|top| ends.binary_search(&top).unwrap() as u8);
            let possible =
                rules.possible(&Region { ranks, gaps: ends.windows(2).map(gap).collect() });
            let real = (rules.rule(view).unwrap(), rules.decide(view).playable(view));
            assert!(
                possible.rules.contains(&real) && !possible.no_move,
                "{view}\n{}",
                rules.source()
            );
            settled += usize::from(possible.rules.len() == 1);
        }
    }
    assert!(settled > 50_000, "most regions are to have one rule: {settled}");
}

/// A refinement, with the first card that is not low.
type Layer<'a> = (&'a Tags, i32);

/// The key of each move of a cycle, under `layers`.
fn keys(cycle: &[(State, Move)], layers: &[Layer]) -> Vec<[u64; 10]> {
    // The stack from which each card that moves came, when the cycle begins.
    let mut origins = vec![None; cycle[0].0.cards() + 1];
    let moved = |(state, step): &(State, Move)| usize::from(state.stack(step.from).next().unwrap());
    cycle.iter().for_each(|turn| origins[moved(turn)] = Some(turn.1.from as usize));
    let key = |turn @ (state, step): &(State, Move)| {
        let stacks =
            Stack::ALL.map(|stack| state.stack(stack).map(usize::from).collect::<Vec<_>>());
        let four = [&stacks[0][..], &stacks[1], &stacks[2], &stacks[step.from as usize][1..]];
        let [a, b, c, d] = four.map(|cards| tag(cards, &origins, layers));
        let tops = four.map(|cards| cards.first().copied().unwrap_or(0));
        let [p, q, r, s] =
            tops.map(|top| tops.iter().filter(|&other| (1..=top).contains(other)).count() as u64);
        origins[moved(turn)] = Some(step.from as usize);
        [a, b, c, d, p, q, r, s, step.from as u64, step.to as u64]
    };
    cycle.iter().map(key).collect()
}

/// The tag of the top of `cards`. A card with no origin never moves.
fn tag(cards: &[usize], origins: &[Option<usize>], layers: &[Layer]) -> u64 {
    let Some(&top) = cards.first() else { return 0 };
    let floor = cards.iter().position(|&card| origins[card].is_none());
    let base = match floor {
        Some(0) => 1,
        Some(_) => 2,
        None => 4 - u64::from(cards.is_sorted()),
    };
    layers.iter().fold(base, |tag, &(tags, first)| {
        let colour =
            |card: usize| (card as i32 - first + 1).clamp(0, i32::from(tags.marks) + 1) as u8;
        let mut state = floor.map_or(0, |at| 1 + u16::from(colour(cards[at])));
        for at in (0..floor.unwrap_or(cards.len())).rev() {
            let larger = cards.get(at + 1).is_none_or(|&under| cards[at] > under);
            let column = 6 * usize::from(colour(cards[at]))
                + 3 * usize::from(larger)
                + origins[cards[at]].unwrap();
            state = tags.automaton[usize::from(state)][column];
        }
        let marked = cards
            .iter()
            .map(|&card| colour(card))
            .filter(|colour| (1..=tags.marks).contains(colour));
        tags.append(
            tag,
            Label {
                colour: colour(top),
                marks: marked.map(|colour| 1 << (colour - 1)).sum(),
                state,
            },
        )
    })
}

/// Some cycles of `rules` that miss the goal, found by taking allowed moves at random.
fn cycles(cards: usize, rules: &Rules, dice: &mut Dice) -> Vec<Vec<(State, Move)>> {
    let oracle = Oracle::new(cards, rules);
    let walk = |_| {
        let mut path = vec![dice.random_range(oracle.all())];
        loop {
            let next = *oracle.next[*path.last()?].choose(dice)?;
            let first = path.iter().position(|&at| at == next);
            path.push(next);
            if let Some(first) = first {
                let turn = |pair: &[usize]| {
                    let [state, next] = [0, 1].map(|at| &oracle.states[pair[at]]);
                    let step = Move::ALL
                        .into_iter()
                        .find(|&step| state.after(step).as_ref() == Some(next));
                    (state.clone(), step.unwrap())
                };
                return Some(path[first..].windows(2).map(turn).collect());
            }
        }
    };
    (0..300).filter_map(walk).take(20).collect()
}

fn random_tags(marks: u8, dice: &mut Dice) -> Tags {
    let states = u16::from(marks) + 3;
    let row = |_| (0..6 * (marks + 2)).map(|_| u16::from(dice.random_bool(0.2))).collect();
    Tags { marks, automaton: (0..states).map(row).collect() }
}

fn assert_live(graph: &Graph, live: &[u32], keys: impl IntoIterator<Item = [u64; 10]>) -> usize {
    let live = BTreeSet::from_iter(live.iter().map(|&edge| graph.edges[edge as usize].key()));
    keys.into_iter().inspect(|key| assert!(live.contains(key), "{key:?} is lost")).count()
}

#[test]
fn every_move_of_a_real_cycle_is_an_edge_of_every_graph() {
    let (mut dice, watch, mut moves) = (Dice::seed_from_u64(1), Watch::default(), 0);
    for round in 0..72 {
        let (rules, cards) = (
            if round % 6 == 0 { named("random") } else { varied_rules(&mut dice) },
            [2, 3, 4, 5, 5, 6, 3, 4, 7][round % 9],
        );
        let cycles = cycles(if round > 9 { cards.min(6) } else { cards }, &rules, &mut dice);
        let Some(cards) = cycles.first().map(|cycle| cycle[0].0.cards() as i32) else { continue };
        let meter = Meter::new(&watch, u64::MAX);
        let graph = Graph::of(&rules, [0; 3].map(|_| dice.random_range(0..=2)), &meter).unwrap();
        let live = graph.prune(graph.all().collect()).unwrap().concat();
        assert_live(&graph, &live, cycles.iter().flat_map(|cycle| keys(cycle, &[])));
        for end in [Some(End::Least), Some(End::Greatest), None] {
            let tags =
                random_tags(dice.random_range(0..=if live.len() < 700 { 2 } else { 1 }), &mut dice);
            let firsts = match end {
                Some(End::Least) => 1..=1,
                Some(End::Greatest) => {
                    cards + 1 - i32::from(tags.marks)..=cards + 1 - i32::from(tags.marks)
                }
                None => 1..=cards,
            };
            let fine = graph.refine(&live, &tags, end).unwrap();
            let live = fine.prune(fine.all().collect()).unwrap().concat();
            let layered = firsts.flat_map(|first| cycles.iter().map(move |cycle| (cycle, first)));
            moves += assert_live(
                &fine,
                &live,
                layered.flat_map(|(cycle, first)| keys(cycle, &[(&tags, first)])),
            );
        }
    }
    assert!(moves > 10_000, "{moves}");
}

/// Ends `steps` with an induction that assumes no card to be on the moves with these `keys`. The checker
/// objects exactly if one of them is still live, since singling out a card strikes no real move either.
fn survives(rules: &Rules, certificate: &Certificate, key: [u64; 10]) -> bool {
    let mut certificate = certificate.clone();
    let tags = Tags { marks: 0, automaton: vec![vec![0; 12]; 3] };
    let induction = immobilizer_certificate::Induction::Falling;
    certificate.steps.push(Step::EachCard {
        tags,
        induction,
        assume: vec![(key, 15)],
        steps: vec![],
    });
    check(&certificate, rules, &Watch::default()) == Err(Rejection::Unshown(key))
}

#[test]
fn no_step_of_the_prover_strikes_a_move_of_a_real_cycle() {
    let (mut dice, watch, mut kinds) = (Dice::seed_from_u64(2), Watch::default(), BTreeSet::new());
    let mut tried = 0;
    for round in 0..40 {
        let (rules, cards) = (varied_rules(&mut dice), 4 + round % 3);
        let cycles = cycles(cards, &rules, &mut dice);
        let Some(cycle) = cycles.iter().max_by_key(|cycle| cycle.len()) else { continue };
        let meter = Meter::new(&watch, 40_000_000);
        let Ok(mut prover) = Prover::new(&rules, &meter) else { continue };
        assert_ne!(prover.climb(Technique::Origins), Ok(true), "{}", rules.source());
        let certificate = prover.certificate();
        let layers = certificate.steps.iter().filter_map(|step| match step {
            Step::Refine { end: End::Least, tags } => Some((tags, 1)),
            Step::Refine { end: End::Greatest, tags } => {
                Some((tags, cards as i32 + 1 - i32::from(tags.marks)))
            }
            _ => None,
        });
        let keys = keys(cycle, &layers.collect::<Vec<_>>());
        assert!(
            keys.choose_multiple(&mut dice, 3).all(|&key| survives(&rules, &certificate, key)),
            "{}",
            rules.source()
        );
        assert!(!survives(&rules, &certificate, [0; 10]));
        kinds.extend(certificate.steps.iter().map(|step| match step {
            Step::EachCard { assume, .. } => 2 + usize::from(!assume.is_empty()),
            other => usize::from(matches!(other, Step::Measure { .. })),
        }));
        tried += 1;
    }
    assert!(tried > 15 && kinds.len() == 4, "{tried} {kinds:?}");
}
