//! Says why a policy wins: what is counted, and which moves lower it.
//!
//! A proof may have hundreds of steps, most of them small. The few that strike the most are put into
//! words, and the rest are counted.

use std::collections::BTreeSet;

use immobilizer_certificate::{End, Graph, Induction, regions};
use immobilizer_policy::{Region, Rules};

use crate::{each_card::Progress, features::Feature, striking::Count};

/// The most steps that are put into words.
const SHOWN_STEPS: usize = 3;
/// The most terms of a count, and the most lines of rules, that are listed.
const SHOWN_ITEMS: usize = 9;

/// Tells what the edges of a graph mean in the rules.
pub(crate) struct Lens<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) graph: &'a Graph<'a>,
    pub(crate) gaps: [u8; 3],
}

impl Lens<'_> {
    /// The rules that make the moves of `edges`: `line 3 (L -> M) and line 5 (M -> R)`.
    fn lines(&self, edges: &[u32]) -> String {
        let edges = edges.iter().map(|&edge| &self.graph.edges[edge as usize]);
        let kinds: BTreeSet<_> =
            edges.map(|edge| (edge.shape(), edge.step, edge.regions)).collect();
        let mut lines = BTreeSet::new();
        for (ranks, step, bits) in kinds {
            let sizes = regions(ranks.iter().filter(|&&rank| rank > 0).count(), self.gaps);
            for (_, gaps) in (0..).zip(sizes).filter(|(bit, _)| bits >> bit & 1 == 1).take(2) {
                let rules = self.rules.possible(&Region { ranks, gaps }).rules.into_iter();
                lines.extend(
                    rules
                        .filter(|(_, moves)| moves.contains(step))
                        .map(|(rule, _)| (rule.line, step)),
                );
            }
        }
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        format!(
            "{noun} {}",
            listed(lines.iter().map(|(line, step)| format!("{line} ({step})")).collect())
        )
    }

    /// Says that the `live` edges could not be struck.
    pub(crate) fn remainder(&self, live: &[u32]) -> String {
        format!("a cycle could not be ruled out among some moves of {}", self.lines(live))
    }
}

/// One step in words.
struct Argument {
    struck: usize,
    text: String,
}

#[derive(Default)]
pub(crate) struct Explanation {
    arguments: Vec<Argument>,
    /// The cards that are told from the others.
    named: Vec<String>,
}

impl Explanation {
    pub(crate) fn name_cards(&mut self, end: End, marks: u8) {
        self.named.extend((0..marks).map(|place| match (end, place) {
            (End::Least, _) => (place + 1).to_string(),
            (End::Greatest, 0) => "N".into(),
            (End::Greatest, _) => format!("N - {place}"),
        }));
    }

    pub(crate) fn add_counts(&mut self, lens: &Lens, mut counts: Vec<Count>) {
        let least_shown =
            nth_most(&mut counts.iter().map(|count| count.struck).collect::<Vec<_>>());
        for count in counts.drain(..) {
            let text =
                if count.struck >= least_shown { describe(lens, &count) } else { String::new() };
            self.arguments.push(Argument { struck: count.struck, text });
        }
    }

    pub(crate) fn add_each_card(
        &mut self,
        lens: &Lens,
        induction: Option<Induction>,
        before: &[u32],
        progress: &Progress,
    ) {
        let left = BTreeSet::from_iter(&progress.edges);
        let struck: Vec<u32> = before.iter().filter(|edge| !left.contains(edge)).copied().collect();
        let opening = match induction {
            None => "Cut the deck anywhere into low and high cards.".into(),
            Some(induction) => format!(
                "Follow the {} card that takes part in certain moves of {}.",
                if induction == Induction::Rising { "least" } else { "greatest" },
                lens.lines(&struck)
            ),
        };
        let reason = match progress.counts.iter().max_by_key(|count| count.struck) {
            Some(count) => describe(lens, count),
            None if induction.is_some() => "Once it has, it can never do so again.".into(),
            None => {
                format!("Some moves of {} can then never come round again.", lens.lines(&struck))
            }
        };
        self.arguments.push(Argument { struck: struck.len(), text: format!("{opening} {reason}") });
    }

    pub(crate) fn paragraphs(&self) -> Vec<String> {
        let least_shown = nth_most(
            &mut self.arguments.iter().map(|argument| argument.struck).collect::<Vec<_>>(),
        );
        let shown = self.arguments.iter().filter(|argument| argument.struck >= least_shown);
        let shown = (1..)
            .zip(shown.take(SHOWN_STEPS))
            .map(|(number, argument)| format!("{number}. {}", argument.text));
        let named = match self.named.len() {
            0 => String::new(),
            1 => format!(" Card {} is told from the others.", self.named[0]),
            _ => format!(" Cards {} are told from the others.", listed(self.named.clone())),
        };
        let opening = format!(
            "Suppose that play went round a cycle. Every count would come back to where it was, so a count \
             that no move left can raise rules out each move that lowers it.{named}"
        );
        let closing = match self.arguments.len().saturating_sub(SHOWN_STEPS) {
            _ if self.arguments.is_empty() => {
                "Here none is needed: no move can ever come round again.".into()
            }
            0 => "No cycle can be made of the moves that are left.".into(),
            1 => "With 1 more step of this sort, no move is left for a cycle.".into(),
            more => format!("With {more} more steps of this sort, no move is left for a cycle."),
        };
        [opening].into_iter().chain(shown).chain([closing]).collect()
    }
}

/// The least of the [`SHOWN_STEPS`] greatest `sizes`.
fn nth_most(sizes: &mut [usize]) -> usize {
    sizes.sort_unstable();
    sizes.get(sizes.len().saturating_sub(SHOWN_STEPS)).copied().unwrap_or(0)
}

fn describe(lens: &Lens, count: &Count) -> String {
    let colour = |colour| if colour == 0 { "low" } else { "high" };
    let terms = count.terms.iter().map(|&(times, stack, feature)| {
        let thing = match feature {
            Feature::Card => "card".into(),
            Feature::Drop => "card that lies on a smaller one".into(),
            Feature::Peak => "peak".into(),
            Feature::Valley => "valley".into(),
            Feature::Coloured(own) => format!("{} card", colour(own)),
            Feature::Crossing(own, under) => {
                format!("{} card that lies on a {} one", colour(own), colour(under))
            }
        };
        format!("{times} for each {thing} in {}", stack.letter())
    });
    let terms = match count.terms.len() {
        0 => "a weight for each pair of neighbours in a stack".into(),
        _ => listed(terms.collect()),
    };
    format!(
        "Count {terms}, plus a bonus for how the tops lie. Some moves of {} lower that.",
        lens.lines(&count.lowering)
    )
}

/// `a, b and c`, cut short if it is long.
fn listed(mut items: Vec<String>) -> String {
    if items.len() > SHOWN_ITEMS {
        let more = items.split_off(SHOWN_ITEMS - 1).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
