//! Plays every state at once.
//!
//! Start from all states but the goal, and replace the set by its image, less the goal. After k steps
//! it holds exactly the states that some run is in after k moves without having won. The first image
//! lies within the start, so each lies within the last. If the set empties after k steps, no run
//! takes more than k moves. If it stops shrinking, runs can stay in it for ever.
//!
//! A state with no move has no image and would vanish like a winner, so callers refute those first.

use immobilizer_limits::Stop;

use crate::{
    diagram::{Node, Store},
    encoding::{Encoding, Machine, Made, Transit, place},
    history::History,
    meter::Meter,
};

/// The states still in play.
pub(crate) struct Play<'a, E> {
    pub(crate) machine: &'a Machine<E>,
    pub(crate) store: Store<'a>,
    /// A set of words for each control.
    pub(crate) sets: Vec<Node>,
    goal: (usize, Vec<usize>),
}

impl<'a, E: Encoding> Play<'a, E> {
    pub(crate) fn new(machine: &'a Machine<E>, meter: &'a Meter<'a>) -> Result<Self, Stop> {
        let (mut store, mut made, mut word) =
            (Store::new(E::LABELS, meter)?, Made::default(), vec![]);
        let sets =
            machine.controls.iter().map(|&view| machine.encoding.all(view, &mut store, &mut made));
        let sets = sets.collect::<Result<_, _>>()?;
        let goal = (machine.encode(&machine.goal, &mut word), word);
        let mut play = Play { machine, store, sets, goal };
        play.remove_goal()?;
        Ok(play)
    }

    /// Steps until the set is empty or unchanged, and returns the steps taken if it is empty.
    pub(crate) fn run(
        &mut self,
        mut history: Option<&mut History<'a>>,
    ) -> Result<Option<u64>, Stop> {
        let mut steps = 0;
        while self.sets.iter().any(|&set| set != Node::EMPTY) {
            if let Some(history) = &mut history {
                history.record(steps, &self.store, &self.sets)?;
            }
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
            self.remove_goal()?;
            if self.sets == before {
                return Ok(None);
            }
            steps += 1;
        }
        Ok(Some(steps))
    }

    /// The words after a transit, each behind the label of the card it uncovers.
    fn image(&mut self, transit: &Transit) -> Result<Node, Stop> {
        self.store.meter.spend(transit.sources.len() + transit.targets.len())?;
        let mut covered = vec![];
        for &(label, source) in &transit.sources {
            covered.resize(label + 1, Node::EMPTY);
            covered[label] = self.store.union(covered[label], self.sets[source])?;
        }
        let covered = self.store.make(&covered)?;
        let buried = self.store.sink(covered, place(transit.step.to))?;
        self.store.raise(buried, place(transit.step.from))
    }

    fn remove_goal(&mut self) -> Result<(), Stop> {
        let (control, word) = &self.goal;
        self.sets[*control] = self.store.without(self.sets[*control], word)?;
        Ok(())
    }

    fn report_progress(&self, steps: u64) -> Result<(), Stop> {
        let watch = self.store.meter.watch;
        if watch.is_observed() && steps % 8 == 0 {
            watch.set_states_left(self.store.count(&self.sets, 1.0)?);
        }
        watch.advance(1)
    }
}
