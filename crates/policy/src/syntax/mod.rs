//! Parses a rule file, a line at a time.
//!
//! Each line is first brought to one plain `spelling`. A `cursor` cuts that into tokens, `word`
//! says what a word means, and `line` and `expression` descend through the grammar. A mistake is
//! found in the plain spelling and reported in the line as it was written.
//!
//! `habit` names the cause of some mistakes better than the grammar can, and `unused` finds those
//! that the grammar lets through.

mod cursor;
mod expression;
mod habit;
mod line;
mod spelling;
mod term;
mod unused;
mod word;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{RulesError, Symbol, SyntaxError, rule::Rule, text};
use cursor::Mistake;
use word::Mentions;

/// The guard of `rule` as it was written, in postfix order.
pub(crate) fn postfix(rule: &Rule) -> Vec<Symbol> {
    let mut mentions = Mentions::default();
    let parsed = line::parse(rule.line, &rule.text, &mut mentions);
    assert!(parsed.is_ok(), "a rule keeps the text that it was parsed from");
    mentions.postfix
}

/// The rules of `source`, in order: at least one.
pub(crate) fn parse(source: &str, origin: &str) -> Result<Vec<Rule>, RulesError> {
    let locate = |line: (usize, &str), Mistake { span, message, fix }| {
        let span = spelling::written_span(line.1, span);
        RulesError::Syntax(Box::new(SyntaxError::new(origin, line, span, message, fix)))
    };
    let (mut rules, mut first_a, mut king_or_queen) = (vec![], None, false);
    let (mut first_bound, mut used) = (FxHashMap::default(), FxHashSet::default());
    for line @ (number, written) in (1..).zip(text::lines(source)) {
        let plain = spelling::plain(written).map_err(|wrong| locate(line, wrong))?;
        if plain.is_empty() {
            continue;
        }
        let mut mentions = Mentions::default();
        let rule = line::parse(number, &plain, &mut mentions);
        rules.push(rule.map_err(|wrong| locate(line, habit::explain(&plain, wrong)))?);
        first_a = first_a.or(mentions.first_a.map(|span| (line, span)));
        king_or_queen |= mentions.king_or_queen;
        for span in mentions.bound {
            first_bound.entry(plain[span.clone()].to_owned()).or_insert((line, span));
        }
        used.extend(mentions.used.into_iter().map(|span| plain[span].to_owned()));
    }
    let never_used = first_bound.into_iter().filter(|(name, _)| !used.contains(name));
    let first = never_used.min_by_key(|(_, ((number, _), span))| (*number, span.start));
    if let Some((name, (line, span))) = first {
        return Err(locate(line, unused::mistake(&name, span)));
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
