//! The checker's graphs against real play: no move of a real cycle is missing, or pruned.

use std::collections::BTreeSet;

use immobilizer_certificate::{Certificate, End, Graph, Induction, Rejection, Step, Tags, check};
use immobilizer_limits::{Meter, Watch};
use immobilizer_policy::{Gap, Policy, Region};
use immobilizer_state::View;
use immobilizer_testkit::{Layer, cycles, edge_keys, named, varied_rules};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Dice;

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
    for round in 0..54 {
        let (rules, cards) = (
            if round % 6 == 0 { named("random") } else { varied_rules(&mut dice) },
            [2, 3, 4, 5, 5, 6, 3, 4, 7][round % 9],
        );
        let cycles = cycles(if round > 9 { cards.min(6) } else { cards }, &rules, &mut dice);
        let Some(cards) = cycles.first().map(|cycle| cycle[0].0.cards() as i32) else { continue };
        let meter = Meter::new(&watch, u64::MAX);
        let graph = Graph::of(&rules, [0; 3].map(|_| dice.random_range(0..=2)), &meter).unwrap();
        let live = graph.prune(graph.all().collect()).unwrap().concat();
        assert_live(&graph, &live, cycles.iter().flat_map(|cycle| edge_keys(cycle, &[])));
        for end in [Some(End::Least), Some(End::Greatest), None] {
            let tags =
                random_tags(dice.random_range(0..=if live.len() < 400 { 2 } else { 1 }), &mut dice);
            let firsts = match end {
                Some(End::Least) => 1..=1,
                Some(End::Greatest) => {
                    cards + 1 - i32::from(tags.marks)..=cards + 1 - i32::from(tags.marks)
                }
                None => 1..=cards,
            };
            let fine = graph.refine(&live, &tags, end).unwrap();
            for edge in &fine.edges {
                let floors = graph.edges[edge.parent].tags.map(|tag| graph.is_floor(tag));
                assert_eq!(edge.tags.map(|tag| fine.is_floor(tag)), floors);
            }
            let live = fine.prune(fine.all().collect()).unwrap().concat();
            let layered = firsts.flat_map(|first| cycles.iter().map(move |cycle| (cycle, first)));
            moves += assert_live(
                &fine,
                &live,
                layered.flat_map(|(cycle, first)| {
                    edge_keys(
                        cycle,
                        &[Layer { marks: tags.marks, automaton: &tags.automaton, first }],
                    )
                }),
            );
        }
    }
    assert!(moves > 10_000, "{moves}");
}

#[test]
fn an_induction_may_assume_nothing_of_a_real_move() {
    let (mut dice, watch, mut tried) = (Dice::seed_from_u64(2), Watch::default(), 0);
    for round in 0..24 {
        let (rules, cards) = (varied_rules(&mut dice), 4 + round % 2);
        let Some(cycle) = cycles(cards, &rules, &mut dice).pop() else { continue };
        let keys = edge_keys(&cycle, &[]);
        let key = keys[dice.random_range(0..keys.len())];
        let place = (0..4).cycle().skip(round).find(|&card| key[4 + card] > 0).unwrap();
        let mut each_card = |marks, assume| Step::EachCard {
            tags: random_tags(marks, &mut dice),
            induction: [Induction::Rising, Induction::Falling][dice.random_range(0..2)],
            assume,
            steps: vec![],
        };
        // The first step must leave the move alone, for the second to trip over it.
        let steps = vec![each_card(0, vec![]), each_card(round as u8 % 2, vec![(key, 1 << place)])];
        assert_eq!(
            check(&Certificate::new([1; 3], steps), &rules, &watch),
            Err(Rejection::Unshown(key))
        );
        tried += 1;
    }
    assert!(tried > 10, "{tried}");
}

#[test]
fn marks_need_not_exist_in_a_deck_that_is_too_small_for_them() {
    let (mut dice, watch, rules) = (Dice::seed_from_u64(3), Watch::default(), named("random"));
    let (cycle, meter) = (cycles(1, &rules, &mut dice).remove(0), Meter::new(&watch, u64::MAX));
    let (graph, keys) = (Graph::of(&rules, [1; 3], &meter).unwrap(), edge_keys(&cycle, &[]));
    let is_used = |&edge: &u32| keys.contains(&graph.edges[edge as usize].key());
    let (live, tags) = (Vec::from_iter(graph.all().filter(is_used)), random_tags(3, &mut dice));
    for (end, first) in [(Some(End::Least), 1), (Some(End::Greatest), -1), (None, 1)] {
        let fine = graph.refine(&live, &tags, end).unwrap();
        let layer = Layer { marks: tags.marks, automaton: &tags.automaton, first };
        assert_live(&fine, &Vec::from_iter(fine.all()), edge_keys(&cycle, &[layer]));
    }
}
