//! Which moves of the policy could have led to a state.
//!
//! If the last move put card x on stack t, the state before it showed x on the source stack, the
//! card now second on t, and the same top on the third stack. So whether the policy made that move
//! depends only on the present view and the second card of t: one byte for each such pair.

use immobilizer_policy::Table;
use immobilizer_state::{Move, Moves, PackedState, Stack, Stack::*, View};

/// The move that each bit of an [`UndoTable`] byte stands for: two for each target, left first.
pub const UNDO_MOVES: [Move; 6] = [
    Move::new(Middle, Left),
    Move::new(Right, Left),
    Move::new(Left, Middle),
    Move::new(Right, Middle),
    Move::new(Left, Right),
    Move::new(Middle, Right),
];

/// A row of 16 bytes for each view, one for each second card, 0 standing for none. A spare row at
/// the end lets a whole row be read from any 16-bit offset.
pub type UndoRows = [u8; 16 * 4097];

/// The policy's moves, listed by the state they lead to.
#[derive(Clone, Debug)]
pub struct UndoTable {
    base: usize,
    rows: Box<UndoRows>,
    /// The reversed moves for each byte.
    undoings: [Moves; 64],
}

impl UndoTable {
    pub(crate) fn new(table: &Table) -> UndoTable {
        let rows =
            vec![0; size_of::<UndoRows>()].try_into().expect("the length is that of the type");
        let undoings = std::array::from_fn(|bits| {
            (0..6)
                .filter(|bit| bits >> bit & 1 == 1)
                .map(|bit| UNDO_MOVES[bit].reversed())
                .collect()
        });
        let mut undo = UndoTable { base: table.cards() + 1, rows, undoings };
        for view in View::all(table.cards()) {
            let moves = table.moves(view);
            for (bit, step) in UNDO_MOVES.iter().enumerate().filter(|(_, s)| moves.contains(**s)) {
                let (from, to) = (step.from as usize, step.to as usize);
                let mut tops = view.numbers();
                let covered = usize::from(tops[to]);
                tops[to] = tops[from];
                for uncovered in 0..undo.base as u16 {
                    tops[from] = uncovered;
                    undo.rows[16 * undo.row(tops) + covered] |= 1 << bit;
                }
            }
        }
        undo
    }

    /// A view's row is its left, middle and right tops as digits in this base, left lowest.
    #[inline(always)]
    pub fn base(&self) -> usize {
        self.base
    }

    /// The bytes. A bit counts only in the byte for the second card of its move's target.
    #[inline(always)]
    pub fn rows(&self) -> &UndoRows {
        &self.rows
    }

    /// The moves from `state` that take back a move of the policy, even one from the goal.
    #[inline(always)]
    pub fn undoings(&self, state: PackedState) -> Moves {
        let (rows, start) = (&*self.rows, 16 * self.row(state.tops()));
        let bits = rows[start + state.number_at(Left, 1)] & 0b00_0011
            | rows[start + state.number_at(Middle, 1)] & 0b00_1100
            | rows[start + state.number_at(Right, 1)] & 0b11_0000;
        self.undoings[bits as usize]
    }

    /// Whether, with some second card on `stack`, a move onto it leads into the view of `state`.
    #[inline(always)]
    pub fn depends_on_second(&self, state: PackedState, stack: Stack) -> bool {
        let row = self.rows.as_chunks().0[self.row(state.tops())];
        u128::from_le_bytes(row) & u128::from_le_bytes([3; 16]) << (2 * stack as u32) != 0
    }

    #[inline(always)]
    pub(crate) fn row(&self, [left, middle, right]: [u16; 3]) -> usize {
        (left as usize + self.base * (middle as usize + self.base * right as usize)) % 4096
    }
}
