//! Halves the work by the symmetry of the middle and right stacks.
//!
//! Swapping them keeps the goal, so a table wins exactly when its mirror image does. A view with
//! only a left stack is its own image and has two moves, each the image of the other. So of a table
//! and its image, exactly one takes the first.

use immobilizer_state::{Move, Moves, Stack, View};

/// Keeps one table of each mirrored pair, if the tables come in pairs. Returns how many tables each
/// one kept stands for.
pub(super) fn break_symmetry(views: &mut [(View, Moves)]) -> u64 {
    let swap = |stack| match stack {
        Stack::Left => Stack::Left,
        Stack::Middle => Stack::Right,
        Stack::Right => Stack::Middle,
    };
    let image = |&(view, moves): &(View, Moves)| {
        let moves = moves.iter().map(|step| Move::new(swap(step.from), swap(step.to)));
        (View { middle: view.right, right: view.middle, ..view }, moves.collect())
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
