//! One timed call of each entry point of the library.

use immobilizer::{
    Card, Picture, Policy, PolicyGraph, Report, Rules, Simulator, Stack, State, Table, Tracer,
    Verifier, check, check_measure, petgraph::algo, verify_policy,
};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use std::time::Duration;

use crate::{policies::table_text, time};

/// A seeded start with every card on the left.
pub fn shuffled(cards: usize) -> State {
    let mut deck: Vec<_> = Card::deck(cards).collect();
    deck.shuffle(&mut StdRng::seed_from_u64(1));
    State::new([deck, vec![], vec![]]).unwrap()
}

/// The time of the entry point called `name`, without what has to be prepared for it.
pub fn time_of(name: &str, policy: &dyn Policy, cards: usize) -> Duration {
    let verifier = Verifier::new();
    let graph = || PolicyGraph::new(cards, policy).unwrap();
    let report = || verifier.clone().histogram().verify(cards, policy).unwrap();
    fn on<T, R>(input: T, job: impl Fn(&T) -> R) -> Duration {
        time(|| job(&input))
    }
    match name {
        "verify_policy" => time(|| verify_policy(cards, policy).unwrap()),
        "check" => on(report(), |report| check(report, policy).unwrap()),
        "Report::read_all" => {
            on(serde_json::to_string(&report()).unwrap(), |json| Report::read_all(json).unwrap())
        }
        "Rules+Table::compile" => on(table_text(policy, cards), |text| {
            Table::compile(cards, &text.parse::<Rules>().unwrap()).unwrap()
        }),
        "Tracer" => on(shuffled(cards), |start| Tracer::new().trace(start, policy).moves),
        "Simulator" => time(|| Simulator::new().simulate(cards, policy).unwrap()),
        "components" => on(graph(), |graph| verifier.components(graph).unwrap()),
        "condensation" => on(graph(), |graph| verifier.condensation(graph).unwrap()),
        "dot" => time(|| verifier.dot(cards, policy, Picture::States).unwrap()),
        "to_petgraph" => on(graph(), |graph| graph.to_petgraph().unwrap()),
        "PolicyGraph+toposort" => on(graph(), |graph| algo::toposort(graph, None).unwrap()),
        "DenseIndex" => on(graph(), |graph| {
            graph.index().iter().map(|state| graph.index().rank_packed(state).0).sum::<u64>()
        }),
        "check_invariant" => time(|| {
            let holds_always = |state: &State| state.cards() == cards;
            assert!(verifier.check_invariant(cards, policy, holds_always).unwrap().holds())
        }),
        "check_measure" => {
            let graph = graph();
            let distances = distances(&graph);
            let distance = |state: &State| distances[graph.index().rank(state).unwrap().0 as usize];
            time(|| assert!(check_measure(cards, policy, distance).unwrap().holds()))
        }
        "check_rounds" => {
            let all_left = |state: &State| state.stack(Stack::Left).len() == state.cards();
            let run = |state: &State| {
                let pairs = state.stack(Stack::Left).zip(state.stack(Stack::Left).skip(1));
                pairs.skip_while(|(card, under)| card < under).count()
            };
            time(|| assert!(verifier.check_rounds(cards, policy, all_left, run).unwrap().holds()))
        }
        _ => panic!("no entry point is called {name}"),
    }
}

/// The moves that each state of a winning policy needs, by rank.
fn distances(graph: &PolicyGraph) -> Vec<u16> {
    let mut distances = vec![0; graph.index().states() as usize];
    let mut open = vec![(graph.goal(), 0)];
    while let Some((state, distance)) = open.pop() {
        distances[graph.index().rank_packed(state).0 as usize] = distance;
        open.extend(graph.predecessors(state).map(|(_, before)| (before, distance + 1)));
    }
    distances
}
