//! A coarse encoding that keeps only the outline of each stack: where it goes up and where down.
//!
//! The cards are cut into a few bands of consecutive numbers. A hidden card's label is its band and
//! whether the card on it is larger. A control is the bands of the visible cards and their order.
//! When a card is uncovered, nothing says how it compares with the top of the third stack, so both
//! answers are followed, as is every move that the policy makes in any view of a control.
//!
//! So every real run is a run of outlines, and only the goal has the goal's outline. If no run of
//! outlines is endless, the policy wins, and in no more moves. An endless one shows nothing.

use std::{collections::BTreeSet, ops::Range};

use immobilizer_limits::{Meter, Stop};
use immobilizer_policy::Table;
use immobilizer_state::{Card, Stack, View};

use crate::{
    diagram::Labels,
    encoding::{Encoding, Layout, Machine},
    shrink::Play,
    thresholds::Thresholds,
};

/// With more bands than this an outline is hardly smaller than the state.
const MAX_BANDS: usize = 5;

/// The work after which outlines are given up: about that of exact diagrams, which tend to cost four
/// times as much with each card.
pub(crate) fn patience(cards: usize) -> u64 {
    4u64.saturating_pow(cards as u32).saturating_mul(64)
}

#[derive(Clone)]
pub(crate) struct Outline {
    /// The least card of each band, then one more than the greatest card.
    bounds: Vec<u16>,
    /// The band of each card, from card 1.
    bands: Vec<usize>,
}

impl Outline {
    fn new(bounds: Vec<u16>) -> Outline {
        let cards = 1..bounds[bounds.len() - 1];
        let bands = cards.map(|card| bounds.partition_point(|&bound| bound <= card) - 1).collect();
        Outline { bounds, bands }
    }

    /// The coarsest bands within which the policy looks at order alone, if there are few.
    pub(crate) fn fitting(table: &Table, meter: &Meter) -> Result<Option<Outline>, Stop> {
        let cards = table.cards();
        let mut bounds = BTreeSet::from([1, cards as u16 + 1]);
        for view in View::all(cards) {
            meter.spend(16)?;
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
                return Ok(None);
            }
        }
        Ok(Some(Outline::new(bounds.into_iter().collect())))
    }

    /// One band, in which whatever the policy looks at besides order may go either way.
    pub(crate) fn whole(cards: usize) -> Outline {
        Outline::new(vec![1, cards as u16 + 1])
    }

    /// The same, with the greatest card that shares a band put in one of its own, if there is one.
    pub(crate) fn finer(&self) -> Option<Outline> {
        let shared = self.bounds.windows(2).rposition(|band| band[1] - band[0] > 1)?;
        let mut bounds = self.bounds.clone();
        bounds.insert(shared + 1, bounds[shared + 1] - 1);
        Some(Outline::new(bounds))
    }

    /// The same, also cut into `parts` of about equal size, unless that makes too many bands.
    pub(crate) fn cut(&self, parts: usize) -> Option<Outline> {
        let cuts = (1..parts).map(|part| (1 + (part * self.bands.len()).div_ceil(parts)) as u16);
        let bounds = BTreeSet::from_iter(self.bounds.iter().copied().chain(cuts));
        (parts < MAX_BANDS && bounds.len() <= MAX_BANDS + 1)
            .then(|| Outline::new(bounds.into_iter().collect()))
    }

    /// The cards of each band.
    pub(crate) fn bands(&self) -> impl Iterator<Item = Range<u16>> {
        self.bounds.windows(2).map(|band| band[0]..band[1])
    }

    pub(crate) fn band(&self, card: u16) -> usize {
        self.bands[usize::from(card) - 1]
    }
}

pub(crate) fn label(band: usize, under_larger: bool) -> usize {
    1 + 2 * band + usize::from(under_larger)
}

impl Encoding for Outline {
    const LABELS: Labels = Labels::Fixed;

    fn layout(&self) -> Layout {
        [Stack::Middle, Stack::Left, Stack::Right]
    }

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
}

impl<'m> Machine<'m, Outline> {
    /// All the outlines, in play.
    pub(crate) fn play<'a>(
        &'m self,
        meter: &'a Meter<'a>,
        thresholds: Thresholds,
    ) -> Result<Play<'m, 'a, Outline>, Stop> {
        meter.watch.begin("playing all outlines", None)?;
        Play::new(self, meter, thresholds, self.encoding.all_words(meter.watch)?)
    }
}
