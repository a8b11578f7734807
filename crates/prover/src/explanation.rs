//! Says why a policy wins: what is counted, and which moves lower it.
//!
//! A proof may have hundreds of steps, most of them small. The few that strike the most are put into
//! words, and the rest are counted.

use std::collections::BTreeSet;

use immobilizer_certificate::{End, Graph, Induction, regions};
use immobilizer_policy::{Region, Rules};
use immobilizer_state::Stack;

use crate::{
    each_card::Progress,
    features::Feature,
    striking::{Count, CountKind},
};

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
            for (_, gaps) in (0..).zip(sizes).filter(|(bit, _)| bits >> bit & 1 == 1) {
                let rules = self.rules.possible(&Region { ranks, gaps }).rules.into_iter();
                lines.extend(
                    rules.filter(|(_, moves)| moves.contains(step)).map(|(rule, _)| rule.line),
                );
            }
        }
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        format!("{noun} {}", listed(lines.iter().map(usize::to_string).collect()))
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
        // The same count may serve in several components.
        counts.dedup_by(|later, earlier| {
            let is_same = later.kind == earlier.kind && later.terms == earlier.terms;
            if is_same {
                earlier.lowering.append(&mut later.lowering);
                earlier.struck += later.struck;
            }
            is_same
        });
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
            "Suppose that play went round a cycle and missed the goal. A count that no move of the cycle can \
             raise would never get back what it lost, so the cycle has no move that lowers it.{named}"
        );
        let more = match self.arguments.len().saturating_sub(SHOWN_STEPS) {
            0 => "Then".into(),
            1 => "After 1 more such step,".into(),
            more => format!("After {more} more such steps,"),
        };
        let closing = format!(
            "{more} no way is left to take each stack down to the lowest point that the cycle reaches, and \
             to build it up again, without coming to the goal."
        );
        let has_turns = self.arguments.iter().any(|a| {
            a.struck >= least_shown && (a.text.contains("peak") || a.text.contains("valley"))
        });
        let opening = opening
            + if has_turns {
                " A peak is larger than the cards on and under it, and a valley smaller."
            } else {
                ""
            };
        if self.arguments.is_empty() {
            return vec![format!(
                "Suppose that play went round a cycle and missed the goal.{named} Some stacks' lowest cards \
                 may never move, but the cycle must take each stack down to those and build it up again. \
                 Following how each stack rises and falls shows that no run of these rules can do so \
                 without coming to the goal, so nothing needs to be counted."
            )];
        }
        [opening].into_iter().chain(shown).chain([closing]).collect()
    }
}

/// The least of the [`SHOWN_STEPS`] greatest `sizes`.
fn nth_most(sizes: &mut [usize]) -> usize {
    sizes.sort_unstable();
    sizes.get(sizes.len().saturating_sub(SHOWN_STEPS)).copied().unwrap_or(0)
}

fn describe(lens: &Lens, count: &Count) -> String {
    let lines = lens.lines(&count.lowering);
    let term = |&(times, stack, feature): &(i64, Stack, Feature)| {
        format!("{times} for each {}", thing(stack, feature))
    };
    match count.terms[..] {
        _ if count.kind == CountKind::NeverBuilt => format!(
            "A cycle rebuilds each stack from the lowest point that it reaches. The moves that are left \
             cannot do that with any {}, which rules out some moves of {lines}.",
            Vec::from_iter(count.terms.iter().map(|&(_, stack, feature)| thing(stack, feature)))
                .join(" or ")
        ),
        [(sign, stack, feature)] if count.kind == CountKind::OneWay => {
            let [none, some] = if sign > 0 { ["makes", "remove"] } else { ["removes", "make"] };
            format!(
                "Count each {}. No move that is left {none} one, and some moves of {lines} {some} one.",
                thing(stack, feature)
            )
        }
        [] => format!(
            "Give each three neighbours in a stack a weight by how they lie, as the certificate lists. \
             Some moves of {lines} lower the sum."
        ),
        _ => format!(
            "Count {}, plus a bonus for how the tops lie. Some moves of {lines} lower that.",
            listed(count.terms.iter().map(term).collect())
        ),
    }
}

fn thing(stack: Stack, feature: Feature) -> String {
    let colour = |colour| if colour == 0 { "low" } else { "high" };
    let thing = match feature {
        Feature::Card => "card".into(),
        Feature::Drop => "card on a smaller one".into(),
        Feature::Rise => "card on a larger one".into(),
        Feature::Peak => "peak".into(),
        Feature::Valley => "valley".into(),
        Feature::Coloured(own) => format!("{} card", colour(own)),
        Feature::Crossing(own, under) => format!("{} card on a {} one", colour(own), colour(under)),
    };
    format!("{thing} in {}", stack.letter())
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
