//! Counts the winning completions of a residue by trying each move of one view.
//!
//! The moves of a view divide the tables into disjoint sets, so the counts add. The choice of view
//! and the threads' timing change the work, never the sum.

use immobilizer_limits::{Stop, Watch};
use rayon::prelude::*;

use super::{
    memo::{Key, Memo},
    residue::{ABSENT, Candidate, Product, Residue},
};

/// The units of progress in a whole count. Each branch takes an equal share of its parent's.
const WHOLE: u64 = 1 << 32;

/// A branch with less than this share runs on one thread and reports only when it is done.
const GRAIN: u64 = WHOLE >> 14;

/// How many completions of `residue` win. They must be fewer than 2^64.
pub(super) fn count(residue: Residue, watch: &Watch) -> Result<u64, Stop> {
    watch.begin("counting tables", Some(WHOLE))?;
    Counter { memo: Memo::new(watch)?, watch }.product(residue, WHOLE)
}

struct Counter<'a> {
    memo: Memo<'a>,
    watch: &'a Watch,
}

impl Counter<'_> {
    /// Counts a residue as the product of its independent parts.
    fn product(&self, residue: Residue, share: u64) -> Result<u64, Stop> {
        let Product { factor, parts } =
            residue.factorise().unwrap_or(Product { factor: 0, parts: vec![] });
        if parts.is_empty() {
            self.report(share)?;
        }
        let share = share / parts.len().max(1) as u64;
        parts.iter().try_fold(factor, |product, part| Ok(product * self.sum(part, share)?))
    }

    /// Counts a part as the sum over one view's moves. Moves that do the same are tried once.
    fn sum(&self, residue: &Residue, share: u64) -> Result<u64, Stop> {
        let key = Key::new(residue);
        if let Some(count) = self.memo.get(&key) {
            return self.report(share).map(|()| count);
        }
        self.watch.check()?;
        let view = next_view(residue);
        let branch = |alike: &[Candidate], share| {
            Ok(alike.len() as u64 * self.product(residue.with(alike[0]), share)?)
        };
        let count = if share >= GRAIN {
            let share = share / view.chunk_by(PartialEq::eq).count() as u64;
            let moves = view.par_chunk_by(PartialEq::eq);
            moves.map(|alike| branch(alike, share)).sum::<Result<_, _>>()?
        } else {
            let moves = view.chunk_by(PartialEq::eq);
            let count = moves.map(|alike| branch(alike, 0)).sum::<Result<_, _>>()?;
            self.report(share)?;
            count
        };
        self.memo.insert(key, count)?;
        Ok(count)
    }

    fn report(&self, share: u64) -> Result<(), Stop> {
        if share == 0 { Ok(()) } else { self.watch.advance(share) }
    }
}

/// The view to decide next: one with two states if there is any, with few moves out and many in.
///
/// Few moves out make few branches, and each move in is one that the decision may rule out.
fn next_view(residue: &Residue) -> &[Candidate] {
    let mut entries = [0; 64];
    for to in residue.0.iter().flat_map(|candidate| candidate.to) {
        entries[usize::from(to)] += 1;
    }
    let cost = |view: &&[Candidate]| {
        let moves_out = view.chunk_by(PartialEq::eq).count() as isize;
        let moves_in: isize = view[0].from.iter().map(|&state| entries[usize::from(state)]).sum();
        (view[0].from[1] == ABSENT, moves_out - moves_in)
    };
    residue.views().min_by_key(cost).expect("a part has a view")
}
