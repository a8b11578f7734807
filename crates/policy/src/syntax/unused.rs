//! Finds the words that stand as names but were meant as something else.
//!
//! Any lower-case word in a pattern is a name, and matches any card. So do `empty`, `jack` and
//! `kign`, and a policy written with them could be proved though it is not the one meant. No list
//! holds all such words. What they share is that no guard uses them.

use std::ops::Range;

use super::cursor::Mistake;
use crate::text::head;

/// The words that say where a card lies, or only that it is one. A word comes before its prefixes.
const WORDS: [&str; 8] = ["left", "middle", "mid", "centre", "center", "right", "top", "card"];

/// Whether `name` is a mistake unless some guard of the file uses it.
pub(super) fn needs_a_use(name: &str) -> bool {
    let has_two_letters = name.chars().filter(|c| c.is_alphabetic()).nth(1).is_some();
    has_two_letters && !is_place_or_card(name)
}

/// As `top`, `left_top`, `card2`, `card_a` and `ltop` are, and `no_card` and `stop` are not.
fn is_place_or_card(name: &str) -> bool {
    let mut parts = name.split(|c: char| !c.is_alphabetic());
    WORDS.iter().any(|word| name.contains(word))
        && parts.all(|part| part.chars().count() == 1 || is_compound(part))
}

/// Whether `part` is nothing but those words and the letters of the stacks.
fn is_compound(mut part: &str) -> bool {
    let pieces = || WORDS.into_iter().chain(["l", "m", "r"]);
    while let Some(rest) = pieces().find_map(|piece| part.strip_prefix(piece)) {
        part = rest;
    }
    part.is_empty()
}

/// The mistake of binding `name` at `span` in a file that never uses it.
pub(super) fn mistake(name: &str, span: Range<usize>) -> Mistake {
    let name = head(name, 24);
    let message =
        format!("`{name}` is read as a name, so it matches any card, and no guard uses it");
    let fix = "write `-` for an empty stack, a number for one card, `_` for any card, \
               or `*` for anything";
    Mistake::new(span, message, fix)
}
