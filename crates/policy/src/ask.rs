//! Asks a policy in such a way that its panic can be traced to a view.

use immobilizer_state::{Moves, View};

use crate::Policy;

/// [`Policy::decide`]. If that panics, a note under the panic's message names the view, and the panic
/// goes on as it was. Until then it costs nothing.
#[inline(always)]
pub fn ask<P: Policy + ?Sized>(policy: &P, view: View) -> Moves {
    let unanswered = Unanswered(view);
    let moves = policy.decide(view);
    std::mem::forget(unanswered);
    moves
}

/// Only a panic drops it.
struct Unanswered(View);

impl Drop for Unanswered {
    #[inline(always)]
    fn drop(&mut self) {
        note(self.0);
    }
}

#[cold]
#[inline(never)]
fn note(view: View) {
    let text = format!("note: the policy panicked in the view `{view}`, where N is {}", view.cards);
    // `eprintln` keeps the note with its test's output. It panics if it cannot write, which must not
    // escape a drop.
    let _ = std::panic::catch_unwind(|| eprintln!("{text}"));
}
