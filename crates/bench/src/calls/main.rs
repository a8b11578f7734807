//! Times the library from inside a process, as a user's program or test would call it.

mod entry_points;
mod plain_loop;
mod policies;

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use clap::Parser;
use immobilizer::{Policy, Simulator, catalog};

/// Times the library, and makes inputs for the command.
#[derive(Parser)]
enum Task {
    /// Print the nanoseconds that one call takes
    Time { entry_point: String, policy: String, cards: usize },
    /// Print a table of what a simulated move costs
    Moves,
    /// Print a policy as a rule file
    Rules { policy: String, cards: usize },
    /// Print a start
    Start { cards: usize },
}

/// The median time of `job`, over about a quarter of a second.
fn time<T>(mut job: impl FnMut() -> T) -> Duration {
    let (start, mut times) = (Instant::now(), vec![]);
    while start.elapsed() < Duration::from_millis(250) {
        let began = Instant::now();
        black_box(job());
        times.push(began.elapsed());
    }
    times.sort();
    times[times.len() / 2]
}

fn simulating() {
    fn per_move(cards: usize, runs: u64, policy: &impl Policy) -> f64 {
        let (simulator, mut mean) = (Simulator::new().threads(1).runs(runs), 0.0);
        let took = time(|| mean = simulator.simulate(cards, policy).unwrap().mean().unwrap());
        took.as_nanos() as f64 / (mean * runs as f64)
    }
    println!(
        "| ns a move, one thread | Rule file | Closure | Plain loop, hard-coded |\n|---|--:|--:|--:|"
    );
    for (cards, runs) in [(100, 5000), (10_000, 8)] {
        let mut moves = 0;
        let plain = time(|| moves = plain_loop::play(cards, runs)).as_nanos() as f64 / moves as f64;
        let (rules, closure) =
            (per_move(cards, runs, &catalog::fzy()), per_move(cards, runs, &plain_loop::fzy));
        println!("| fzy, {cards} cards | {rules:.1} | {closure:.1} | {plain:.1} |");
    }
}

fn main() {
    match Task::parse() {
        Task::Time { entry_point, policy, cards } => {
            let policy = policies::policy(&policy, cards);
            print!("{}", entry_points::time_of(&entry_point, &policy, cards).as_nanos());
        }
        Task::Moves => simulating(),
        Task::Rules { policy, cards } => {
            print!("{}", policies::table_text(&policies::policy(&policy, cards), cards));
        }
        Task::Start { cards } => print!("{}", entry_points::shuffled(cards)),
    }
}
