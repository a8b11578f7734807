//! Brings the many ways to type a line to one.
//!
//! The plain spelling has no comment, single spaces, and ASCII for each full-width character, dash,
//! arrow and comparison sign. Characters are folded one at a time, so that each plain character
//! comes from one written character, where an error can point.

use std::ops::Range;

use immobilizer_state::{NumeralError, fold};

use super::cursor::{Mistake, Parsed};
use crate::text::is_invisible;

/// The plain spelling of `line`; empty if it holds no rule.
pub(super) fn plain(line: &str) -> Parsed<String> {
    let mut plain = String::new();
    match respell(line, |c, _| plain.push(c)) {
        None => Ok(plain),
        Some(error @ NumeralError(numeral)) => {
            let span = plain.len() - numeral.len_utf8()..plain.len();
            Err(Mistake::new(span, error.to_string(), NumeralError::FIX))
        }
    }
}

/// The bytes of `line` that the bytes `span` of its plain spelling came from.
pub(super) fn written_span(line: &str, span: Range<usize>) -> Range<usize> {
    let (mut at, mut start, mut end) = (0, None, 0);
    respell(line, |c, written| {
        if at < span.end {
            end = written.end;
            start = start.or((at >= span.start).then_some(written.start));
        }
        at += c.len_utf8();
    });
    start.unwrap_or(end)..end
}

/// Calls `emit` with each plain character and the bytes of `line` it came from.
///
/// A numeral that has no plain spelling is the last character emitted, and is returned.
fn respell(line: &str, mut emit: impl FnMut(char, Range<usize>)) -> Option<NumeralError> {
    let (mut begun, mut space) = (false, false);
    for (at, written) in line.char_indices() {
        let mut put = |c: char| {
            if c.is_whitespace() {
                space = begun;
                return;
            }
            if space {
                emit(' ', at..at);
            }
            (begun, space) = (true, false);
            emit(c, at..at + written.len_utf8());
        };
        match written {
            '#' | '＃' | '﹟' => break,
            _ if written.is_ascii() => put(written),
            _ if is_invisible(written) => {}
            _ => match fold(written) {
                Ok(folded) => folded.for_each(|c| match in_ascii(c) {
                    Some(ascii) => ascii.chars().for_each(&mut put),
                    None => put(c),
                }),
                Err(error) => {
                    put(written);
                    return Some(error);
                }
            },
        }
    }
    None
}

/// The signs that folding leaves alone.
fn in_ascii(c: char) -> Option<&'static str> {
    Some(match c {
        // Hyphens and dashes, the minus sign, and what the minus key gives on a Japanese keyboard.
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{30FC}' => "-",
        // The last is the Wingdings arrow that Word makes of `-->`.
        '→' | '⟶' | '➔' | '➝' | '➞' | '➡' | '\u{F0E0}' => "->",
        '≤' | '≦' | '⩽' => "<=",
        '≥' | '≧' | '⩾' => ">=",
        '≠' => "!=",
        '∗' => "*",
        '、' => ",",
        _ => return None,
    })
}
