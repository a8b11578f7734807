//! The sizes at which the engine starts to save memory or time.
//!
//! None of them may change a verdict or a worst case. Only large decks reach the usual ones, and those
//! are beyond an oracle, so the tests set tiny ones.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Thresholds {
    /// At first the history keeps a set of k times this many bytes about once in k steps.
    pub(crate) bytes_per_step: u64,
    /// The history is thinned when it passes both this many bytes and `min_kept` of its largest set.
    pub(crate) history_room: u64,
    pub(crate) min_kept: u64,
    /// Garbage is left alone until a store has both this many words and `growth` times those that the
    /// last collection kept.
    pub(crate) min_collected: usize,
    pub(crate) growth: usize,
    /// A store of more words than this cannot double, since nodes are 32-bit offsets.
    pub(crate) max_doubled: usize,
    /// Once a worst start is known, the search tries this many more forks for a lesser one.
    pub(crate) looks_for_the_least: u64,
}

impl Thresholds {
    pub(crate) const USUAL: Thresholds = Thresholds {
        bytes_per_step: 1 << 20,
        history_room: 512 << 20,
        min_kept: 16,
        min_collected: 1 << 18,
        growth: 12,
        max_doubled: 1 << 31,
        looks_for_the_least: 1 << 22,
    };
}
