//! `components`.

use std::path::PathBuf;

use anyhow::Result;
use immobilizer::{Count, Policy, PolicyGraph, Verifier};
use immobilizer_report::{counted, label};
use serde_json::json;

use crate::{
    input::{self, POLICY_HELP},
    output::{self, Status},
    supervision::LimitArgs,
    values,
};

/// The most bottom components that are printed.
const SHOWN_BOTTOMS: usize = 10;

/// Count the strongly connected components of the graph of states
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  immobilizer components fails-at-4 -n 6")]
pub(super) struct Components {
    #[arg(help = POLICY_HELP)]
    policy: PathBuf,
    /// The number of cards
    #[arg(short = 'n', long, value_name = "N", value_parser = values::cards)]
    cards: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Components {
    pub(super) fn run(self) -> Result<Status> {
        let policy = input::policy(&self.policy)?;
        let graph = PolicyGraph::new(self.cards, &policy)?;
        let label = label(policy.name(), self.cards);
        let job = |limits| Verifier::new().limits(limits).components(&graph);
        let found = self.limits.start()?.try_run(label.clone(), job)?;
        let bottom = |size| found.bottom_sizes.get(size).copied().unwrap_or(0);
        let rows =
            found.sizes.iter().map(|(size, &count)| [*size, count, bottom(size)].map(Count::from));
        let smallest = found.smallest_bottoms.iter().take(SHOWN_BOTTOMS);
        if self.json {
            let sizes = rows.map(
                |[size, count, bottom]| json!({"size": size, "count": count, "bottom": bottom}),
            );
            let smallest =
                smallest.map(|c| json!({"size": Count::from(c.size), "state": c.least.unpack()}));
            let document = json!({
                "count": Count::from(found.count()),
                "bottom": Count::from(found.bottom_count()),
                "sizes": sizes.collect::<Vec<_>>(),
                "smallest_bottoms": smallest.collect::<Vec<_>>(),
            });
            return output::print(format_args!("{document:#}")).map(|()| Status::Yes);
        }
        output::write(|out| {
            let (all, bottom) =
                (counted(found.count(), "component"), Count::from(found.bottom_count()));
            writeln!(out, "{label}: {all}; no move leaves {bottom:#} of them.\n")?;
            writeln!(out, "{:>15}  {:>15}  {:>15}", "states", "components", "bottom")?;
            for [size, count, bottom] in rows {
                writeln!(out, "{size:>#15}  {count:>#15}  {bottom:>#15}")?;
            }
            writeln!(out, "\nThe smallest bottom components, each by its least state:")?;
            for component in smallest {
                let goal = if component.least == graph.goal() { " (the goal)" } else { "" };
                writeln!(out, "  {}: {}{goal}", counted(component.size, "state"), component.least)?;
            }
            Ok(())
        })?;
        Ok(Status::Yes)
    }
}
