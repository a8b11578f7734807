//! Finds a card that the policy plays straight back: the commonest cycle, however few starts reach it.
//!
//! Such a card sees the same third stack both ways. So for each card, pair of stacks and third top, it is
//! enough to ask which cards it is played onto, and which cards it is played back onto.

use immobilizer_limits::{Meter, Stop};
use immobilizer_policy::Table;
use immobilizer_state::{Card, Move, State, View};

/// A state on a cycle of two moves that misses the goal. From 4 cards on, it finds one if there is any.
pub(crate) fn bouncing_state(table: &Table, meter: &Meter) -> Result<Option<State>, Stop> {
    let cards = table.cards() as u16;
    for step in Move::ALL.into_iter().filter(|step| step.from < step.to) {
        for (card, third) in (1..=cards).flat_map(|card| (0..=cards).map(move |top| (card, top))) {
            meter.spend(2 * table.cards())?;
            let view = move |step: Move, onto| {
                let mut tops = [third; 3];
                (tops[step.from as usize], tops[step.to as usize]) = (card, onto);
                View::from_numbers(tops, cards.into())
            };
            // A table has no move for a view that shows a card twice.
            let played_onto = |step| {
                (0..=cards).filter(move |&onto| table.moves(view(step, onto)).contains(step))
            };
            let homes: Vec<_> = played_onto(step.reversed()).collect();
            for (away, &home) in played_onto(step).flat_map(|a| homes.iter().map(move |h| (a, h))) {
                let state = dealt(view(step, away), step, home);
                let misses_goal = |state: &State| {
                    !state.is_goal() && state.after(step).is_some_and(|s| !s.is_goal())
                };
                if let Some(state) = state.filter(misses_goal) {
                    return Ok(Some(state));
                }
            }
        }
    }
    Ok(None)
}

/// A state of `view` in which `step` uncovers the card `under`, or with 0 none, if there is one.
fn dealt(view: View, step: Move, under: u16) -> Option<State> {
    let mut stacks = view.numbers().map(|top| Vec::from_iter(Card::new(top)));
    stacks[step.from as usize].extend(Card::new(under));
    let unseen = |card: &Card| !stacks.iter().any(|stack| stack.contains(card));
    let rest: Vec<_> = Card::deck(view.cards).rev().filter(unseen).collect();
    if !rest.is_empty() {
        let can_hide = |&at: &usize| stacks[at].len() > usize::from(at == step.from as usize);
        stacks[(0..3).find(can_hide)?].extend(rest);
    }
    State::new(stacks).ok()
}

#[cfg(all(test, testkit))]
mod tests;
