//! Renames the stacks and reverses the order of the cards, which maps policies to policies.
//!
//! Let play go on past the goal. A policy then wins exactly when its graph has one cycle and the goal
//! is on it. The twelve images of a policy have the same graph under other names, and so as many
//! cycles. Among images that each have the goal on a cycle, therefore, all win or none does.

use immobilizer_state::{Move, Stack, Stack::*};

use super::{Comparison, shape::Shape};
use crate::mirror;

/// The new names of left, middle and right.
type Renaming = [Stack; 3];

const RENAMINGS: [Renaming; 6] = [
    [Left, Middle, Right],
    [Left, Right, Middle],
    [Middle, Left, Right],
    [Middle, Right, Left],
    [Right, Left, Middle],
    [Right, Middle, Left],
];

/// The policy with middle and right swapped. The two have the same figures.
pub(super) fn mirrored(policy: &Comparison) -> Comparison {
    renamed(policy, mirror::STACKS)
}

/// The least of the twelve images, which is the same for them all.
pub(super) fn least_image(policy: &Comparison) -> Comparison {
    let images = [*policy, reversed(policy)].map(|one| RENAMINGS.map(|names| renamed(&one, names)));
    images.into_iter().flatten().fold(*policy, Ord::min)
}

fn renamed(policy: &Comparison, names: Renaming) -> Comparison {
    let mut image = *policy;
    for shape in Shape::all() {
        let (step, mut tops) = (policy.step(shape), [0; 3]);
        for (name, top) in names.into_iter().zip(shape.tops()) {
            tops[name as usize] = top;
        }
        image.0[Shape::of(tops).index()] =
            Move::new(names[step.from as usize], names[step.to as usize]);
    }
    image
}

fn reversed(policy: &Comparison) -> Comparison {
    let opposite = |shape: Shape| Shape::of(shape.tops().map(|top| (4 - top) % 4));
    Comparison(Shape::all().map(|shape| policy.step(opposite(shape))))
}
