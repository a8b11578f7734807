//! One level of the backward walk, a vector of states at a time, with no branch on any state.
//!
//! [`Undo`] takes back the moves that lead into a batch of states. [`Sift`] finds the moves into
//! the states that gives, and keeps those that have any. `batch` describes the three words.

use immobilizer_graph::{UNDO_MOVES, UndoTable};

use super::batch::{Batch, PENDING};
use crate::lanes::{Job, Lanes};

/// Shifted right by four times a move's bit, bits 3 and 4 of these are the place in the window of
/// the stack it draws from, and of the stack it plays onto.
const PLACES: (u32, u32) = {
    let (mut from, mut to, mut bit) = (0, 0, 0);
    while bit < UNDO_MOVES.len() {
        from |= (8 * UNDO_MOVES[bit].from as u32) << (4 * bit);
        to |= (8 * UNDO_MOVES[bit].to as u32) << (4 * bit);
        bit += 1;
    }
    (from, to)
};

/// One bit for each lane that holds a state, when `left` states remain.
#[inline(always)]
fn occupied<L: Lanes>(left: usize) -> u32 {
    if left < L::WIDTH { (1 << left) - 1 } else { u32::MAX }
}

/// Fills `children` with the predecessors of `parents`, which it empties.
pub(super) struct Undo<'a> {
    pub(super) parents: &'a mut Batch,
    pub(super) children: &'a mut Batch,
}

impl Job for Undo<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Undo { parents, children } = self;
        children.len = 0;
        // Each round undoes one move for each parent, and keeps the parents that have more.
        while parents.len > 0 {
            let (count, made) = (parents.len, children.len);
            children.make_room(made + count);
            let [windows, lows, highs] = parents.columns_mut();
            let [new_windows, new_lows, new_highs] = children.columns_mut();
            let (mut at, mut kept) = (0, 0);
            while at < count {
                let window = L::load(windows, at);
                let (low, high) = (L::load(lows, at), L::load(highs, at));
                let bit = window.top_bit().and(L::splat(31));

                let [new_window, new_low, new_high] = undo(window, low, high, bit);
                new_window.store(new_windows, made + at);
                new_low.store(new_lows, made + at);
                new_high.store(new_highs, made + at);

                let rest = window.xor(L::splat(1).shl(bit));
                let keep = rest.shr(L::splat(PENDING)).nonzero() & occupied::<L>(count - at);
                rest.store_kept(keep, windows, kept);
                low.store_kept(keep, lows, kept);
                high.store_kept(keep, highs, kept);
                kept += L::count(keep);
                at += L::WIDTH;
            }
            (parents.len, children.len) = (kept, made + count);
        }
    }
}

/// The state before the move that position `bit` of the window stands for. The high byte of its window is junk.
#[inline(always)]
fn undo<L: Lanes>(window: L, low: L, high: L, bit: L) -> [L; 3] {
    let (one, two, four) = (L::splat(1), L::splat(2), L::splat(4));
    let (half, card, byte) = (L::splat(3), L::splat(15), L::splat(255));
    let step = bit.sub(L::splat(PENDING)).shl(two).and(L::splat(28));
    let from = L::splat(PLACES.0).shr(step).and(L::splat(24));
    let to = L::splat(PLACES.1).shr(step).and(L::splat(24));

    // The moved card goes back from above `covered` to above `uncovered`.
    let (source, target) = (window.shr(from).and(byte), window.shr(to).and(byte));
    let (moved, covered, uncovered) = (target.and(card), target.shr(four), source.and(card));
    let link = covered.shl(one);
    let next = low.shr(link).and(half).or(high.shr(link).and(half).shl(two));
    let source_change = moved.or(uncovered.shl(four)).xor(source);
    let target_change = covered.or(next.shl(four)).xor(target);
    let (link, link_change) = (moved.shl(one), covered.xor(uncovered));
    [
        window.xor(source_change.shl(from)).xor(target_change.shl(to)),
        low.xor(link_change.and(half).shl(link)),
        high.xor(link_change.shr(two).shl(link)),
    ]
}

/// Fills `parents` with those of `children` that some move leads into, marked with those moves.
pub(super) struct Sift<'a> {
    pub(super) table: &'a UndoTable,
    pub(super) children: &'a Batch,
    pub(super) parents: &'a mut Batch,
}

impl Job for Sift<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Sift { table, children, parents } = self;
        let (rows, base, count) = (table.rows(), table.base() as u32, children.len);
        parents.make_room(count);
        let [windows, lows, highs] = children.columns();
        // Three short loops overlap their turns better than one long one.
        let [marked, starts, _] = parents.columns_mut();
        let mut at = 0;
        while at < count {
            L::load(windows, at).and(L::splat(0x0F_0F0F)).row_start(base).store(starts, at);
            at += L::WIDTH;
        }
        at = 0;
        while at < count {
            let window = L::load(windows, at).and(L::splat(0xFF_FFFF));
            let seconds = window.shr(L::splat(4)).and(L::splat(0x0F_0F0F));
            // Each stack's byte counts for the two moves onto it; the product sums the bytes.
            let moves = L::look_up(rows, starts, at, seconds).and(L::splat(0x30_0C03));
            window
                .or(moves.mul(L::splat(0x0202_0200)).and(L::splat(63 << PENDING)))
                .store(marked, at);
            at += L::WIDTH;
        }
        let [marked, new_lows, new_highs] = parents.columns_mut();
        let mut kept = 0;
        at = 0;
        while at < count {
            let (window, low, high) = (L::load(marked, at), L::load(lows, at), L::load(highs, at));
            let keep = window.shr(L::splat(PENDING)).nonzero() & occupied::<L>(count - at);
            window.store_kept(keep, marked, kept);
            low.store_kept(keep, new_lows, kept);
            high.store_kept(keep, new_highs, kept);
            kept += L::count(keep);
            at += L::WIDTH;
        }
        parents.len = kept;
    }
}
