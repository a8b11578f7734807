//! What a word means in a pattern or a guard, and the words that could mean two things.

use std::ops::Range;

use super::{
    cursor::{Cursor, Mistake, Parsed, in_word},
    line::Names,
};
use crate::{Rules, Symbol, text::head};

const KEYWORDS: [&str; 5] = ["if", "and", "or", "not", "any"];
const CARDS: [(u32, &str, &str); 3] = [(1, "A", "ace"), (2, "K", "king"), (3, "Q", "queen")];

pub(super) enum Word<'a> {
    /// Digits, or a named card.
    Number(u32),
    /// `n`, the number of cards.
    Cards,
    Name(&'a str),
}

/// What a line says that its rule does not keep: mostly the words whose meaning depends on the rest
/// of the file, by their bytes in the line.
#[derive(Default)]
pub(super) struct Mentions {
    /// `A` is the ace only in a file with a king or queen.
    pub(super) first_a: Option<Range<usize>>,
    pub(super) king_or_queen: bool,
    /// The names in the patterns that some guard must use.
    pub(super) bound: Vec<Range<usize>>,
    /// Such names in the guard.
    pub(super) used: Vec<Range<usize>>,
    /// The guard as it was written, in postfix order.
    pub(super) postfix: Vec<Symbol>,
}

/// The meaning of the current token, which is not passed; `None` for a keyword or a sign.
pub(super) fn read<'a>(cursor: &Cursor<'a>, mentions: &mut Mentions) -> Parsed<Option<Word<'a>>> {
    let word = cursor.token();
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        return number(cursor).map(|number| Some(Word::Number(number)));
    }
    if !word.starts_with(in_word) || KEYWORDS.iter().any(|keyword| cursor.is(keyword)) {
        return Ok(None);
    }
    for (card, letter, name) in CARDS {
        if word == letter || cursor.is(name) {
            mentions.king_or_queen |= card > 1;
            if word == "A" {
                mentions.first_a.get_or_insert(cursor.span());
            }
            return Ok(Some(Word::Number(card)));
        }
        if card > 1 && cursor.is(letter) {
            let fix = format!("write `{letter}` or `{name}` for the card, or pick a name like `x`");
            return Err(cursor.refuse(&format!("could be the {name} or a name"), fix));
        }
    }
    if cursor.is("n") {
        Ok(Some(Word::Cards))
    } else if word.contains(char::is_uppercase) {
        let lower = head(word, 24).to_lowercase();
        let fix = format!("write `{lower}` for a name, or a number, `A`, `K` or `Q` for a card");
        Err(cursor.refuse("is no card, and a name has no capitals", fix))
    } else if word.starts_with(char::is_lowercase) {
        Ok(Some(Word::Name(word)))
    } else {
        let fix = "start a name with a lower-case letter, and put spaces between patterns";
        Err(cursor.refuse("is neither a card nor a name", fix))
    }
}

fn number(cursor: &Cursor) -> Parsed<u32> {
    if !cursor.token().bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(cursor.refuse("is not a number", "write digits alone, with a space after them"));
    }
    cursor.token().parse().map_err(|_| {
        cursor.refuse("is too large", format!("write a number up to {}", Rules::MAX_NUMBER))
    })
}

/// The mistake of using the current token in a guard, when the patterns bind only `names`.
pub(super) fn unknown(cursor: &Cursor, names: Names) -> Mistake {
    let bound = names.into_iter().flatten().map(|name| format!("`{}`, ", head(name, 24)));
    let bound: String = bound.collect();
    let fix = format!("bind it in one of this rule's patterns, or write {bound}`n` or a number");
    cursor.refuse("is an unknown name", fix)
}

/// What a guard has in place of a sign from another language.
pub(super) fn fix_for_sign(sign: &str) -> Option<&'static str> {
    Some(match sign {
        "=" => "write `==` to compare",
        "=<" => "write `<=`",
        "=>" => "write `>=` to compare, and `:` before the move",
        "<>" => "write `!=`",
        "&&" | "&" | "," | "∧" => "write `and`",
        "||" | "|" | "∨" => "write `or`",
        "!" | "~" | "¬" => "write `not`",
        "*" | "/" | "^" | "." => "a guard has whole numbers with `+`, `-` and `%` only",
        "[" | "]" | "{" | "}" => "write round brackets",
        _ => return None,
    })
}
