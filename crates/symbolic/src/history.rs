//! The sets of earlier steps, as many as fit.
//!
//! The sets shrink, so one that is missing can be stood in for by any earlier one. Small sets are all
//! kept. Large ones are kept at wider and wider intervals, by a rule that depends on sizes alone.

use immobilizer_limits::Stop;

use crate::{
    diagram::{Frozen, Node, Store},
    thresholds::Thresholds,
};

pub(crate) struct History<'a> {
    /// By step.
    kept: Vec<(u64, Frozen<'a>)>,
    /// A set of k times this many bytes is kept about once in k steps.
    bytes_per_step: u64,
    bytes: u64,
    largest: u64,
    thresholds: Thresholds,
}

impl<'a> History<'a> {
    pub(crate) fn new(thresholds: Thresholds) -> History<'a> {
        let bytes_per_step = thresholds.bytes_per_step;
        History { kept: vec![], bytes_per_step, bytes: 0, largest: 0, thresholds }
    }

    fn is_due(&self, step: u64, bytes: u64) -> bool {
        step.is_multiple_of(bytes.div_ceil(self.bytes_per_step).next_power_of_two())
    }

    pub(crate) fn record(
        &mut self,
        step: u64,
        store: &Store<'a>,
        sets: &[Node],
    ) -> Result<(), Stop> {
        if self.kept.last().is_some_and(|(_, last)| !self.is_due(step, last.bytes())) {
            cov_mark::hit!(history_skips_a_step);
            return Ok(());
        }
        let frozen = Frozen::new(store, sets)?;
        (self.bytes, self.largest) =
            (self.bytes + frozen.bytes(), self.largest.max(frozen.bytes()));
        self.kept.push((step, frozen));
        let room = self.thresholds.history_room.max(self.thresholds.min_kept * self.largest);
        while self.bytes > room && self.bytes_per_step > 1 {
            cov_mark::hit!(history_is_thinned);
            self.bytes_per_step /= 2;
            let kept = std::mem::take(&mut self.kept).into_iter();
            self.kept = kept.filter(|(step, set)| self.is_due(*step, set.bytes())).collect();
            self.bytes = self.kept.iter().map(|(_, set)| set.bytes()).sum();
        }
        Ok(())
    }

    /// False only if no run is in the encoded state after `step` moves.
    pub(crate) fn may_hold(&self, step: u64, control: usize, word: &[usize]) -> bool {
        let earlier = self.kept.partition_point(|&(kept, _)| kept <= step);
        self.kept[..earlier].last().is_none_or(|(_, set)| set.contains(control, word))
    }
}
