//! Makes a graph finer, by adding a label to each tag.
//!
//! Colour the cards of a cycle, and run an automaton up each stack from its floor. Every move of the
//! cycle is then one of the edges that are made here, whatever the automaton is. Each card above a floor
//! was put there by a move of the cycle, so only labels that the live edges can push are needed.

use std::collections::{BTreeMap, BTreeSet};

use immobilizer_policy::Gap;

use crate::{Edge, End, Graph, Rejection, Tag, Tags, regions};

/// The most cards that one refinement marks.
const MAX_MARKS: u8 = 4;
/// Tags stay below this, so that any program can read them from JSON.
const MAX_TAG: u64 = 1 << 53;

/// What one refinement adds to a card's tag. An empty stack has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    /// The card's colour.
    pub colour: u8,
    /// A bit for each marked card that is this one or lies anywhere under it.
    pub marks: u8,
    /// The automaton's state.
    pub state: u16,
}

/// A stack, the tag under a card, the card's tag, and whether it is larger than the card under it.
type Cell = (usize, Tag, Tag, bool);

impl Tags {
    /// The number of colours.
    pub fn colours(&self) -> u8 {
        self.marks + 2
    }

    /// The number of labels, which is the base of the digit that they add to a tag.
    pub fn labels(&self) -> u64 {
        (self.automaton.len() as u64 * u64::from(self.colours())) << self.marks
    }

    /// `tag`, with `label` as one more digit.
    pub fn append(&self, tag: Tag, Label { colour, marks, state }: Label) -> Tag {
        let digit = (u64::from(state) << self.marks) + u64::from(marks);
        tag * self.labels() + digit * u64::from(self.colours()) + u64::from(colour)
    }

    fn is_valid(&self) -> bool {
        let states = self.automaton.len();
        let is_row = |row: &Vec<u16>| {
            row.len() == 6 * usize::from(self.colours())
                && row.iter().all(|&to| usize::from(to) < states)
        };
        self.marks <= MAX_MARKS
            && states > self.colours().into()
            && self.automaton.iter().all(is_row)
    }

    /// The bit of the mark with this colour, if it is one.
    fn bit(&self, colour: u8) -> u8 {
        if (1..=self.marks).contains(&colour) { 1 << (colour - 1) } else { 0 }
    }

    /// The label of a card of this `colour` that comes `from` a stack onto the label `under`.
    fn push(&self, under: Label, colour: u8, larger: bool, from: usize) -> Option<Label> {
        let is_ordered = if larger { colour >= under.colour } else { colour <= under.colour };
        let column = 6 * usize::from(colour) + 3 * usize::from(larger) + from;
        let state = self.automaton[usize::from(under.state)][column];
        let label = Label { colour, marks: under.marks | self.bit(colour), state };
        (is_ordered && under.marks & self.bit(colour) == 0).then_some(label)
    }

    /// The regions of `edge` that its colours leave possible; `sizes` has the gaps of each.
    fn regions(&self, edge: &Edge, end: Option<End>, sizes: &[Vec<Gap>]) -> u128 {
        // The tops in order, between two cards just beyond the deck. Each comes with its colour, and
        // with whether that tells exactly how far it is from the marks.
        let mut cards = [(self.marks + 1, end == Some(End::Greatest)); 5];
        cards[0] = (0, end == Some(End::Least));
        for (rank, colour) in edge.shape().into_iter().zip(edge.colours).filter(|top| top.0 > 0) {
            cards[usize::from(rank)] = (colour, self.bit(colour) != 0);
        }
        let fits = |gaps: &Vec<Gap>| {
            gaps.iter().zip(cards.windows(2)).enumerate().all(|(place, (gap, pair))| {
                let [(low, low_is_exact), (high, high_is_exact)] = [pair[0], pair[1]];
                let marks_between = high.saturating_sub(low + 1);
                // At an end of the deck, marks may hang over unless they are pinned to that end.
                let overhangs =
                    (place == 0 && !low_is_exact) || (place + 1 == gaps.len() && !high_is_exact);
                match *gap {
                    _ if overhangs => true,
                    Gap::Exactly(size) if low_is_exact && high_is_exact => size == marks_between,
                    Gap::Exactly(size) => size >= marks_between,
                    Gap::AtLeast(size) => !(low_is_exact && high_is_exact) || size <= marks_between,
                }
            })
        };
        (0..).zip(sizes).filter(|(_, gaps)| fits(gaps)).fold(0, |all, (bit, _)| all | 1 << bit)
            & edge.regions
    }

    /// Whether the four cards of `edge` have colours in their order, and every mark that must exist
    /// is among the marks `present`.
    fn is_consistent(&self, edge: &Edge, end: Option<End>, present: u8) -> bool {
        let cards = || edge.ranks.into_iter().zip(edge.colours).filter(|&(rank, _)| rank > 0);
        let must_exist = |mark: u8| match end {
            Some(End::Greatest) => mark == self.marks || cards().any(|(_, colour)| colour <= mark),
            _ => mark == 1 || cards().any(|(_, colour)| colour >= mark),
        };
        cards().all(|(rank, colour)| cards().all(|other| rank >= other.0 || colour <= other.1))
            && (1..=self.marks).all(|mark| present & self.bit(mark) != 0 || !must_exist(mark))
    }
}

impl<'a> Graph<'a> {
    /// The refinements of the `live` edges. The marks lie at an `end` of the deck, or else start at
    /// any card; in a small deck some of them do not exist.
    pub fn refine(&self, live: &[u32], tags: &Tags, end: Option<End>) -> Result<Self, Rejection> {
        if !tags.is_valid() {
            return Err(Rejection::Automaton);
        }
        let scale = self.scale.checked_mul(tags.labels()).filter(|&scale| scale < MAX_TAG / 8);
        let scale = scale.ok_or(Rejection::TooLarge("its tags are too fine"))?;
        let (labels, cells) = self.reachable(live, tags, end)?;
        let (sizes, mut edges) = ([1, 2, 3].map(|tops| regions(tops, self.gaps)), vec![]);
        for parent in live.iter().map(|&edge| edge as usize) {
            let edge = &self.edges[parent];
            let [from, to, other] = edge.stacks();
            let sizes = &sizes[edge.ranks[..3].iter().filter(|&&rank| rank > 0).count() - 1];
            let [ontos, alones] = [to, other].map(|stack| labels.get(&(stack, edge.tags[stack])));
            let popped = (from, edge.tags[3], edge.tags[from], edge.ranks[from] > edge.ranks[3]);
            for &(under, top) in cells.get(&popped).into_iter().flatten() {
                for &onto in ontos.into_iter().flatten().filter(|onto| onto.marks & top.marks == 0)
                {
                    let larger = edge.ranks[from] > edge.ranks[to];
                    self.meter.spend(1 + 4 * alones.map_or(0, BTreeSet::len))?;
                    let Some(pushed) = tags.push(onto, top.colour, larger, from) else { continue };
                    let others = top.marks | onto.marks;
                    for &alone in
                        alones.into_iter().flatten().filter(|alone| alone.marks & others == 0)
                    {
                        let mut four = [under; 4];
                        (four[from], four[to], four[other]) = (top, onto, alone);
                        let mut fine =
                            Edge { parent, colours: four.map(|label| label.colour), ..*edge };
                        if tags.is_consistent(&fine, end, others | alone.marks) {
                            fine.regions = tags.regions(&fine, end, sizes);
                            fine.tags = std::array::from_fn(|card| {
                                tags.append(edge.tags[card], four[card])
                            });
                            fine.pushed = tags.append(edge.pushed, pushed);
                            edges.extend((fine.regions != 0).then_some(fine));
                        }
                    }
                    if edges.len() > Graph::MAX_EDGES {
                        return Err(Rejection::TooLarge("its graph has too many edges"));
                    }
                }
            }
        }
        Graph::number(edges, scale, self.gaps, self.meter)
    }

    /// The labels that each tag of each stack can have, and the pairs of labels that each cell can.
    #[allow(clippy::type_complexity)]
    fn reachable(
        &self,
        live: &[u32],
        tags: &Tags,
        end: Option<End>,
    ) -> Result<
        (BTreeMap<(usize, Tag), BTreeSet<Label>>, BTreeMap<Cell, BTreeSet<(Label, Label)>>),
        Rejection,
    > {
        let colours = u8::from(end == Some(End::Least))
            ..tags.colours() - u8::from(end == Some(End::Greatest));
        let (mut pushes, mut grounds) = (BTreeMap::<_, BTreeSet<_>>::new(), BTreeSet::new());
        for edge in live.iter().map(|&edge| &self.edges[edge as usize]) {
            let [from, to, _] = edge.stacks();
            let push = (edge.pushed, edge.ranks[from] > edge.ranks[to], from);
            pushes.entry((to, edge.tags[to])).or_default().insert(push);
            let shown = [0, 1, 2, from].into_iter().zip(edge.tags);
            grounds.extend(shown.filter(|&(_, tag)| tag == 0 || self.is_floor(tag)));
        }
        let floors = colours.clone().flat_map(|colour| {
            let state = 1 + u16::from(colour);
            (0..1 << tags.marks).map(move |marks| Label {
                colour,
                marks: marks | tags.bit(colour),
                state,
            })
        });
        let mut open = vec![];
        for ground in grounds {
            let labels =
                if ground.1 == 0 { vec![Label::default()] } else { floors.clone().collect() };
            open.extend(labels.into_iter().map(|label| (ground, label)));
        }
        let (mut labels, mut cells) =
            (BTreeMap::<_, BTreeSet<_>>::new(), BTreeMap::<_, BTreeSet<_>>::new());
        while let Some(((stack, tag), under)) = open.pop() {
            if !labels.entry((stack, tag)).or_default().insert(under) {
                continue;
            }
            for &(top, larger, from) in pushes.get(&(stack, tag)).into_iter().flatten() {
                self.meter.spend(256)?;
                for label in
                    colours.clone().filter_map(|colour| tags.push(under, colour, larger, from))
                {
                    cells.entry((stack, tag, top, larger)).or_default().insert((under, label));
                    open.push(((stack, top), label));
                }
            }
        }
        Ok((labels, cells))
    }
}
