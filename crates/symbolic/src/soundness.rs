//! Tests the claim behind every proof: no state that is still in play is ever missing from the sets.
//!
//! Verdicts alone would hide a lost state, since a probe or another encoding often finds the cycle first.

use immobilizer_limits::{Meter, Stop, Watch};
use immobilizer_policy::Table;
use immobilizer_report::Finding;
use immobilizer_state::{Stack::*, State};
use immobilizer_testkit::{Oracle, named, varied};

use crate::{
    Symbolic,
    diagram::{Frozen, Labels, Node, Store},
    encoding::{Encoding, Machine},
    history::History,
    lehmer::{self, Lehmer},
    outline::Outline,
    settle::Schedule,
    shrink::Play,
    thresholds::Thresholds,
};

/// So low that a few cards take every path that is meant for many.
const TINY: Thresholds = Thresholds {
    bytes_per_step: 1 << 10,
    history_room: 0,
    min_kept: 3,
    min_collected: 0,
    growth: 0,
    looks_for_the_least: 1,
    ..Thresholds::USUAL
};

/// Seeded policies that have a move in every view, after fzy for each number of cards.
fn cases() -> impl Iterator<Item = (u64, Table, Oracle)> {
    let sizes = [(2, 20), (3, 60), (4, 60), (5, 24), (6, 8)];
    let seeds = sizes.into_iter().flat_map(|(n, all)| (0..all).map(move |s| (n, s)));
    let cases = seeds.map(|(cards, seed)| {
        let policy = if seed == 0 { Box::new(named("fzy")) } else { varied(cards, seed, 0.0) };
        (seed, Table::compile(cards, &policy).unwrap(), Oracle::new(cards, &policy))
    });
    cases.filter(|(_, _, oracle)| oracle.no_move().is_empty())
}

/// Steps, and settles in every order, beside the oracle. Returns whether the sets emptied.
fn loses_no_state<'m, 'a, E: Encoding + 'm>(
    oracle: &Oracle,
    thresholds: Thresholds,
    start: impl Fn() -> Play<'m, 'a, E>,
) -> bool {
    let (mut play, mut history, mut word) = (start(), History::new(thresholds), vec![]);
    let bound = play.run(&mut history).unwrap();
    let mut alive: Vec<_> = oracle.all().filter(|&at| at != oracle.goal).collect();
    for step in 0.. {
        for &at in &alive {
            let control = play.machine.encode(&oracle.states[at], &mut word);
            assert!(history.may_hold(step, control, &word), "{} at {step}", oracle.states[at]);
            assert!(bound.is_none_or(|bound| step < bound));
        }
        let mut next: Vec<_> = alive.iter().map(|&at| oracle.next[at][0]).collect();
        next.sort();
        next.dedup();
        next.retain(|&at| at != oracle.goal);
        if std::mem::replace(&mut alive, next) == alive {
            break;
        }
    }
    for schedule in Schedule::ALL {
        let mut play = start();
        assert_eq!(play.settle(schedule).unwrap(), bound.is_some());
        let left = Frozen::new(&play.store, &play.sets).unwrap();
        for &at in &alive {
            let control = play.machine.encode(&oracle.states[at], &mut word);
            assert!(left.contains(control, &word), "{} is on a cycle", oracle.states[at]);
        }
    }
    bound.is_some()
}

#[test]
fn no_encoding_loses_a_state() {
    every_encoding_keeps_every_state(Thresholds::USUAL);
}

#[test]
fn no_state_is_lost_to_thinning_or_collection() {
    cov_mark::check!(history_skips_a_step);
    cov_mark::check!(history_is_thinned);
    cov_mark::check!(garbage_is_collected);
    every_encoding_keeps_every_state(TINY);
}

fn every_encoding_keeps_every_state(thresholds: Thresholds) {
    let (watch, mut proofs_by_outline) = (Watch::default(), 0);
    let meter = Meter::new(&watch, u64::MAX);
    for (seed, table, oracle) in cases() {
        let cards = table.cards();
        let goal = || State::goal(cards).unwrap();
        let layout = [[Left, Middle, Right], [Middle, Right, Left], [Right, Left, Middle]];
        let layout = layout[seed as usize % 3];
        let exact = Machine::new(&table, Lehmer(layout), goal(), &meter).unwrap();
        let start = || Play::new(&exact, &meter, thresholds, lehmer::all_words(layout)).unwrap();
        let wins = oracle.moves_needed().iter().all(Option::is_some);
        assert_eq!(loses_no_state(&oracle, thresholds, start), wins);

        let (whole, fitting) = (Outline::whole(cards), Outline::fitting(&table, &meter).unwrap());
        let outlines = [whole.finer(), whole.cut(2), whole.cut(3), fitting, Some(whole)];
        for outline in outlines.into_iter().flatten() {
            let machine = Machine::new(&table, outline, goal(), &meter).unwrap();
            let words = || machine.encoding.all_words(&watch).unwrap();
            let start = || Play::new(&machine, &meter, thresholds, words()).unwrap();
            proofs_by_outline += usize::from(loses_no_state(&oracle, thresholds, start));
        }
    }
    assert!(proofs_by_outline > 30, "only {proofs_by_outline} proofs by outline");
}

#[test]
fn tiny_thresholds_give_the_oracles_verdict_and_figures() {
    for outlines in [true, false] {
        cov_mark::check!(history_skips_a_step);
        cov_mark::check!(history_is_thinned);
        cov_mark::check!(garbage_is_collected);
        cov_mark::check!(least_start_is_given_up);
        let (watch, mut verdicts) = (Watch::default(), [0, 0]);
        for (_, table, oracle) in cases() {
            let mut engine = Symbolic::new(&table, &watch).unwrap();
            engine.thresholds = TINY;
            let mut engine = if outlines { engine } else { engine.exact_only() };
            let needed = oracle.moves_needed();
            let wins = !needed.contains(&None);
            assert_eq!(engine.decide(u64::MAX).unwrap() == Finding::Proved, wins);
            verdicts[usize::from(wins)] += 1;
            if wins {
                // After the cut-off the start need not be the least, but it must be a worst one.
                let (worst, start) = engine.worst_case(u64::MAX).unwrap();
                assert_eq!(needed.iter().max(), Some(&Some(worst)));
                assert_eq!(needed[oracle.states.binary_search(&start).unwrap()], Some(worst));
            } else {
                let on_cycles: usize = oracle.basins().keys().map(Vec::len).sum();
                assert_eq!(engine.count_cycles().unwrap().0, on_cycles as u64);
            }
        }
        assert!(verdicts.iter().all(|&count| count > 10), "refuted and proved: {verdicts:?}");
    }
}

#[test]
fn a_store_that_cannot_be_addressed_is_not_blamed_on_the_memory_limit() {
    let (table, watch) = (Table::compile(7, &named("conway")).unwrap(), Watch::default());
    let mut engine = Symbolic::new(&table, &watch).unwrap().exact_only();
    engine.thresholds.max_doubled = 0;
    assert_eq!(engine.decide(u64::MAX), Err(Stop::Work));
}

/// So many that some share a hash.
#[test]
fn different_lists_stay_different_nodes() {
    let watch = Watch::default();
    let meter = Meter::new(&watch, u64::MAX);
    let mut store = Store::new(Labels::Fixed, &meter, Thresholds::USUAL).unwrap();
    let mut nodes = vec![Node::DONE];
    let picks = |at: usize| [at - 1, at * 7 / 11, at.isqrt() - 1];
    for at in 1..400_000 {
        nodes.push(store.make(&picks(at).map(|pick| nodes[pick])).unwrap());
    }
    for at in 1..nodes.len() {
        let children = picks(at).map(|pick| nodes[pick]);
        assert_eq!([0, 1, 2].map(|label| store.child(nodes[at], label)), children);
        assert_eq!(store.make(&children).unwrap(), nodes[at]);
    }
}
