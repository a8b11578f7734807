//! Why a run ended early.

use bytesize::ByteSize;

/// The limit that ended a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// The [`Cancel`](crate::Cancel) switch was set.
    #[error("the run was cancelled")]
    Cancelled,
    /// The time was up.
    #[error("the time limit was reached")]
    Timeout,
    /// A fixed allowance of counted work was used up.
    #[error("the work is more than its fixed limit allows")]
    Work,
    /// The work does not fit in memory.
    #[error("{}", shortage(*needed, *limit))]
    Memory {
        /// The bytes the run would have held.
        needed: u64,
        /// The bytes it may hold.
        limit: u64,
    },
}

/// Work that grows is stopped just past the limit, so what it `needed` then says nothing of its true
/// size. It is told only when it is well past.
fn shortage(needed: u64, limit: u64) -> String {
    let (is_refused, is_well_past) = (needed <= limit, needed / 5 > limit / 4);
    let (needed, limit) = (ByteSize(needed), ByteSize(limit));
    if is_refused {
        return format!("the system would not give the work {needed} of memory; use fewer cards");
    }
    let need = match is_well_past {
        true => format!("needs at least {needed} of memory"),
        false => "ran out of memory".into(),
    };
    format!("the work {need}, and the limit is {limit}; raise it, or use fewer cards")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortage_gives_a_size_only_if_that_is_news() {
        let text = |needed| Stop::Memory { needed, limit: 40 << 20 }.to_string();
        assert!(text((40 << 20) + 1).contains("ran out of memory, and the limit is 40.0 MiB;"));
        assert!(
            text(390 << 20).contains("at least 390.0 MiB of memory, and the limit is 40.0 MiB;")
        );
        assert!(text(30 << 20).starts_with("the system would not give the work 30.0 MiB"));
    }
}
