//! Writes a policy as a short rule file, and proves the file.
//!
//! The text is parsed back as it will be printed, and must have the table of the policy. The engine sees
//! nothing but a table, so its proofs of the policy carry over, and the merging of cases need not be
//! trusted. The proofs that are quick are made again, so a search's own short cuts need not be either.

mod case;
mod cover;

use std::ops::RangeInclusive;

use immobilizer_analysis::Explicit;
use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::{Policy, Rules, Table};
use immobilizer_report::{Outcome, Report, check, counted, wrapped};
use immobilizer_state::View;

use crate::{Found, SearchError};

/// The name of a policy that was found.
const NAME: &str = "found";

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

/// Through this many cards a proof takes so little time that no limit applies to it.
const QUICK_PROOF: usize = 9;

/// A policy that wins for each of `cards`. Past [`QUICK_PROOF`] cards the engine has proved that.
pub(crate) struct Winner<'a> {
    pub(crate) policy: &'a dyn Policy,
    pub(crate) cards: RangeInclusive<usize>,
    /// The proof for the most cards, which may be missing only if it is quick.
    pub(crate) proof: Option<Outcome>,
}

/// Writes the `winner` under the sentences in `notes`.
///
/// # Panics
///
/// If the policy loses, which is a fault of the search that found it.
pub(crate) fn finish(
    winner: Winner,
    scope: Scope,
    notes: &[String],
    is_optimal: bool,
    stop: Option<Stop>,
) -> Result<Found, SearchError> {
    let body = body(winner.policy, winner.cards.clone(), scope);
    seal(winner, &body, notes, is_optimal, stop)
}

/// [`finish`] for rules that are already written.
pub(crate) fn seal(
    Winner { policy, cards, proof }: Winner,
    body: &str,
    notes: &[String],
    is_optimal: bool,
    stop: Option<Stop>,
) -> Result<Found, SearchError> {
    let mut quick = None;
    for count in cards.clone().take_while(|&count| count <= QUICK_PROOF) {
        let table = Table::compile(count, policy)?;
        let outcome = Explicit::default().verify(&table, &Watch::default(), &|_| ())?;
        outcome.stop.map_or(Ok(()), Err)?;
        assert!(outcome.is_proved(), "a search hands over only policies that win: {outcome:?}");
        quick = Some(outcome);
    }
    let report = proof.or(quick).expect("there is a proof").into_report(NAME);
    let figures = figures(&cards, &report);
    let comments: String = notes.iter().chain([&figures]).map(|note| comment(note)).collect();
    let rules = parse(&(comments + body));
    for count in cards {
        assert_eq!(Table::compile(count, &rules)?, Table::compile(count, policy)?);
    }
    check(&report, &rules).expect("the engine's proof survives its replay");
    Ok(Found { rules, report, is_optimal, stop })
}

fn parse(text: &str) -> Rules {
    text.parse::<Rules>().expect("the rules that are written can be read").named(NAME)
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
    wrapped(note, WIDTH - 2).iter().map(|line| format!("# {line}\n")).collect()
}

#[cfg(test)]
mod tests {
    use immobilizer_policy::catalog;

    use super::*;

    #[test]
    fn a_comparison_policy_is_written_for_every_number_of_cards() {
        let fzy = catalog::fzy();
        let found = finish(
            Winner { policy: &fzy, cards: 1..=4, proof: None },
            Scope::AnyCards,
            &["A note.".into()],
            false,
            None,
        )
        .unwrap();
        assert_eq!(Table::compile(12, &found.rules), Table::compile(12, &fzy));
        assert!(found.rules.lines().len() <= fzy.lines().len(), "{}", found.rules.source());
        assert!(found.rules.source().starts_with("# A note.\n# Proved for 1 to 4 cards."));
    }

    #[test]
    fn a_table_is_written_with_its_cases_merged() {
        let conway = catalog::get("conway").unwrap();
        let found = finish(
            Winner { policy: &conway, cards: 5..=5, proof: None },
            Scope::TheseCards,
            &[],
            false,
            None,
        )
        .unwrap();
        assert_eq!(Table::compile(5, &found.rules), Table::compile(5, &conway));
        assert!(found.rules.lines().len() < View::all(5).count() / 3, "{}", found.rules.source());
    }
}
