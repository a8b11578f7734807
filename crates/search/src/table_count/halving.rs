//! Halves the work by the symmetry of the middle and right stacks.
//!
//! A view with only a left stack is its own mirror image and has two moves, each the image of the
//! other. So of a table and its image, exactly one takes the first.

use immobilizer_state::{Moves, View};

use crate::mirror;

/// Keeps one table of each mirrored pair, if the tables come in pairs. Returns how many tables each
/// one kept stands for.
pub(super) fn break_symmetry(views: &mut [(View, Moves)]) -> u64 {
    let image = |&(view, moves): &(View, Moves)| {
        (mirror::of_view(view), moves.iter().map(mirror::of_move).collect())
    };
    let is_symmetric = views.iter().all(|entry| views.contains(&image(entry)));
    match views.iter_mut().find(|(view, _)| view.middle.is_none() && view.right.is_none()) {
        Some((_, moves)) if is_symmetric => {
            *moves = moves.first().into();
            2
        }
        _ => 1,
    }
}
