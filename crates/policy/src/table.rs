//! A policy's answer to every view, for one number of cards.
//!
//! Engines run on the table, so they are not generic over the policy, and a closure costs the same
//! as a rule file.

use std::convert::Infallible;

use immobilizer_state::{CardsError, Count, Move, Moves, Stack, State, View, check_cards};

use crate::{Policy, ask};

/// How many views are asked between two chances to stop.
const VIEWS_PER_PAUSE: usize = 256;

/// The playable moves of every view that a state other than the goal shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    cards: usize,
    moves: Vec<Moves>,
    /// The views with no move.
    gaps: Vec<View>,
}

/// Why a policy has no table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// No cards, or too many.
    #[error(transparent)]
    Cards(#[from] CardsError),
    /// The policy gave two answers to one view.
    #[error(
        "the policy answered the view `{view}` with `{first}` and then with `{second}`; \
         a policy has no memory, so its answer must depend on the view alone"
    )]
    HiddenMemory {
        /// The view asked twice.
        view: View,
        /// The first answer.
        first: Moves,
        /// The second answer.
        second: Moves,
    },
    /// The policy named a move that is not one.
    #[error("in the view `{view}` the policy moves from the {stack} stack onto the same stack")]
    SameStack {
        /// The view asked.
        view: View,
        /// The stack named twice.
        stack: Stack,
    },
}

impl Table {
    /// The most cards a table holds.
    pub const MAX_CARDS: usize = 127;

    /// Asks `policy` about every view.
    ///
    /// Each is asked twice, in different orders. That catches most policies with hidden memory,
    /// though no finite questioning can catch them all.
    pub fn compile<P: Policy + ?Sized>(cards: usize, policy: &P) -> Result<Table, TableError> {
        let Ok(table) = Table::compile_until(cards, policy, || None::<Infallible>)?;
        Ok(table)
    }

    /// [`compile`](Self::compile), which asks `stop` often and gives up with the first reason it gets.
    pub fn compile_until<P: Policy + ?Sized, R>(
        cards: usize,
        policy: &P,
        stop: impl Fn() -> Option<R>,
    ) -> Result<Result<Table, R>, TableError> {
        check_cards(cards, Self::MAX_CARDS, "a table of views")?;
        let pause = |turn: usize| turn.is_multiple_of(VIEWS_PER_PAUSE).then(&stop).flatten();
        let moves = vec![Moves::NONE; (cards + 1).pow(3)];
        let (mut table, views) = (Table { cards, moves, gaps: vec![] }, View::all(cards));
        let mut count = 0;
        for view in views.clone() {
            if let Some(reason) = pause(count) {
                return Ok(Err(reason));
            }
            (table.moves[view.slot()], count) = (ask(policy, view), count + 1);
        }
        // One half backwards and one forwards, so that the gaps between a view's two askings vary.
        let again = views.clone().rev().take(count - count / 2).chain(views.take(count / 2));
        for (turn, view) in again.enumerate() {
            if let Some(reason) = pause(turn) {
                return Ok(Err(reason));
            }
            let (first, second) = (table.moves[view.slot()], ask(policy, view));
            if first != second {
                return Err(TableError::HiddenMemory { view, first, second });
            }
            if let Some(stack) = Stack::ALL.into_iter().find(|&s| first.contains(Move::new(s, s))) {
                return Err(TableError::SameStack { view, stack });
            }
            let moves = first.playable(view);
            table.moves[view.slot()] = moves;
            if moves.is_empty() {
                table.gaps.push(view);
            }
        }
        Ok(Ok(table))
    }

    /// The number of cards, N.
    pub fn cards(&self) -> usize {
        self.cards
    }

    /// The moves of a view of this table's cards: all legal, and none if the view has no move.
    #[inline]
    pub fn moves(&self, view: View) -> Moves {
        self.moves[View { cards: self.cards, ..view }.slot()]
    }

    /// Whether some view has more than one move.
    pub fn has_choices(&self) -> bool {
        self.moves.iter().any(|moves| moves.is_choice())
    }

    /// How many states other than the goal have no move.
    pub fn no_move_states(&self) -> Count {
        self.gaps.iter().map(|view| view.states()).sum()
    }

    /// The least state other than the goal that has no move.
    pub fn least_no_move_state(&self) -> Option<State> {
        self.gaps.iter().filter_map(|view| view.least_state()).min()
    }
}
