//! Counts the winning tables.
//!
//! A table gives one legal move to each view of [`View::all`], and wins when its moves close no
//! cycle. The count decides one view at a time. After each it boils the rest down to a *residue*,
//! which many different beginnings share, and counts each residue once.

mod branch;
mod halving;
mod mask;
mod memo;
mod residue;

use immobilizer_crew::ensure_pool;
use immobilizer_limits::Limits;
use immobilizer_policy::Policy;
use immobilizer_state::{Count, DenseIndex, Moves, State, StateIndex, View};

use self::residue::{ABSENT, Candidate, Residue, SAFE};
use crate::SearchError;

/// The most cards whose tables can be counted. Up to here the states fit the bits of a word, and no
/// view has more than two.
pub const MAX_CARDS: usize = 3;

/// How many tables win for this number of cards.
///
/// With one or two cards only the goal shows `1 - -`. That view needs no move, so it is no part of
/// a table, as in [`View::all`].
///
/// ```
/// use immobilizer_limits::Limits;
/// use immobilizer_search::table_count;
///
/// assert_eq!(table_count::count(1, &Limits::default())?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count(cards: usize, limits: &Limits) -> Result<Count, SearchError> {
    count_among(cards, &Moves::legal, limits)
}

/// How many tables win, of those that take each view's move from the choices of `allowed`.
///
/// A view where `allowed` has no move leaves no table.
pub fn count_among(
    cards: usize,
    allowed: &dyn Policy,
    limits: &Limits,
) -> Result<Count, SearchError> {
    if cards > MAX_CARDS {
        return Err(SearchError::Refused(format!(
            "tables can be counted for at most {MAX_CARDS} cards, not {cards}: 4 cards already \
             have about 10^44 tables, against 10^18 for 3; count comparison policies instead"
        )));
    }
    let index = DenseIndex::new(cards)?;
    let mut views: Vec<_> =
        View::all(cards).map(|view| (view, allowed.decide(view).playable(view))).collect();
    if views.iter().any(|(_, moves)| moves.is_empty()) {
        return Ok(0.into());
    }
    let mirrors = halving::break_symmetry(&mut views);
    ensure_pool();
    Ok((mirrors * branch::count(residue(&index, &views), &limits.start())?).into())
}

/// The residue in which nothing is decided. The goal is the one safe state.
fn residue(index: &DenseIndex, views: &[(View, Moves)]) -> Residue {
    let all = (0..index.states()).filter_map(|at| index.unrank(StateIndex(at)));
    let mut states: Vec<State> = all.filter(|state| !state.is_goal()).collect();
    states.sort_by_key(State::view);
    let number = |state: &State| states.iter().position(|s| s == state).map(|at| at as u8);
    let shown = states.chunk_by(|a, b| a.view() == b.view());
    let candidates = shown.zip(views).flat_map(|(shown, (_, moves))| {
        let from = [0, 1].map(|side| shown.get(side).and_then(number).unwrap_or(ABSENT));
        moves.iter().map(move |step| {
            let to = [0, 1].map(|side| number(&shown.get(side)?.after(step)?));
            Candidate { from, to: to.map(|to| to.unwrap_or(SAFE)) }
        })
    });
    Residue(candidates.collect())
}
