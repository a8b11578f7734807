//! A coarse encoding that keeps only the outline of each stack: where it goes up and where down.
//!
//! The cards are cut into a few bands of consecutive numbers. A hidden card's label is its band and
//! whether the card on it is larger. A control is the bands of the visible cards and their order.
//! When a card is uncovered, nothing says how it compares with the top of the third stack, so both
//! answers are followed, as is every move that the policy makes in any view of a control.
//!
//! So every real run is a run of outlines, and only the goal has the goal's outline. If no run of
//! outlines is endless, the policy wins, and in no more moves. An endless one shows nothing.

use immobilizer_limits::Stop;
use immobilizer_policy::Table;
use immobilizer_state::{Card, View};

use crate::{
    diagram::{Labels, Node, Store},
    encoding::{Encoding, Made, STACK_ORDER},
};

/// With more bands than this an outline is hardly smaller than the state.
const MAX_BANDS: usize = 5;

#[derive(Clone, PartialEq)]
pub(crate) struct Outline {
    /// The least card of each band, then one more than the greatest card.
    bounds: Vec<u16>,
}

impl Outline {
    /// The coarsest bands within which the policy looks at order alone, if there are few.
    pub(crate) fn fitting(table: &Table) -> Option<Outline> {
        let cards = table.cards();
        let mut bounds = std::collections::BTreeSet::from([1, cards as u16 + 1]);
        for view in View::all(cards) {
            let tops = view.numbers();
            for (stack, &top) in tops.iter().enumerate().filter(|(_, top)| **top > 1) {
                let mut lower = tops;
                lower[stack] = top - 1;
                if !tops.contains(&(top - 1))
                    && table.moves(view) != table.moves(View::from_numbers(lower, cards))
                {
                    bounds.insert(top);
                }
            }
            if bounds.len() > MAX_BANDS + 1 {
                return None;
            }
        }
        Some(Outline { bounds: bounds.into_iter().collect() })
    }

    /// The same, with the greatest card in a band of its own.
    pub(crate) fn tracking_the_greatest(&self) -> Outline {
        let mut bounds = self.bounds.clone();
        bounds.insert(bounds.len() - 1, bounds[bounds.len() - 1] - 1);
        bounds.dedup();
        Outline { bounds }
    }

    fn band(&self, card: u16) -> usize {
        self.bounds.partition_point(|&bound| bound <= card) - 1
    }

    /// All the ways to deal the cards that are `left` in each band. `above` has, for each remaining
    /// stack, one more than the band of its lowest card so far, or 0 if it is empty.
    fn deals(
        &self,
        left: &[usize],
        above: &[usize],
        store: &mut Store,
        made: &mut Made,
    ) -> Result<Node, Stop> {
        let Some((&over, later)) = above.split_first() else {
            return Ok(if left.iter().all(|&cards| cards == 0) { Node::DONE } else { Node::EMPTY });
        };
        let key = [left, above].concat();
        if let Some(&node) = made.get(&key) {
            return Ok(node);
        }
        let mut children = vec![Node::EMPTY; 1 + 2 * left.len()];
        children[0] = self.deals(left, later, store, made)?;
        for band in (0..left.len()).filter(|&band| over > 0 && left[band] > 0) {
            let mut rest = left.to_vec();
            rest[band] -= 1;
            let child = self.deals(&rest, &[&[band + 1], later].concat(), store, made)?;
            for under_larger in [false, true] {
                if over == band + 1 || under_larger == (over > band + 1) {
                    children[label(band, under_larger)] = child;
                }
            }
        }
        let node = store.make(&children)?;
        made.insert(key, node);
        Ok(node)
    }
}

fn label(band: usize, under_larger: bool) -> usize {
    1 + 2 * band + usize::from(under_larger)
}

impl Encoding for Outline {
    const LABELS: Labels = Labels::Fixed;

    /// Each card as low in its band as the order allows.
    fn representative(&self, view: View) -> View {
        let tops = view.numbers();
        let lowered = tops.map(|top| match top {
            0 => 0,
            _ => {
                let least = self.bounds[self.band(top)];
                least + tops.iter().filter(|other| (least..top).contains(other)).count() as u16
            }
        });
        View::from_numbers(lowered, view.cards)
    }

    fn label(&self, card: Card, above: Card, _: usize) -> usize {
        label(self.band(card.get()), above > card)
    }

    fn all(&self, view: View, store: &mut Store, made: &mut Made) -> Result<Node, Stop> {
        let mut left: Vec<usize> =
            self.bounds.windows(2).map(|band| usize::from(band[1] - band[0])).collect();
        let bands = STACK_ORDER.map(|stack| view.top(stack).map(|card| self.band(card.get())));
        bands.iter().flatten().for_each(|&band| left[band] -= 1);
        self.deals(&left, &bands.map(|band| band.map_or(0, |band| band + 1)), store, made)
    }
}
