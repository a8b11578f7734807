//! Lists the policies that may win, without visiting the others one by one.
//!
//! Shapes get their moves one at a time. A cycle that misses the goal and uses only shapes that have
//! a move refutes every way of going on, so the branch ends there. Any new cycle passes through the
//! newest shape, so only starts of that shape are played. Nothing but such a cycle ends a branch:
//! the list holds every winner, however few starts are played.

use std::ops::RangeInclusive;

use immobilizer_limits::{Stop, Watch};
use immobilizer_state::{Move, Moves, PackedState, Stack};
use rayon::prelude::*;

use super::{
    Comparison,
    deck::{Deck, Ending},
    shape::{SHAPES, Shape},
};

/// How many starts of each shape are played, and for how many moves.
const STARTS: usize = 12;
const MOVES: u64 = 48;
/// How many shapes get their moves before the branches are shared among threads.
const SHARED_FROM: usize = 9;

/// The moves that each shape may be given.
pub(super) type Space = [Moves; SHAPES];

/// The moves of the shapes that have one so far.
type Partial = [Option<Move>; SHAPES];

/// One of each two policies that are mirror images: the one that takes a lone left card to the middle.
pub(super) fn half_space() -> Space {
    let mut space = Shape::all().map(Shape::legal);
    space[Shape::of([1, 0, 0]).index()] = Move::new(Stack::Left, Stack::Middle).into();
    space
}

/// The policies of `space` that no short cycle refutes for any of `cards`, in order.
///
/// With fewer than three cards, the shapes that show three are given their first move alone.
pub(super) fn candidates(
    mut space: Space,
    cards: RangeInclusive<usize>,
    watch: &Watch,
) -> Result<Vec<Comparison>, Stop> {
    for shape in Shape::all().into_iter().filter(|shape| shape.visible() == 3 && *cards.end() < 3) {
        space[shape.index()] = space[shape.index()].first().into();
    }
    let tree = Tree { space, trials: cards.map(Trial::new).collect() };
    let mut branches = vec![];
    tree.grow(&mut [None; SHAPES], &Shape::all()[..SHARED_FROM], &mut |&partial| {
        branches.push(partial)
    });
    watch.begin("listing candidates", Some(branches.len() as u64))?;
    let leaves = branches.into_par_iter().map(|mut branch| {
        let mut leaves = vec![];
        tree.grow(&mut branch, &Shape::all()[SHARED_FROM..], &mut |whole| {
            leaves.push(Comparison(whole.map(|step| step.expect("a leaf has every move"))))
        });
        watch.advance(1).map(|()| leaves)
    });
    Ok(leaves.collect::<Result<Vec<_>, Stop>>()?.concat())
}

/// Some starts of each shape, at one number of cards.
struct Trial {
    deck: Deck,
    starts: [Vec<PackedState>; SHAPES],
}

impl Trial {
    fn new(cards: usize) -> Trial {
        let deck = Deck::new(cards);
        let starts = Shape::all().map(|shape| {
            let has_shape = |start: &PackedState| Shape::of(start.tops()) == shape;
            deck.spread().filter(has_shape).take(STARTS).collect()
        });
        Trial { deck, starts }
    }

    fn refutes(&self, partial: &Partial, newest: Shape) -> bool {
        let play = |&start| self.deck.play(|shape| partial[shape.index()], start, MOVES);
        self.starts[newest.index()].iter().map(play).any(|ending| ending == Ending::Cycle)
    }
}

struct Tree {
    space: Space,
    trials: Vec<Trial>,
}

impl Tree {
    /// Visits each way to give `shapes` their moves that no trial refutes.
    fn grow(&self, partial: &mut Partial, shapes: &[Shape], visit: &mut impl FnMut(&Partial)) {
        let Some((&shape, rest)) = shapes.split_first() else { return visit(partial) };
        for step in self.space[shape.index()].iter() {
            partial[shape.index()] = Some(step);
            if !self.trials.iter().any(|trial| trial.refutes(partial, shape)) {
                self.grow(partial, rest, visit);
            }
        }
        partial[shape.index()] = None;
    }
}
