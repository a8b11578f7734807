//! Why a rule file was refused, and how that is shown.

use std::{fmt, io, ops::Range};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::{Rules, text};

/// Why there are no [`Rules`]. An `origin` is a path, or whatever else names the input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The input could not be read.
    #[error("cannot read {origin}: {cause}")]
    Read {
        /// The input.
        origin: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The input is longer than [`Rules::MAX_BYTES`].
    #[error(
        "{origin} is larger than {} MiB, the limit for a rule file; \
         use patterns and guards to cover many views with one rule",
        Rules::MAX_BYTES >> 20
    )]
    TooLarge {
        /// The input.
        origin: String,
    },
    /// The input has only comments and blank lines.
    #[error("{origin} has no rule; write one a line, such as `a b * if a < b : L -> M`")]
    NoRule {
        /// The input.
        origin: String,
    },
    /// A line is not a rule.
    #[error(transparent)]
    Syntax(Box<SyntaxError>),
}

/// A mistake at one place in a rule file. It displays with its line, a marker and a fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// The path, or whatever else names the input.
    pub origin: String,
    /// The line, from 1.
    pub line: usize,
    /// The column, in characters from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// What to write instead.
    pub fix: String,
    /// The printable surroundings of the mistake.
    excerpt: String,
    /// The mistake's bytes in `excerpt`.
    marked: Range<usize>,
}

/// How many characters an excerpt shows before the mistake, of it, and after it.
const EXCERPT: [usize; 3] = [60, 30, 30];

impl SyntaxError {
    /// The error for the bytes `span` of `source`, which is the text of line number `line`.
    pub(crate) fn new(
        origin: &str,
        (line, source): (usize, &str),
        span: Range<usize>,
        message: String,
        fix: String,
    ) -> SyntaxError {
        let before = text::tail(&source[..span.start], EXCERPT[0]);
        let mistake = text::head(&source[span.clone()], EXCERPT[1]);
        let after = text::head(&source[span.end..], EXCERPT[2]);
        SyntaxError {
            origin: origin.into(),
            line,
            column: source[..span.start].chars().count() + 1,
            message,
            fix,
            marked: before.len()..before.len() + mistake.len(),
            excerpt: before + &mistake + &after,
        }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SyntaxError { origin, line, column, message, fix, excerpt, marked } = self;
        let marker = AnnotationKind::Primary.span(marked.clone());
        let report = Level::ERROR
            .no_name()
            .primary_title(format!("{origin}:{line}:{column}: {message}"))
            .element(Snippet::source(excerpt).line_start(*line).annotation(marker))
            .element(Level::HELP.message(fix));
        // The excerpt is already cut to length, so the renderer gets room for all of it.
        f.write_str(&Renderer::plain().term_width(400).render(&[report]))
    }
}

impl std::error::Error for SyntaxError {}
