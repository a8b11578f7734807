//! Cuts a plainly spelled line into tokens, and describes a token that does not belong.
//!
//! A token is a word, a two-character sign or any other single character. The grammar refuses what
//! it does not know, so cutting cannot fail and an accepted line holds no control character.

use std::ops::Range;

use crate::text::head;

/// A mistake at the bytes `span` of a plainly spelled line.
pub(super) struct Mistake {
    pub(super) span: Range<usize>,
    pub(super) message: String,
    pub(super) fix: String,
}

pub(super) type Parsed<T> = Result<T, Mistake>;

impl Mistake {
    pub(super) fn new(
        span: Range<usize>,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Mistake {
        Mistake { span, message: message.into(), fix: fix.into() }
    }
}

/// The language's signs of two characters, then those of other languages that get their own fix.
const SIGNS: [&str; 10] = ["->", "<=", ">=", "==", "!=", "=>", "=<", "<>", "&&", "||"];

pub(super) struct Cursor<'a> {
    line: &'a str,
    /// The current token; empty at the end of the line.
    span: Range<usize>,
    /// Where the token before it ends.
    passed: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(line: &'a str) -> Cursor<'a> {
        let mut cursor = Cursor { line, span: 0..0, passed: 0 };
        cursor.advance();
        cursor
    }

    pub(super) fn token(&self) -> &'a str {
        &self.line[self.span()]
    }

    pub(super) fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The bytes from `start` to the end of the last token passed.
    pub(super) fn since(&self, start: usize) -> Range<usize> {
        start..self.passed
    }

    pub(super) fn advance(&mut self) {
        self.passed = self.span.end;
        let rest = self.line[self.passed..].trim_start_matches(' ');
        let length = match rest.chars().next() {
            None => 0,
            Some(c) if in_word(c) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
            Some(_) if rest.get(..2).is_some_and(|pair| SIGNS.contains(&pair)) => 2,
            Some(c) => c.len_utf8(),
        };
        let start = self.line.len() - rest.len();
        self.span = start..start + length;
    }

    /// Whether the current token is `token`, in any letter case.
    pub(super) fn is(&self, token: &str) -> bool {
        self.token().eq_ignore_ascii_case(token)
    }

    /// Passes the current token if it is `token`.
    pub(super) fn eat(&mut self, token: &str) -> bool {
        let found = self.is(token);
        if found {
            self.advance();
        }
        found
    }

    /// The current token, quoted, short and printable.
    pub(super) fn quoted(&self) -> String {
        match self.token().chars().next() {
            None => "the end of the line".into(),
            Some(c) if c.is_control() => format!("the control character U+{:04X}", u32::from(c)),
            Some(_) => format!("`{}`", head(self.token(), 24)),
        }
    }

    /// A mistake at the current token, in a message that opens with that token.
    pub(super) fn refuse(&self, because: &str, fix: impl Into<String>) -> Mistake {
        Mistake::new(self.span(), format!("{} {because}", self.quoted()), fix)
    }

    /// The mistake of finding the current token in place of `wanted`.
    pub(super) fn expected(&self, wanted: &str, fix: &str) -> Mistake {
        let fix = match self.token() {
            "\0" | "\u{FFFD}" => "save the file as UTF-8, or as UTF-16 with a byte-order mark",
            "\u{1B}" => "remove the terminal's colour codes, and save the file as plain text",
            _ => fix,
        };
        Mistake::new(self.span(), format!("expected {wanted}, found {}", self.quoted()), fix)
    }
}

pub(super) fn in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
