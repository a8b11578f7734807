//! Answers a request: the best policy of the class, the best completion, or the best least repair.
//!
//! A repair holds one contest for the policies that change one shape, then one for those that change
//! two, and so on. The first contest with a winner therefore shows that no smaller repair exists.

use std::ops::RangeInclusive;

use immobilizer_crew::ensure_pool;
use immobilizer_limits::{Limits, Stop, Watch};

use super::{
    Comparison,
    candidates::{Space, candidates, half_space},
    check_range,
    contest::Contest,
    draft::Draft,
    shape::Shape,
};
use crate::{
    Objective, Outcome, Request, SearchError,
    writing::{Scope, Winner, finish},
};

/// The most cards for which the class is searched. Each card more takes over ten times as long.
pub const MAX_SEARCHED_CARDS: usize = 12;

/// Finds the best comparison policy that meets `request`.
///
/// Ties go to the other objective, and then to the least policy.
pub fn search(request: &Request, limits: &Limits) -> Result<Outcome, SearchError> {
    ensure_pool();
    let watch = &limits.start();
    let cards = request.cards.clone();
    check_range(&cards, MAX_SEARCHED_CARDS, "a search walks every state for each close contender")?;
    let draft = request.from.map(|rules| Draft::read(rules, cards.clone())).transpose()?;
    let mut contest = Contest::new(cards.clone(), request.objective, watch);
    let stop = explore(&mut contest, draft.as_ref(), &cards, watch).err();
    Ok(match (contest.leader.zip(contest.proof), stop) {
        (Some((leader, proof)), _) => {
            let notes = notes(request, draft.as_ref(), &leader.policy, stop);
            let winner = Winner { policy: &leader.policy, cards, proof: Some(proof) };
            let found = finish(winner, Scope::AnyCards, &notes, stop.is_none(), stop);
            Outcome::Found(Box::new(found?))
        }
        (None, Some(stop)) => Outcome::Stopped(stop),
        (None, None) => Outcome::NoneExists(format!(
            "no comparison policy that keeps the given rules wins for {}",
            in_words(&cards)
        )),
    })
}

fn explore(
    contest: &mut Contest,
    draft: Option<&Draft>,
    cards: &RangeInclusive<usize>,
    watch: &Watch,
) -> Result<(), Stop> {
    // Four cards refute most of what three let through, and more cards refute few besides.
    let first = *cards.start();
    let list = |space: Space| candidates(space, first..=first.max(4).min(*cards.end()), watch);
    contest.hold(&list(draft.map_or_else(half_space, |draft| draft.space))?)?;
    let Some(draft) = draft.filter(|draft| draft.is_repairable && contest.leader.is_none()) else {
        return Ok(());
    };

    let is_seen = |shape: Shape| shape.visible() <= *cards.end();
    let moves =
        |shape: Shape| if is_seen(shape) { shape.legal() } else { draft.space[shape.index()] };
    let mut repairs = list(Shape::all().map(moves))?;
    let size = |policy: &Comparison| draft.changes(policy).count();
    repairs.retain(|policy| size(policy) > 0);
    repairs.sort_by_cached_key(size);
    for same_size in repairs.chunk_by(|a, b| size(a) == size(b)) {
        contest.hold(same_size)?;
        if contest.leader.is_some() {
            break;
        }
    }
    Ok(())
}

/// What is known of `policy`, for the head of its rule file.
fn notes(
    request: &Request,
    draft: Option<&Draft>,
    policy: &Comparison,
    stop: Option<Stop>,
) -> Vec<String> {
    let mut notes = vec![];
    let mut rivals = "comparison policy";
    if let Some(draft) = draft {
        let changes: Vec<_> = draft.changes(policy).collect();
        rivals = if changes.is_empty() { "such completion" } else { "such repair" };
        notes.push(match changes.len() {
            0 => "Keeps every legal move of the given rules.".into(),
            1 => "Changes 1 shape of the given rules, the fewest that can win:".into(),
            many => format!("Changes {many} shapes of the given rules, the fewest that can win:"),
        });
        notes.extend(changes.into_iter().map(|shape| {
            format!("  {shape} : {}, was {}", policy.step(shape), draft.space[shape.index()])
        }));
    }
    let figure = match request.objective {
        Objective::Worst => "worst case",
        Objective::Mean => "mean",
    };
    notes.push(match stop {
        None => format!(
            "Optimal: no {rivals} that wins for {} has a lower {figure} at {}.",
            in_words(&request.cards),
            request.cards.end()
        ),
        Some(stop) => format!("The lowest {figure} found before {stop}; there may be a lower one."),
    });
    notes
}

fn in_words(cards: &RangeInclusive<usize>) -> String {
    match (*cards.start(), *cards.end()) {
        (1, 1) => "1 card".into(),
        (first, last) if first == last => format!("{last} cards"),
        (first, last) => format!("{first} to {last} cards"),
    }
}
