//! Seeded fuzzing of the readers: garbled input gives an error or a sound result, and never a panic.
//!
//! Set `GARBLED_CASES` to a factor for a longer run.

use std::fs;

use immobilizer::{Report, Rules, State, Summary, catalog, check, verify_policy};
use immobilizer_testkit::fixture_path;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

const PIECES: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "4",
    "65535",
    "65536",
    "18446744073709551615",
    "-1",
    "1e999",
    "null",
    "true",
    "\"",
    "[]",
    "{",
    "}",
    ",",
    ":",
    "|",
    "-",
    "*",
    "_",
    "%",
    "(",
    ")",
    "<",
    "==",
    "->",
    "#",
    "\n",
    " ",
    " if ",
    " not ",
    " or ",
    "any",
    "n",
    "a",
    "A",
    "K",
    "L",
    "→",
    "ﬃ",
    "İ",
    "\u{301}",
    "\0",
    "left",
    "right",
    "cycle",
    "trap",
    "no_move",
    "refuted",
    "proved",
    "random",
    "every",
];

/// Copies of `text` with up to three words or characters replaced, dropped or doubled.
fn garbled(text: &str, cases: usize) -> impl Iterator<Item = String> {
    let scale = std::env::var("GARBLED_CASES").map_or(1, |factor| factor.parse().unwrap());
    let words: Vec<char> = text.chars().collect();
    let alike = |a: &char, b: &char| a.is_alphanumeric() && b.is_alphanumeric();
    let words: Vec<String> = words.chunk_by(alike).map(String::from_iter).collect();
    (0..cases * scale).map(move |seed| {
        let (mut words, mut dice) = (words.clone(), Xoshiro256PlusPlus::seed_from_u64(seed as u64));
        for _ in 0..dice.random_range(1..=3) {
            let (at, other) =
                (dice.random_range(0..words.len()), words.choose(&mut dice).unwrap().clone());
            let piece = PIECES.choose(&mut dice).unwrap().to_string();
            words[at] =
                [piece, other, String::new(), words[at].repeat(2)][dice.random_range(0..4)].clone();
        }
        words.concat()
    })
}

#[test]
fn garbled_rules_are_refused_or_verified() {
    let (mut read, mut refused) = (0, 0);
    for text in catalog::entries().iter().flat_map(|entry| garbled(entry.source, 1000)) {
        match text.parse::<Rules>() {
            Ok(rules) => {
                read += usize::from(!verify_policy(3, &rules).unwrap().explain(&rules).is_empty())
            }
            Err(error) => refused += usize::from(!error.to_string().contains('\0')),
        }
    }
    assert!(read > 500 && refused > 500);
}

#[test]
fn a_garbled_state_is_refused_or_reads_back_as_it_prints() {
    let texts = ["3 2 | - | 1", "Q, K | | A", "10 20 30 40 | 50 | -"];
    let states: Vec<State> =
        texts.iter().flat_map(|t| garbled(t, 3000)).filter_map(|t| t.parse().ok()).collect();
    assert!(
        states.len() > 500
            && states.iter().all(|state| state.to_string().parse().as_ref() == Ok(state))
    );
}

#[test]
fn a_garbled_report_never_refutes_a_policy_that_wins() {
    let (fzy, mut read) = (catalog::fzy(), 0);
    for name in ["trapped", "conway", "rarely-fails", "auslander-as-posted", "free-choice"] {
        let path = fixture_path(&format!("format-1/{name}.jsonl"));
        let (rules, text) = (
            Rules::from_path(path.with_extension("rules")).unwrap(),
            fs::read_to_string(path).unwrap(),
        );
        for reports in text
            .lines()
            .flat_map(|line| garbled(line, 1500))
            .filter_map(|t| Report::read_all(&t).ok())
        {
            let report = &reports[0];
            assert!(
                !report.explain(&rules).is_empty() && !Summary(&reports).to_string().is_empty()
            );
            assert!(!check(report, &fzy).is_ok_and(|checked| checked.is_confirmed()));
            if check(report, &rules).is_ok_and(|checked| checked.is_confirmed()) {
                assert!(verify_policy(report.cards, &rules).unwrap().is_refuted());
            }
            read += 1;
        }
    }
    assert!(read > 1000);
}
