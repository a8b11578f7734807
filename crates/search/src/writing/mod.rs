//! Writes a policy as a short rule file, and proves the file.
//!
//! The text is parsed back and verified as it will be printed, so neither a search nor the merging
//! of cases has to be trusted for the claim that the policy wins.

mod case;
mod cover;

use std::ops::RangeInclusive;

use immobilizer_analysis::Explicit;
use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::{Policy, Rules, Table};
use immobilizer_report::{Report, check, counted};
use immobilizer_state::View;

use crate::{Found, SearchError};

/// The width at which comments wrap.
const WIDTH: usize = 96;

/// Where the file must agree with the policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// For every number of cards. The policy must only compare the tops; the file names no card.
    AnyCards,
    /// On the views of the numbers of cards asked for.
    TheseCards,
}

/// Writes `policy` under the sentences in `notes`, and proves the text for each of `cards`.
///
/// No limit applies, so that a search that was stopped still hands over its best.
///
/// # Panics
///
/// If the policy loses, which is a fault of the search that found it.
pub(crate) fn finish(
    policy: &dyn Policy,
    cards: RangeInclusive<usize>,
    scope: Scope,
    notes: &[String],
    is_optimal: bool,
    stop: Option<Stop>,
) -> Result<Found, SearchError> {
    seal(&body(policy, cards.clone(), scope), cards, notes, is_optimal, stop)
}

/// [`finish`] for rules that are already written.
pub(crate) fn seal(
    body: &str,
    cards: RangeInclusive<usize>,
    notes: &[String],
    is_optimal: bool,
    stop: Option<Stop>,
) -> Result<Found, SearchError> {
    let bare = parse(body);
    let report = prove(&bare, cards.clone())?;
    let figures = figures(&cards, &report);
    let comments: String = notes.iter().chain([&figures]).map(|note| comment(note)).collect();
    // The comments quote the proof, so they come after it. The engine sees nothing but a table, so
    // equal tables carry the proof over to the whole text.
    let rules = parse(&(comments + body));
    for count in cards {
        assert_eq!(Table::compile(count, &rules)?, Table::compile(count, &bare)?);
    }
    Ok(Found { rules, report, is_optimal, stop })
}

fn parse(text: &str) -> Rules {
    text.parse::<Rules>().expect("the rules that are written can be read").named("found")
}

/// The rules, one a line, with their colons aligned.
pub(crate) fn body(policy: &dyn Policy, cards: RangeInclusive<usize>, scope: Scope) -> String {
    let (views, literals): (Vec<_>, _) = match scope {
        // Three cards show every shape.
        Scope::AnyCards => (View::all(3).collect(), 0),
        Scope::TheseCards => (cards.clone().flat_map(View::all).collect(), *cards.end() as u16),
    };
    let answer = |view: View| (view.numbers(), policy.decide(view).playable(view));
    let answers: Vec<_> = views.into_iter().map(answer).collect();
    let rules = cover::cover(&answers, &case::Case::all(literals));
    let heads: Vec<_> = rules.iter().map(|(case, _)| case.to_string()).collect();
    let width = heads.iter().map(String::len).max().unwrap_or(0);
    let line = |(head, (_, moves))| format!("{head:width$} : {moves}\n");
    heads.iter().zip(rules).map(line).collect()
}

/// Proves `rules` for each of `cards`, and returns the proof for the largest.
fn prove(rules: &Rules, cards: RangeInclusive<usize>) -> Result<Report, SearchError> {
    let mut last = None;
    for count in cards {
        let table = Table::compile(count, rules)?;
        let mut report = Explicit::default().verify(&table, &Watch::default())?;
        if let Some(detail) = report.reason.and(report.detail.as_ref()) {
            return Err(SearchError::Refused(format!("the policy cannot be proved: {detail}")));
        }
        assert!(report.is_proved(), "a search hands over only policies that win:\n{report}");
        check(&report, rules).expect("the engine's proof survives its replay");
        report.policy.name = rules.name().into();
        last = Some(report);
    }
    last.ok_or_else(|| SearchError::Refused("the range of cards is empty".into()))
}

fn figures(cards: &RangeInclusive<usize>, report: &Report) -> String {
    let largest = counted(*cards.end() as u64, "card");
    let (worst, mean) = report.worst().zip(report.mean()).expect("a proof has its figures");
    let moves = format!("worst case {}, mean {mean:.2}", counted(worst, "move"));
    match cards.start() == cards.end() {
        true => format!("Proved for {largest}: {moves}."),
        false => format!("Proved for {} to {largest}. With {largest}: {moves}.", cards.start()),
    }
}

/// `note` as lines of comment.
fn comment(note: &str) -> String {
    let mut lines = vec![String::from("#")];
    for word in note.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(format!("# {word}")),
        }
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use immobilizer_policy::catalog;

    use super::*;

    #[test]
    fn a_comparison_policy_is_written_for_every_number_of_cards() {
        let fzy = catalog::fzy();
        let found = finish(&fzy, 1..=4, Scope::AnyCards, &["A note.".into()], false, None).unwrap();
        assert_eq!(Table::compile(12, &found.rules), Table::compile(12, &fzy));
        assert!(found.rules.lines().len() <= fzy.lines().len(), "{}", found.rules.source());
        assert!(found.rules.source().starts_with("# A note.\n# Proved for 1 to 4 cards."));
    }

    #[test]
    fn a_table_is_written_with_its_cases_merged() {
        let conway = catalog::get("conway").unwrap();
        let found = finish(&conway, 5..=5, Scope::TheseCards, &[], false, None).unwrap();
        assert_eq!(Table::compile(5, &found.rules), Table::compile(5, &conway));
        assert!(found.rules.lines().len() < View::all(5).count() / 3, "{}", found.rules.source());
    }
}
