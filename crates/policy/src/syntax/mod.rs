//! Parses a rule file, a line at a time.
//!
//! Each line is first brought to one plain `spelling`. A `cursor` cuts that into tokens, `word`
//! says what a word means, and `line` and `expression` descend through the grammar. A mistake is
//! found in the plain spelling and reported in the line as it was written.

mod cursor;
mod expression;
mod line;
mod spelling;
mod term;
mod word;

use crate::{RulesError, SyntaxError, rule::Rule, text};
use cursor::Mistake;
use word::NamedCards;

/// The rules of `source`, in order: at least one.
pub(crate) fn parse(source: &str, origin: &str) -> Result<Vec<Rule>, RulesError> {
    let locate = |line: (usize, &str), Mistake { span, message, fix }| {
        let span = spelling::written_span(line.1, span);
        RulesError::Syntax(Box::new(SyntaxError::new(origin, line, span, message, fix)))
    };
    let (mut rules, mut first_a, mut king_or_queen) = (vec![], None, false);
    for line @ (number, written) in (1..).zip(text::lines(source)) {
        let plain = spelling::plain(written);
        if plain.is_empty() {
            continue;
        }
        let mut named = NamedCards::default();
        rules.push(line::parse(number, &plain, &mut named).map_err(|wrong| locate(line, wrong))?);
        first_a = first_a.or(named.first_a.map(|span| (line, span)));
        king_or_queen |= named.king_or_queen;
    }
    match first_a {
        Some((line, span)) if !king_or_queen => {
            let message = "`A` could be the ace or a name, as this file names no king or queen";
            let fix = "write `ace` or `1` for the card, or `a` for a name";
            Err(locate(line, Mistake::new(span, message, fix)))
        }
        _ if rules.is_empty() => Err(RulesError::NoRule { origin: origin.into() }),
        _ => Ok(rules),
    }
}
