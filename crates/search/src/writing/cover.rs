//! Merges a policy's answers into few rules, of which the first that matches decides.
//!
//! A case can be the next rule when all its views that no earlier rule decides share a move. Taking
//! the one that decides most is the greedy way to a short list. Greed leaves rules that later ones
//! would have covered anyway, so those are dropped at the end.

use std::cmp::Reverse;

use immobilizer_state::Moves;

use super::case::{Case, Tops};

/// Rules that give these answers. Among equally good cases the earlier is taken.
pub(super) fn cover(answers: &[(Tops, Moves)], cases: &[Case]) -> Vec<(Case, Moves)> {
    let mut open = answers.to_vec();
    let mut rules = vec![];
    let next = |open: &[_]| {
        let rules = cases.iter().filter_map(|case| Some((*case, shared_move(case, open)?)));
        rules.min_by_key(|&(_, (_, views))| Reverse(views))
    };
    while let Some((case, (moves, _))) = next(&open) {
        open.retain(|&(tops, _)| !case.matches(tops));
        rules.push((case, moves));
    }
    assert!(gives(&rules, answers), "each view has a case to itself");
    for at in (0..rules.len()).rev() {
        let rule = rules.remove(at);
        if !gives(&rules, answers) {
            rules.insert(at, rule);
        }
    }
    rules
}

/// The move that the views of `case` share, if they do, and how many they are.
fn shared_move(case: &Case, open: &[(Tops, Moves)]) -> Option<(Moves, usize)> {
    let mut matched = open.iter().filter(|&&(tops, _)| case.matches(tops)).map(|&(_, moves)| moves);
    let first = matched.next().filter(|moves| !moves.is_empty())?;
    matched.try_fold((first, 1), |(_, views), moves| (moves == first).then_some((first, views + 1)))
}

fn gives(rules: &[(Case, Moves)], answers: &[(Tops, Moves)]) -> bool {
    answers.iter().all(|&(tops, answer)| {
        let rule = rules.iter().find(|(case, _)| case.matches(tops));
        rule.map_or(Moves::NONE, |&(_, moves)| moves) == answer
    })
}
