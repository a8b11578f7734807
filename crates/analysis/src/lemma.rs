//! Tests a claim about a user's measure or predicate on every state, keeping none of them.

use immobilizer_graph::PolicyGraph;
use immobilizer_limits::{Stop, Watch};
use immobilizer_report::{Claim, Violation};
use immobilizer_state::{CycleFinder, Moves, PackedState, State, StateIndex};

use crate::site::Site;

/// A claim, with the user's functions.
pub trait Lemma: Sync {
    /// Which claim it is.
    const CLAIM: Claim;

    /// How the claim fails at `state`, which is not the goal and is left as it was.
    fn violation(
        &self,
        state: &mut State,
        moves: impl Fn(&State) -> Moves,
        watch: &Watch,
    ) -> Result<Option<Violation>, Stop>;

    /// True only if `state` is not the least where the claim fails.
    fn can_skip(&self, _graph: &PolicyGraph, _packed: PackedState, _state: &State) -> bool {
        false
    }
}

/// The first state, one move after `state`, of which `test` is false.
#[inline(always)]
fn failing_successor(
    state: &mut State,
    moves: Moves,
    test: impl Fn(&State) -> bool,
) -> Option<State> {
    moves.iter().find_map(|step| {
        state.apply(step);
        let failing = (!test(state)).then(|| state.clone());
        state.apply(step.reversed());
        failing
    })
}

/// [`Claim::Measure`], for this measure.
pub struct Measure<F>(pub F);

impl<F: Fn(&State) -> V + Sync, V: Ord> Lemma for Measure<F> {
    const CLAIM: Claim = Claim::Measure;

    #[inline(always)]
    fn violation(
        &self,
        state: &mut State,
        moves: impl Fn(&State) -> Moves,
        _: &Watch,
    ) -> Result<Option<Violation>, Stop> {
        let (moves, value) = (moves(state), self.0(state));
        if moves.is_empty() {
            return Ok(Some(Violation::NoMove { state: state.clone() }));
        }
        let next = failing_successor(state, moves, |next| self.0(next) < value);
        Ok(next.map(|next| Violation::NotLower { state: state.clone(), next }))
    }
}

/// [`Claim::Invariant`], for this predicate.
pub struct Invariant<F>(pub F);

impl<F: Fn(&State) -> bool + Sync> Lemma for Invariant<F> {
    const CLAIM: Claim = Claim::Invariant;

    #[inline(always)]
    fn violation(
        &self,
        state: &mut State,
        moves: impl Fn(&State) -> Moves,
        _: &Watch,
    ) -> Result<Option<Violation>, Stop> {
        let next = self.0(state).then(|| failing_successor(state, moves(state), &self.0)).flatten();
        Ok(next.map(|next| Violation::Broken { state: state.clone(), next }))
    }
}

/// [`Claim::Rounds`], for a policy without choices.
pub struct Rounds<B, F> {
    /// Whether a state begins a round.
    pub is_mark: B,
    /// The measure, which is asked about marks only.
    pub measure: F,
}

impl<B: Fn(&State) -> bool + Sync, F: Fn(&State) -> V + Sync, V: Ord> Lemma for Rounds<B, F> {
    const CLAIM: Claim = Claim::Rounds;

    fn violation(
        &self,
        state: &mut State,
        moves: impl Fn(&State) -> Moves,
        watch: &Watch,
    ) -> Result<Option<Violation>, Stop> {
        let (mut next, mut finder, mut played) =
            (state.clone(), CycleFinder::new(state.clone()), 0);
        while moves(&next).first().and_then(|step| next.apply(step)).is_some() {
            played += 1;
            watch.check_at(played)?;
            if next.is_goal() {
                return Ok(None);
            } else if (self.is_mark)(&next) {
                let falls = !(self.is_mark)(state) || (self.measure)(&next) < (self.measure)(state);
                return Ok((!falls).then(|| Violation::NotLower { state: state.clone(), next }));
            } else if finder.visit(&next).is_some() {
                break;
            }
        }
        let state = state.clone();
        Ok(Some(if played == 0 {
            Violation::NoMove { state }
        } else {
            Violation::Endless { state }
        }))
    }

    /// An unmarked state can only be endless, and then so is every state that it leads to.
    #[inline(always)]
    fn can_skip(&self, graph: &PolicyGraph, packed: PackedState, state: &State) -> bool {
        let run =
            std::iter::successors(Some(packed), |&at| Some(at.after(graph.moves(at).first()?)));
        !(self.is_mark)(state)
            && run.take(4096).any(|later| later < packed || later == graph.goal())
    }
}

/// The least state where `lemma` fails, and how. It runs on the current rayon pool.
pub fn least_violation(
    graph: &PolicyGraph,
    lemma: &impl Lemma,
    watch: &Watch,
) -> Result<Option<(State, Violation)>, Stop> {
    let (site, index) = (Site::new(graph, watch), graph.index());
    watch.begin("testing every state", Some(index.states()))?;
    let start = || (graph.goal().unpack(), None);
    let moves = |state: &State| graph.moves_of_tops(state.view().numbers());
    let found = site.crew.share(index.states(), 1 << 14, start, |(state, least), range| {
        let mut cursor = index.cursor();
        for packed in range.clone().map(|at| cursor.unrank(StateIndex(at))) {
            if packed != graph.goal()
                && Option::as_ref(least).is_none_or(|(least, _)| packed < *least)
            {
                packed.unpack_into(state);
                if !lemma.can_skip(graph, packed, state)
                    && let Some(violation) = lemma.violation(state, moves, watch)?
                {
                    *least = Some((packed, violation));
                }
            }
        }
        watch.advance(range.end - range.start)
    })?;
    let least = found.into_iter().filter_map(|(_, least)| least).min_by_key(|(state, _)| *state);
    Ok(least.map(|(state, violation)| (state.unpack(), violation)))
}
