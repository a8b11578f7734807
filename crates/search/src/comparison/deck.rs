//! Plays and proves comparison policies at one number of cards.
//!
//! Nearly every policy that loses does so from a good share of all starts, so a few runs refute it.
//! Only a policy that survives them is worth the explicit engine's walk of every state.

use immobilizer_analysis::Explicit;
use immobilizer_limits::{Stop, Watch};
use immobilizer_policy::{Policy, Table};
use immobilizer_report::{Outcome, Wanted};
use immobilizer_state::{CycleFinder, DenseIndex, Move, PackedState, StateIndex};

use super::{Comparison, shape::Shape};

/// How many starts are tried before a walk.
const PROBES: usize = 16;
/// From this many cards a walk is long enough to show its own progress and to be stopped halfway.
pub(super) const LONG_WALK: usize = 10;

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// At the goal, after this many moves.
    Goal(u64),
    /// On a cycle that misses the goal.
    Cycle,
    /// At a shape that has no move yet, or after more moves than were allowed.
    Open,
}

/// The states of one number of cards.
pub(super) struct Deck {
    pub(super) index: DenseIndex,
    /// A few starts, spread over all.
    pub(super) probes: Vec<PackedState>,
    goal: PackedState,
    /// Watches short walks, which would otherwise report over the progress of their caller.
    quiet: Watch,
}

impl Deck {
    /// The deck of `cards`, which the caller has checked.
    pub(super) fn new(cards: usize) -> Deck {
        let index = DenseIndex::new(cards).expect("the number of cards is checked");
        let mut deck = Deck { goal: index.goal(), index, probes: vec![], quiet: Watch::default() };
        deck.probes = deck.spread().take(if cards <= 3 { usize::MAX } else { PROBES }).collect();
        deck
    }

    /// Every state once, in an order that spreads any prefix over them all.
    pub(super) fn spread(&self) -> impl Iterator<Item = PackedState> {
        // A prime above every factor of the number of states steps through each residue.
        const STRIDE: u128 = 0xFFFF_FFFF_FFFF_FFC5;
        let states = u128::from(self.index.states());
        (1..=states)
            .map(move |k| self.index.unrank_packed(StateIndex((k * STRIDE % states) as u64)))
    }

    /// Plays from `state` for at most `most` moves.
    #[inline]
    pub(super) fn play(
        &self,
        policy: impl Fn(Shape) -> Option<Move>,
        mut state: PackedState,
        most: u64,
    ) -> Ending {
        let mut finder = CycleFinder::new(state);
        for moves in 0..=most {
            if state == self.goal {
                return Ending::Goal(moves);
            }
            let Some(step) = policy(Shape::of(state.tops())) else { break };
            state = state.after(step);
            if finder.visit(&state).is_some() {
                return Ending::Cycle;
            }
        }
        Ending::Open
    }

    /// [`play`](Self::play) for a whole policy.
    pub(super) fn run(&self, policy: &Comparison, start: PackedState, most: u64) -> Ending {
        self.play(|shape| Some(policy.step(shape)), start, most)
    }

    /// Whether play that goes on past the goal comes back to it, as it must if the policy wins.
    pub(super) fn returns_to_goal(&self, policy: &Comparison) -> bool {
        let next = self.goal.after(policy.step(Shape::of(self.goal.tops())));
        self.run(policy, next, u64::MAX) != Ending::Cycle
    }

    /// Whether every start leads to the goal.
    pub(super) fn wins(&self, policy: &Comparison, watch: &Watch) -> Result<bool, Stop> {
        if self.probes.iter().any(|&start| self.run(policy, start, u64::MAX) == Ending::Cycle) {
            return Ok(false);
        }
        Ok(self.probes.len() as u64 == self.index.states() || self.proves(policy, watch)?)
    }

    /// Whether the engine proves the policy.
    pub(super) fn proves(&self, policy: &dyn Policy, watch: &Watch) -> Result<bool, Stop> {
        Ok(self.walk(Wanted::VERDICT, policy, watch)?.is_proved())
    }

    /// The engine's verdict, which is never undecided.
    pub(super) fn walk(
        &self,
        wanted: Wanted,
        policy: &dyn Policy,
        watch: &Watch,
    ) -> Result<Outcome, Stop> {
        watch.check()?;
        let cards = self.index.cards();
        let watch = if cards < LONG_WALK { &self.quiet } else { watch };
        let table = Table::compile(cards, policy).expect("a search's policy has a table");
        let outcome = Explicit { wanted, ..Explicit::default() }.verify(&table, watch, &|_| ());
        let outcome = outcome.expect("the number of cards is checked");
        outcome.stop.filter(|_| outcome.finding.is_none()).map_or(Ok(outcome), Err)
    }
}
