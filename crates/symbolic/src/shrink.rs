//! Plays every state at once.
//!
//! Start from all states but the goal, and replace the set by its image, less the goal. After k steps
//! it holds exactly the states that some run is in after k moves without having won. The first image
//! lies within the start, so each lies within the last. If the set empties after k steps, no run
//! takes more than k moves. If it stops shrinking, runs can stay in it for ever.
//!
//! A state with no move has no image and would vanish like a winner, so callers refute those first.

use immobilizer_limits::{Meter, Stop};
use immobilizer_state::View;

use crate::{
    diagram::{Node, Store},
    encoding::{Encoding, Machine, Transit},
    history::History,
    thresholds::Thresholds,
};

/// The states still in play.
pub(crate) struct Play<'m, 'a, E> {
    pub(crate) machine: &'m Machine<'m, E>,
    pub(crate) store: Store<'a>,
    /// A set of words for each control.
    pub(crate) sets: Vec<Node>,
    goal: (usize, Vec<usize>),
}

impl<'m, 'a, E: Encoding> Play<'m, 'a, E> {
    /// Starts from all the words, which `start` gives for each control, less the goal.
    pub(crate) fn new(
        machine: &'m Machine<'m, E>,
        meter: &'a Meter<'a>,
        thresholds: Thresholds,
        mut start: impl FnMut(View, &mut Store) -> Result<Node, Stop>,
    ) -> Result<Self, Stop> {
        let (mut store, mut word) = (Store::new(E::LABELS, meter, thresholds)?, vec![]);
        let sets = machine.controls.iter().map(|&view| {
            meter.spend(32)?;
            start(view, &mut store)
        });
        let sets = sets.collect::<Result<_, _>>()?;
        let goal = (machine.encode(&machine.goal, &mut word), word);
        let mut play = Play { machine, store, sets, goal };
        play.remove_goal_from(play.goal.0)?;
        Ok(play)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.sets.iter().all(|&set| set == Node::EMPTY)
    }

    /// Steps until the set is empty or unchanged, and returns the steps taken if it is empty.
    pub(crate) fn run(&mut self, history: &mut History<'a>) -> Result<Option<u64>, Stop> {
        let mut steps = 0;
        while !self.is_over() {
            history.record(steps, &self.store, &self.sets)?;
            self.report_progress(steps)?;
            self.store.collect(&mut self.sets)?;
            let mut next = vec![Node::EMPTY; self.sets.len()];
            for transit in &self.machine.transits {
                let image = self.image(transit)?;
                for &(label, target) in &transit.targets {
                    next[target] =
                        self.store.union(next[target], self.store.child(image, label))?;
                }
            }
            let before = std::mem::replace(&mut self.sets, next);
            self.remove_goal_from(self.goal.0)?;
            if self.sets == before {
                return Ok(None);
            }
            steps += 1;
        }
        Ok(Some(steps))
    }

    /// The words after a transit, each behind the label of the card it uncovers.
    pub(crate) fn image(&mut self, transit: &Transit) -> Result<Node, Stop> {
        self.store.meter.spend(transit.sources.len() + transit.targets.len())?;
        let mut covered = vec![];
        for &(label, source) in &transit.sources {
            covered.resize(label + 1, Node::EMPTY);
            covered[label] = self.store.union(covered[label], self.sets[source])?;
        }
        let covered = self.store.make(&covered)?;
        let buried = self.store.sink(covered, self.machine.encoding.place(transit.step.to))?;
        self.store.raise(buried, self.machine.encoding.place(transit.step.from))
    }

    pub(crate) fn remove_goal_from(&mut self, control: usize) -> Result<(), Stop> {
        if control == self.goal.0 {
            self.sets[control] = self.store.without(self.sets[control], &self.goal.1)?;
        }
        Ok(())
    }

    pub(crate) fn report_progress(&self, steps: u64) -> Result<(), Stop> {
        let watch = self.store.meter.watch;
        // A count that does not fit in memory is no reason to end the run.
        if watch.is_observed()
            && steps.is_multiple_of(16)
            && let Ok(states) = self.store.count(&self.sets, 1.0)
        {
            watch.set_states_left(states);
        }
        watch.advance(1)
    }
}
