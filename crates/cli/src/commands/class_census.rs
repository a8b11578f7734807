//! `count -n all`.

use std::io::{self, Write};

use anyhow::Result;
use immobilizer::{ClassCensus, Count, Verifier};
use serde_json::{Value, json};

use crate::{
    output::{self, Status},
    supervision::LimitArgs,
};

pub(super) fn run(json: bool, list: bool, limits: &LimitArgs) -> Result<Status> {
    let job = |limits| Verifier::new().limits(limits).prove_comparisons();
    let census = limits.start()?.try_run("every number of cards".into(), job)?;
    if json {
        output::print(format_args!("{:#}", document(&census)))?;
    } else if list {
        // Like any remark, this may go unread.
        let _ = summarise(&census, &mut io::stderr());
        output::write(|out| {
            census
                .open
                .iter()
                .try_for_each(|policy| writeln!(out, "# Open: {policy}\n{}", policy.rule_file()))
        })?;
    } else {
        output::write(|out| summarise(&census, out))?;
    }
    Ok(if census.stop.is_some() { Status::Undecided } else { Status::Yes })
}

fn summarise(census: &ClassCensus, out: &mut dyn Write) -> io::Result<()> {
    let (proved, refuted) =
        (census.proved.values().sum::<u64>(), census.refuted.values().sum::<u64>());
    let [proved, refuted, open] = [proved, refuted, census.open.len() as u64].map(Count::from);
    writeln!(
        out,
        "{proved:#} comparison policies are proved for every number of cards, {refuted:#} are refuted and {open:#} are open."
    )?;
    if let Some(stop) = census.stop {
        writeln!(out, "{:#} more were not tried: {stop}.", Count::from(census.untried))?;
    }
    writeln!(out, "\n{:>13}  verdict", "policies")?;
    let refuted =
        census.refuted.iter().map(|(cards, &count)| (count, format!("refuted for N = {cards}")));
    let proved =
        census.proved.iter().map(|(technique, &count)| (count, format!("proved by {technique}")));
    let mut rows = refuted.chain(proved).chain([(census.open.len() as u64, "open".into())]);
    rows.try_for_each(|(count, verdict)| writeln!(out, "{:>#13}  {verdict}", Count::from(count)))
}

fn document(census: &ClassCensus) -> Value {
    let proved = census
        .proved
        .iter()
        .map(|(by, &count)| json!({"technique": by.to_string(), "count": Count::from(count)}));
    let refuted = census
        .refuted
        .iter()
        .map(|(cards, &count)| json!({"cards": cards, "count": Count::from(count)}));
    json!({
        "proved": proved.collect::<Vec<_>>(),
        "refuted": refuted.collect::<Vec<_>>(),
        "open": census.open.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "untried": Count::from(census.untried),
    })
}
