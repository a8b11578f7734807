//! Things in a stack that a person would count, and the cells that show them.
//!
//! A measure made of these can be put into words, and is found by a far smaller linear program.

use std::collections::BTreeMap;

use immobilizer_certificate::{Edge, Graph, Label, Tag, Tags};
use immobilizer_state::Stack;

use crate::{automata, basis::Basis, network::Network};

/// One thing to count on one stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Feature {
    Card,
    /// A card on a smaller one.
    Drop,
    /// A card on a larger one.
    Rise,
    Peak,
    Valley,
    /// A card of this colour.
    Coloured(u8),
    /// A card of the first colour on one of the second.
    Crossing(u8, u8),
}

/// Reads tags whose first refinement is by [`automata::slopes`].
#[derive(Clone)]
pub(crate) struct Reader {
    slopes: Tags,
    /// For each state of those, whether its card is larger than the one under it, if there is one.
    larger: Vec<Option<bool>>,
    /// The product of the bases of the later digits.
    scale: u64,
    /// Whether the last refinement colours the cards in a way that has words.
    is_coloured: bool,
}

impl Reader {
    pub(crate) fn new() -> Reader {
        let (slopes, larger) = automata::slopes();
        Reader { slopes, larger, scale: 1, is_coloured: false }
    }

    /// The reader of tags that go on with `tags`.
    pub(crate) fn refined(&self, tags: &Tags, is_coloured: bool) -> Reader {
        Reader { scale: self.scale * tags.labels(), is_coloured, ..self.clone() }
    }

    fn is_larger(&self, tag: Tag) -> Option<bool> {
        let per_state = self.slopes.append(0, Label { state: 1, ..Label::default() });
        self.larger[(tag / self.scale % self.slopes.labels() / per_state) as usize]
    }

    /// What a card tagged `top` adds to the ups and downs of a stack, on one tagged `under`.
    pub(crate) fn turns(&self, under: Tag, top: Tag) -> &'static [Feature] {
        match [under, top].map(|tag| self.is_larger(tag)) {
            [Some(false), Some(true)] => &[Feature::Drop, Feature::Valley],
            [_, Some(true)] => &[Feature::Drop],
            [Some(true), Some(false)] => &[Feature::Peak, Feature::Rise],
            [_, Some(false)] => &[Feature::Rise],
            _ => &[],
        }
    }

    /// What the cell that `edge` pops adds to its stack. Rises are left out, as cards less drops.
    fn features(&self, edge: &Edge) -> Vec<Feature> {
        let from = edge.step.from as usize;
        let mut features = self.turns(edge.tags[3], edge.tags[from]).to_vec();
        features.retain(|&feature| feature != Feature::Rise);
        let (top, under) = (edge.colours[from], edge.colours[3]);
        features.push(if self.is_coloured { Feature::Coloured(top) } else { Feature::Card });
        if self.is_coloured && edge.ranks[3] > 0 && top != under {
            features.push(Feature::Crossing(top, under));
        }
        features
    }

    /// The features that the cells of `network` have, and a vector that counts each.
    pub(crate) fn basis(&self, graph: &Graph, network: &Network) -> (Vec<(Stack, Feature)>, Basis) {
        let mut vectors = BTreeMap::new();
        for (cell, edge) in
            network.cells.iter().map(|&edge| &graph.edges[edge as usize]).enumerate()
        {
            for feature in self.features(edge) {
                vectors
                    .entry((edge.step.from, feature))
                    .or_insert(vec![0.0; network.cells.len()])[cell] = 1.0;
            }
        }
        let (features, vectors) = vectors.into_iter().unzip();
        (features, Basis(vectors))
    }
}
