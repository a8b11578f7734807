//! The peers: a policy checked the ways a Rust user would without this project.
//!
//! Each asserts its result, so exit status 0 means that it did the whole job. They take nothing
//! from the product but the reading of rule files, so tuning the product cannot move a baseline.

mod dense;
mod fzy;
mod model;
mod rules;
mod scc;
mod state;

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::{rules::MoveTable, scc::Shape};

/// Checks a policy without the immobilizer library.
#[derive(Parser)]
struct Options {
    /// The number of cards.
    #[arg(short = 'n', long, global = true, default_value_t = 8)]
    #[arg(value_parser = clap::value_parser!(u32).range(3..=10))]
    cards: u32,
    #[command(subcommand)]
    peer: Peer,
}

#[derive(Subcommand)]
enum Peer {
    /// Proves fzy with an array of distances.
    Dense,
    /// Proves fzy with petgraph's strongly connected components.
    Petgraph,
    /// Finds the strongly connected components of a rule file's graph with petgraph.
    PetgraphRules { policy: PathBuf, expected: Shape },
    /// Visits every state of fzy with stateright, on two threads.
    Stateright,
}

fn main() -> anyhow::Result<()> {
    let Options { cards, peer } = Options::parse();
    match peer {
        Peer::Dense => assert_eq!(dense::worst_case(cards), fzy::worst_case(cards)),
        Peer::Petgraph => {
            let shape = scc::shape(cards, state::count(cards), |state| [fzy::step(state)]);
            assert_eq!(shape, Shape::Acyclic);
        }
        Peer::PetgraphRules { policy, expected } => {
            let table = MoveTable::read(&policy, cards)?;
            assert_eq!(scc::shape(cards, table.edges(), |state| table.successors(state)), expected);
        }
        Peer::Stateright => assert_eq!(model::states_visited(cards), state::count(cards)),
    }
    Ok(())
}
