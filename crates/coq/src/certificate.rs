//! A certificate as Coq data, in the types of `Format.v`.

use std::{collections::BTreeSet, fmt::Display};

use immobilizer_certificate::{Certificate, End, Induction, Step, Tags};

const HEADER: &str = "\
(** The certificate. Nothing in it is trusted. *)

From Coq Require Import List NArith ZArith.
From Immobilizer Require Import Format.
Import ListNotations.
";

/// The most entries in one list. Coq reads a list by recursion, and a long one overflows its stack.
const CHUNK: usize = 256;

/// The text of `Certificate.v`.
pub(crate) fn source(certificate: &Certificate) -> String {
    let mut file = Definitions::default();
    let (steps, [low, inner, high]) = (file.steps(&certificate.steps), certificate.gaps);
    let fields = format!("gap_caps := ({low}, {inner}, {high}); all_steps := {steps}");
    let numbers = file.numbers.iter().map(|n| format!("Definition n{n} := {n}%N.\n"));
    let (numbers, text) = (joined(numbers, ""), file.text);
    format!("{HEADER}\n{numbers}{text}\nDefinition evidence := {{| {fields} |}}.\n")
}

#[derive(Default)]
struct Definitions {
    text: String,
    count: usize,
    /// The numbers in keys. Each gets a name, which Coq reads faster than digits.
    numbers: BTreeSet<u64>,
}

impl Definitions {
    /// Defines `body`, and returns its name.
    fn define(&mut self, kind: &str, body: String) -> String {
        self.count += 1;
        let name = format!("{kind}_{}", self.count);
        self.text += &format!("\nDefinition {name} : {kind} := {body}.\n");
        name
    }

    /// Each step names those after it, so the last is defined first.
    fn steps(&mut self, steps: &[Step]) -> String {
        steps.iter().rev().fold("Done".into(), |rest, step| {
            let step = self.step(step);
            self.define("steps", format!("{step} {rest}"))
        })
    }

    fn step(&mut self, step: &Step) -> String {
        match step {
            Step::Refine { end, tags } => {
                let end = match end {
                    End::Least => "Least",
                    End::Greatest => "Greatest",
                };
                format!("Refine {end} {}", self.tags(tags))
            }
            Step::Measure { weights, potentials } => {
                format!(
                    "Measure {} {}",
                    self.table("cell", weights),
                    self.table("node", potentials)
                )
            }
            Step::EachCard { tags, induction, assume, steps } => {
                let induction = match induction {
                    Induction::Rising => "Rising",
                    Induction::Falling => "Falling",
                };
                let (tags, assume) = (self.tags(tags), self.table("edge", assume));
                format!("EachCard {tags} {induction} {assume} {}", self.steps(steps))
            }
        }
    }

    fn tags(&mut self, Tags { marks, automaton }: &Tags) -> String {
        let rows = joined(automaton.iter().map(|row| format!("[{}]", joined(row, "; "))), ";\n  ");
        self.define("tags", format!("{{| marks := {marks}; automaton := [\n  {rows}]%N |}}"))
    }

    fn table<const K: usize>(
        &mut self,
        entry: &str,
        entries: &[([u64; K], impl Copy + Into<i64>)],
    ) -> String {
        self.numbers.extend(entries.iter().flat_map(|&(key, _)| key));
        let line = |&(key, value): &([u64; K], _)| match Into::<i64>::into(value) {
            value @ 0.. => format!("{entry} n{} {value}", joined(key, " n")),
            value => format!("{entry} n{} ({value})", joined(key, " n")),
        };
        let chunks = entries.chunks(CHUNK).map(|chunk| {
            self.define("table", format!("[\n  {}]", joined(chunk.iter().map(line), ";\n  ")))
        });
        format!("(concat [{}])", joined(chunks, "; "))
    }
}

fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
