//! Tests the claim behind every proof: no state that is still in play is ever missing from the sets.
//!
//! Verdicts alone would hide a lost state, since a probe or another encoding often finds the cycle first.

use immobilizer_limits::{Meter, Watch};
use immobilizer_policy::Table;
use immobilizer_state::{Stack::*, State};
use immobilizer_testkit::{Oracle, named, varied};

use crate::{
    diagram::{Frozen, Labels, Node, Store},
    encoding::{Encoding, Machine},
    history::History,
    lehmer::{self, Lehmer},
    outline::Outline,
    settle::Schedule,
    shrink::Play,
};

/// Steps, and settles in every order, beside the oracle. Returns whether the sets emptied.
fn loses_no_state<'m, 'a, E: Encoding + 'm>(
    oracle: &Oracle,
    start: impl Fn() -> Play<'m, 'a, E>,
) -> bool {
    let (mut play, mut history, mut word) = (start(), History::new(), vec![]);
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
    let (watch, mut proofs_by_outline) = (Watch::default(), 0);
    let meter = Meter::new(&watch, u64::MAX);
    let sizes = [(2, 20), (3, 60), (4, 60), (5, 24), (6, 8)];
    for (cards, seed) in sizes.into_iter().flat_map(|(n, all)| (0..all).map(move |s| (n, s))) {
        let policy = if seed == 0 { Box::new(named("fzy")) } else { varied(cards, seed, 0.0) };
        let (table, oracle) =
            (Table::compile(cards, &policy).unwrap(), Oracle::new(cards, &policy));
        if !oracle.no_move().is_empty() {
            continue;
        }
        let goal = || State::goal(cards).unwrap();
        let layout = [[Left, Middle, Right], [Middle, Right, Left], [Right, Left, Middle]];
        let layout = layout[seed as usize % 3];
        let exact = Machine::new(&table, Lehmer(layout), goal(), &meter).unwrap();
        let start = || Play::new(&exact, &meter, lehmer::all_words(layout)).unwrap();
        let wins = oracle.moves_needed().iter().all(Option::is_some);
        assert_eq!(loses_no_state(&oracle, start), wins);

        let (whole, fitting) = (Outline::whole(cards), Outline::fitting(&table, &meter).unwrap());
        let outlines = [whole.finer(), whole.cut(2), whole.cut(3), fitting, Some(whole)];
        for outline in outlines.into_iter().flatten() {
            let machine = Machine::new(&table, outline, goal(), &meter).unwrap();
            let words = || machine.encoding.all_words(&watch).unwrap();
            let start = || Play::new(&machine, &meter, words()).unwrap();
            proofs_by_outline += usize::from(loses_no_state(&oracle, start));
        }
    }
    assert!(proofs_by_outline > 30, "only {proofs_by_outline} proofs by outline");
}

/// So many that some share a hash.
#[test]
fn different_lists_stay_different_nodes() {
    let watch = Watch::default();
    let meter = Meter::new(&watch, u64::MAX);
    let mut store = Store::new(Labels::Fixed, &meter).unwrap();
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
