//! Text on its way in from a file, and on its way out to a terminal.

use std::{borrow::Cow, iter};

/// Decodes a file as UTF-8, or as UTF-16 if its byte-order mark says so.
///
/// The mark is dropped, and invalid bytes become U+FFFD.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The lines of `text`, each ended by LF, CRLF or a lone CR.
pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let (line, rest) = text.split_at(text.find(['\n', '\r']).unwrap_or(text.len()));
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line)
    })
}

/// Whether `c` takes no room: a soft hyphen, a zero-width space or joiner, or a direction mark.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}')
}

/// `text` without anything that a terminal would obey instead of showing.
pub(crate) fn as_seen(text: &str) -> String {
    let shown = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().filter(|&c| !is_invisible(c)).map(shown).collect()
}

/// The first `length` characters of `text`, printable, with `...` for any others.
pub(crate) fn head(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((cut, _)) => as_seen(&text[..cut]) + "...",
        None => as_seen(text),
    }
}

/// The last `length` characters of `text`, printable, with `...` for any others.
pub(crate) fn tail(text: &str, length: usize) -> String {
    match text.char_indices().nth_back(length) {
        Some((cut, c)) => format!("...{}", as_seen(&text[cut + c.len_utf8()..])),
        None => as_seen(text),
    }
}
