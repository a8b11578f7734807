//! Tries ever costlier techniques, and goes back to the cheap ones whenever one strikes something.

use std::fmt;

use immobilizer_certificate::{Certificate, End, Graph, Induction, Rejection, Step, Tags};
use immobilizer_limits::Meter;
use immobilizer_policy::Rules;

use crate::{
    automata::{self, Turn},
    each_card,
    explanation::{Explanation, Lens},
    features::Reader,
    gaps, one_way,
    striking::Striker,
};

/// The ways to prove a policy, from the cheapest. Each is used together with those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Technique {
    /// Count how the stacks rise and fall.
    Counting,
    /// Cut the deck anywhere into low and high cards.
    Cut,
    /// Follow one card, by induction over the cards.
    Induction,
    /// Follow two consecutive cards, for rules that ask whether tops are consecutive.
    Neighbours,
    /// Remember the turning point at which the top run of each stack ends.
    Turns,
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Technique::Counting => "counting",
            Technique::Cut => "cut",
            Technique::Induction => "induction",
            Technique::Neighbours => "neighbours",
            Technique::Turns => "turns",
        })
    }
}

/// Rules that take more work than this to read, as a long table does, get no gap counted.
const GAPS_ALLOWANCE: u64 = 1 << 24;

/// One way to single out each card.
struct Rung {
    technique: Technique,
    marks: u8,
    turn: Option<Turn>,
    induction: Option<Induction>,
}

const fn rung(technique: Technique, marks: u8, turn: Option<Turn>, induction: Induction) -> Rung {
    Rung { technique, marks, turn, induction: Some(induction) }
}

const RUNGS: &[Rung] = &[
    Rung { technique: Technique::Cut, marks: 0, turn: None, induction: None },
    rung(Technique::Induction, 1, None, Induction::Rising),
    rung(Technique::Induction, 1, None, Induction::Falling),
    rung(Technique::Neighbours, 2, None, Induction::Falling),
    rung(Technique::Neighbours, 2, None, Induction::Rising),
    rung(Technique::Turns, 1, Some(Turn::Colour), Induction::Rising),
    rung(Technique::Turns, 1, Some(Turn::Colour), Induction::Falling),
    rung(Technique::Turns, 1, Some(Turn::AndMark), Induction::Rising),
    rung(Technique::Turns, 1, Some(Turn::AndMark), Induction::Falling),
    rung(Technique::Turns, 1, Some(Turn::TwoColours), Induction::Rising),
    rung(Technique::Turns, 1, Some(Turn::TwoColours), Induction::Falling),
];

/// A search for a certificate, which can be taken a stage at a time.
pub struct Prover<'a> {
    rules: &'a Rules,
    meter: &'a Meter<'a>,
    gaps: [u8; 3],
    graph: Graph<'a>,
    reader: Reader,
    live: Vec<u32>,
    steps: Vec<Step>,
    /// The cards that the rules name and the tags do not yet.
    unnamed: Vec<(End, u8)>,
    /// The rungs that strike nothing of `live`.
    exhausted: usize,
    technique: Technique,
    explanation: Explanation,
}

impl<'a> Prover<'a> {
    /// Builds the graph of `rules`, and strikes what [`Technique::Counting`] can.
    pub fn new(rules: &'a Rules, meter: &'a Meter<'a>) -> Result<Prover<'a>, Rejection> {
        meter.watch.begin("ruling out kinds of move", None)?;
        let gaps = meter
            .attempt(GAPS_ALLOWANCE, || gaps::needed(rules, meter).map(Some))?
            .unwrap_or_default();
        let graph = Graph::of(rules, gaps, meter)?;
        let mut prover = Prover {
            live: graph.prune(graph.all().collect())?.concat(),
            reader: Reader::new(),
            steps: vec![],
            exhausted: 0,
            unnamed: gaps::named_cards(gaps),
            technique: Technique::Counting,
            explanation: Explanation::default(),
            rules,
            meter,
            gaps,
            graph,
        };
        prover.refine(End::Least, automata::slopes().0)?;
        prover.reader = Reader::new();
        let (live, counts) = one_way::strike(&prover.graph, &prover.reader, meter)?;
        prover.explanation.add_counts(&Lens { rules, graph: &prover.graph, gaps }, counts);
        prover.live = live;
        prover.count()?;
        Ok(prover)
    }

    /// Strikes what the techniques up to `last` can. Returns whether that completes a proof.
    pub fn climb(&mut self, last: Technique) -> Result<bool, Rejection> {
        // Naming cards makes every later graph many times larger, so it waits for what can be done without.
        if !self.unnamed.is_empty() {
            let meter = self.meter;
            let attempt = || match self.try_rungs(last.min(Technique::Neighbours)) {
                Err(Rejection::Stopped(stop)) => Err(stop),
                other => Ok(other.ok()),
            };
            if meter.attempt(meter.left() / 2, attempt)?.is_some() && last < Technique::Neighbours {
                return Ok(self.live.is_empty());
            }
            while let Some((end, marks)) = self.unnamed.pop().filter(|_| !self.live.is_empty()) {
                self.refine(end, automata::colours(marks))?;
                self.count()?;
            }
        }
        self.try_rungs(last)?;
        Ok(self.live.is_empty())
    }

    /// The steps so far, which prove the policy once [`climb`](Self::climb) says so.
    pub fn certificate(&self) -> Certificate {
        Certificate::new(self.gaps, self.steps.clone())
    }

    /// The costliest technique that those steps use.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// Why the policy wins, in a few paragraphs.
    pub fn explanation(&self) -> Vec<String> {
        self.explanation.paragraphs()
    }

    /// What is left, as a phrase.
    pub fn remainder(&self) -> String {
        self.lens().remainder(&self.live)
    }

    fn lens(&self) -> Lens<'_> {
        Lens { rules: self.rules, graph: &self.graph, gaps: self.gaps }
    }

    fn refine(&mut self, end: End, tags: Tags) -> Result<(), Rejection> {
        self.graph = self.graph.refine(&self.live, &tags, Some(end))?;
        (self.live, self.exhausted) = (self.graph.all().collect(), 0);
        self.reader = self.reader.refined(&tags, false);
        self.explanation.name_cards(end, tags.marks);
        self.steps.push(Step::Refine { end, tags });
        Ok(())
    }

    /// Strikes what measures on the present graph can.
    fn count(&mut self) -> Result<(), Rejection> {
        let striker = Striker {
            graph: &self.graph,
            reader: Some(&self.reader),
            balanced: &[],
            meter: self.meter,
        };
        let struck = striker.strike(self.live.clone(), |_| true)?;
        self.live = struck.live.concat();
        self.steps.extend(struck.steps);
        let lens = Lens { rules: self.rules, graph: &self.graph, gaps: self.gaps };
        self.explanation.add_counts(&lens, struck.counts);
        Ok(self.meter.watch.advance(1)?)
    }

    /// Tries the rungs up to `last` until none strikes anything.
    fn try_rungs(&mut self, last: Technique) -> Result<(), Rejection> {
        while let Some(rung) =
            RUNGS.get(self.exhausted).filter(|rung| rung.technique <= last && !self.live.is_empty())
        {
            match rung.technique {
                Technique::Neighbours if self.gaps[1] == 0 => self.exhausted += 1,
                _ => self.try_rung(rung)?,
            }
        }
        Ok(())
    }

    fn try_rung(&mut self, rung: &Rung) -> Result<(), Rejection> {
        let tags = rung
            .turn
            .map_or(automata::colours(rung.marks), |turn| automata::turns(rung.marks, turn));
        let reader = rung.induction.is_none().then(|| self.reader.refined(&tags, true));
        let found = each_card::find(
            &self.graph,
            &self.live,
            &tags,
            rung.induction,
            reader.as_ref(),
            self.meter,
        )?;
        let Some(progress) = found else {
            self.exhausted += 1;
            return Ok(self.meter.watch.advance(1)?);
        };
        let lens = Lens { rules: self.rules, graph: &self.graph, gaps: self.gaps };
        self.explanation.add_each_card(&lens, rung.induction, &self.live, &progress);
        self.steps.push(progress.step);
        (self.live, self.exhausted) = (progress.edges, 0);
        self.technique = self.technique.max(rung.technique);
        self.count()
    }
}
