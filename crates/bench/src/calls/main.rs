//! Times the library from inside a process, as a user's program or test would call it.

mod plain_loop;

use std::{
    fmt::Write,
    hint::black_box,
    time::{Duration, Instant},
};

use immobilizer::{
    Policy, PolicyGraph, Rules, Simulator, Stack, State, Table, View, catalog, check_measure,
    verify_policy,
};
use immobilizer_testkit::{mutant, named, random_comparison, random_table};

/// The median time of `job`, over about half a second.
fn time<T>(mut job: impl FnMut() -> T) -> Duration {
    let (start, mut times) = (Instant::now(), vec![]);
    while start.elapsed() < Duration::from_millis(500) {
        let began = Instant::now();
        black_box(job());
        times.push(began.elapsed());
    }
    times.sort();
    times[times.len() / 2]
}

fn verifying() {
    type Maker = fn(usize) -> Box<dyn Policy>;
    let policies: [(&str, Maker); 7] = [
        ("fzy", |_| Box::new(catalog::fzy())),
        ("fzy as a closure", |_| Box::new(plain_loop::fzy)),
        ("fails-at-9", |_| Box::new(catalog::fails_at_9())),
        ("ping-pong", |_| Box::new(named("ping-pong"))),
        ("a random table", |cards| random_table(cards, 1, 0.0)),
        ("a random comparison policy", |_| random_comparison(1, 0.0)),
        ("slow with three views changed", |cards| mutant(&named("slow"), cards, 1, 3, 0.0)),
    ];
    println!("| `verify_policy` | 3 cards | 6 cards | 9 cards |\n|---|--:|--:|--:|");
    for (name, make) in policies {
        let [a, b, c] = [3, 6, 9].map(|cards| {
            let policy = make(cards);
            time(|| verify_policy(cards, &policy).unwrap())
        });
        println!("| {name} | {a:.2?} | {b:.2?} | {c:.2?} |");
    }
}

fn simulating() {
    fn per_move(cards: usize, runs: u64, policy: &impl Policy) -> f64 {
        let (simulator, mut mean) = (Simulator::new().threads(1).runs(runs), 0.0);
        let took = time(|| mean = simulator.simulate(cards, policy).unwrap().mean().unwrap());
        took.as_nanos() as f64 / (mean * runs as f64)
    }
    println!(
        "\n| ns a move, one thread | Rule file | Closure | Plain loop, hard-coded |\n|---|--:|--:|--:|"
    );
    for (cards, runs) in [(100, 5000), (10_000, 8)] {
        let mut moves = 0;
        let plain = time(|| moves = plain_loop::play(cards, runs)).as_nanos() as f64 / moves as f64;
        let (rules, closure) =
            (per_move(cards, runs, &catalog::fzy()), per_move(cards, runs, &plain_loop::fzy));
        println!("| fzy, {cards} cards | {rules:.1} | {closure:.1} | {plain:.1} |");
    }
}

fn other_calls() {
    println!("\n| Call | Time |\n|---|--:|");
    let fzy = catalog::fzy();
    let verifier = immobilizer::Verifier::new();
    let invariant =
        || assert!(verifier.check_invariant(9, &fzy, |state| state.cards() == 9).unwrap().holds());
    println!("| `check_invariant`, 9 cards, every state tested | {:.2?} |", time(invariant));
    let (graph, mut distances) = (PolicyGraph::new(9, &fzy).unwrap(), vec![0u8; 19_958_400]);
    let mut open = vec![(graph.goal(), 0)];
    while let Some((state, distance)) = open.pop() {
        distances[graph.index().rank_packed(state).0 as usize] = distance;
        open.extend(graph.predecessors(state).map(|(_, before)| (before, distance + 1)));
    }
    let distance = |state: &State| distances[graph.index().rank(state).unwrap().0 as usize];
    let measure = time(|| assert!(check_measure(9, &fzy, distance).unwrap().holds()));
    println!("| `check_measure`, 9 cards, a stored distance looked up by rank | {measure:.2?} |");
    let all_left = |state: &State| state.stack(Stack::Left).len() == state.cards();
    let run = |state: &State| {
        let pairs = state.stack(Stack::Left).zip(state.stack(Stack::Left).skip(1));
        pairs.skip_while(|(card, under)| card < under).count()
    };
    let rounds = || assert!(verifier.check_rounds(9, &fzy, all_left, run).unwrap().holds());
    println!("| `check_rounds`, 9 cards, a measure that holds | {:.2?} |", time(rounds));
    for cards in [20, 43] {
        let mut text = String::new();
        View::all(cards).for_each(|view| writeln!(text, "{view} : {}", fzy.decide(view)).unwrap());
        let took = time(|| Table::compile(cards, &text.parse::<Rules>().unwrap()).unwrap());
        println!(
            "| Parsing and compiling a table of {} lines | {took:.2?} |",
            text.lines().count()
        );
    }
}

fn main() {
    verifying();
    if !cfg!(debug_assertions) {
        simulating();
        other_calls();
    }
}
