//! Winning tables for a search to start from.
//!
//! Annealing hardly ever turns a table that carries cards round the stacks one way into one that
//! carries them the other way. So a search for a table near given rules starts from both kinds.

use immobilizer_policy::{Policy, catalog};
use immobilizer_state::{Move, View};

use super::space::{Answers, Space};
use crate::mirror;

/// One winning table.
pub(super) fn one(space: &Space) -> Answers {
    let fzy = catalog::fzy();
    answers(space, |view| fzy.decide(view).first()).expect("fzy answers every view")
}

/// The catalogue's winning tables, each also with middle and right swapped.
pub(super) fn varied(space: &Space) -> Vec<Answers> {
    let policies = catalog::entries().iter().filter_map(|entry| catalog::get(entry.name));
    let tables = policies.flat_map(|policy| {
        let plain = |view| policy.decide(view).playable(view).first();
        let mirrored = |view| plain(mirror::of_view(view)).map(mirror::of_move);
        [answers(space, plain), answers(space, mirrored)]
    });
    tables.flatten().filter(|table| space.cycles(table).is_empty()).collect()
}

fn answers(space: &Space, answer: impl Fn(View) -> Option<Move>) -> Option<Answers> {
    space.views.iter().copied().map(answer).collect()
}
