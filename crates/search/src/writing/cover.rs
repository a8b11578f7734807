//! Merges a policy's answers into few rules, of which the first that matches decides.
//!
//! A case can be the next rule when all its views that no earlier rule decides share a move. Taking
//! the one that decides most is the greedy way to a short list. Several of the best drafts are kept
//! at each length, since greed alone often misses a shorter one. Rules that later ones would have
//! covered anyway are dropped at the end.

use immobilizer_state::Moves;
use rustc_hash::FxHashSet;

use super::case::{Case, Tops};

/// Roughly how many times a view is matched against a case for each rule written.
const WORK_PER_RULE: usize = 2_000_000;

/// The first rules of a file, and the answers that they leave to later ones.
#[derive(Clone)]
struct Draft {
    rules: Vec<(Case, Moves)>,
    open: Vec<(Tops, Moves)>,
}

/// Rules that give these answers. Among equally good cases the earlier is taken.
pub(super) fn cover(answers: &[(Tops, Moves)], cases: &[Case]) -> Vec<(Case, Moves)> {
    let width = WORK_PER_RULE.div_ceil(answers.len() * cases.len());
    let mut drafts = vec![Draft { rules: vec![], open: answers.to_vec() }];
    while drafts[0].open.iter().any(|(_, moves)| !moves.is_empty()) {
        drafts = longer(&drafts, cases, width);
    }
    let mut rules = drafts.swap_remove(0).rules;
    for at in (0..rules.len()).rev() {
        let rule = rules.remove(at);
        if !gives(&rules, answers) {
            rules.insert(at, rule);
        }
    }
    rules
}

/// The `width` drafts with one more rule that leave the least open, the best first.
fn longer(drafts: &[Draft], cases: &[Case], width: usize) -> Vec<Draft> {
    let mut steps = vec![];
    for draft in drafts {
        steps.extend(cases.iter().filter_map(|case| {
            let (moves, views) = shared_move(case, &draft.open)?;
            Some((draft.open.len() - views, draft, (*case, moves)))
        }));
    }
    steps.sort_by_key(|&(left, ..)| left);
    let extend = |(_, draft, rule): (_, &Draft, (Case, Moves))| {
        let mut draft = draft.clone();
        draft.open.retain(|&(tops, _)| !rule.0.matches(tops));
        draft.rules.push(rule);
        draft
    };
    let mut seen = FxHashSet::default();
    let is_new = |draft: &Draft| seen.insert(Vec::from_iter(draft.open.iter().map(|open| open.0)));
    steps.into_iter().map(extend).filter(is_new).take(width).collect()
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
