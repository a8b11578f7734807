//! The library's tests, in one binary so that they link once.

mod certificates;
mod choices;
mod components;
mod every_n;
mod explicit;
mod figures;
mod forgeries;
mod garbled;
mod graph;
mod hosts;
mod incomplete;
mod interface;
mod lemmas;
mod limits;
mod proofs;
mod schema;
mod simulation;
mod snapshots;
mod stored;
mod symbolic;
mod tracing;

/// A report as the JSON that users see.
fn json(report: &immobilizer::Report) -> serde_json::Value {
    serde_json::to_value(report).unwrap()
}
