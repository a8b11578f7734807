//! Swaps the middle and right stacks. That keeps the goal, so a policy wins exactly when its image does.

use immobilizer_state::{Move, Stack, Stack::*, View};

/// The new names of left, middle and right.
pub(crate) const STACKS: [Stack; 3] = [Left, Right, Middle];

pub(crate) fn of_view(view: View) -> View {
    View { middle: view.right, right: view.middle, ..view }
}

pub(crate) fn of_move(step: Move) -> Move {
    Move::new(STACKS[step.from as usize], STACKS[step.to as usize])
}
