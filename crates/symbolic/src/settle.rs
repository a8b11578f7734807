//! Shrinks the states in play to the same end as stepping does, without counting the steps.
//!
//! Keep the last image of each transit, and let each control's set be the union of what the images
//! bring it. A transit whose sources have shrunk is taken again. Sets only shrink, a state on a cycle
//! is never lost, and when no transit is left to take, the set is its own image.
//!
//! The order is free, and it matters. A [`Schedule`] puts the transits in groups, and one group is
//! taken until it changes nothing before any other. A whole phase of the policy then counts as one
//! step, and the diagrams need not record how far each run has got with it.

use std::collections::BTreeSet;

use immobilizer_limits::Stop;

use crate::{
    diagram::Node,
    encoding::{Encoding, Transit},
    shrink::Play,
};

/// How transits are grouped. When a group is at rest, the first that has work to do is next.
#[derive(Clone, Copy)]
pub(crate) enum Schedule {
    /// By the card on the stack that the move leaves alone: none first, then from the least.
    LowBystander,
    /// The same from the greatest card, with none last.
    HighBystander,
    /// By the stack played onto, so that a pouring of cards is one phase.
    Pouring,
}

impl Schedule {
    pub(crate) const ALL: [Schedule; 3] =
        [Schedule::LowBystander, Schedule::HighBystander, Schedule::Pouring];

    fn group(self, transit: &Transit) -> u16 {
        match self {
            Schedule::LowBystander => transit.bystander,
            Schedule::HighBystander => u16::MAX - transit.bystander,
            Schedule::Pouring => transit.step.to as u16,
        }
    }
}

impl<E: Encoding> Play<'_, '_, E> {
    /// Shrinks the set until it is its own image, and returns whether it is then empty.
    pub(crate) fn settle(&mut self, schedule: Schedule) -> Result<bool, Stop> {
        self.settle_unless(schedule, |_| Ok(None::<()>))?;
        Ok(self.is_over())
    }

    /// Shrinks the set until it is its own image, or until `look`, which is called now and then, finds
    /// something.
    pub(crate) fn settle_unless<T>(
        &mut self,
        schedule: Schedule,
        mut look: impl FnMut(&Self) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let (transits, controls) = (&self.machine.transits, self.sets.len());
        let (mut feeds, mut readers) = (vec![vec![]; controls], vec![vec![]; controls]);
        let tasks = transits.iter().enumerate().map(|(at, transit)| (schedule.group(transit), at));
        for (task @ (_, at), transit) in tasks.clone().zip(transits) {
            self.store.meter.spend(8 * (transit.sources.len() + transit.targets.len()))?;
            transit.targets.iter().for_each(|&(label, control)| feeds[control].push((at, label)));
            transit.sources.iter().for_each(|&(_, control)| readers[control].push(task));
        }
        let images = transits.iter().map(|transit| self.image(transit));
        let mut images = images.collect::<Result<Vec<_>, _>>()?;
        let (mut due, mut stale) = (BTreeSet::from_iter(tasks), vec![true; controls]);
        let (mut last, mut taken) = ((0, 0), 0);
        while let Some(&first) = due.first() {
            // Round and round the transits of one group, then on to the first that has any due.
            let in_group = |from| due.range((last.0, from)..=(last.0, usize::MAX)).next();
            last = in_group(last.1).or(in_group(0)).copied().unwrap_or(first);
            due.remove(&last);
            let at = last.1;
            for &(_, control) in &transits[at].sources {
                if std::mem::take(&mut stale[control]) {
                    self.gather(control, &feeds[control], &images)?;
                }
            }
            let image = self.image(&transits[at])?;
            let before = std::mem::replace(&mut images[at], image);
            for &(label, control) in &transits[at].targets {
                if self.store.child(before, label) != self.store.child(image, label) {
                    stale[control] = true;
                    due.extend(&readers[control]);
                }
            }
            taken += 1;
            if taken % transits.len() == 0 {
                self.report_progress((taken / transits.len()) as u64)?;
                let mut roots = [&self.sets[..], &images].concat();
                self.store.collect(&mut roots)?;
                (images, self.sets) = (roots.split_off(controls), roots);
                if let Some(find) = look(self)? {
                    return Ok(Some(find));
                }
            }
        }
        for control in (0..controls).filter(|&control| stale[control]) {
            self.gather(control, &feeds[control], &images)?;
        }
        Ok(None)
    }

    /// Sets a control's words to those that the images bring it under the given labels.
    fn gather(
        &mut self,
        control: usize,
        feeds: &[(usize, usize)],
        images: &[Node],
    ) -> Result<(), Stop> {
        self.sets[control] = feeds.iter().try_fold(Node::EMPTY, |set, &(transit, label)| {
            self.store.union(set, self.store.child(images[transit], label))
        })?;
        self.remove_goal_from(control)
    }
}
