//! The exact encoding. The control is the view, and a hidden card's label is its Lehmer digit: its
//! rank among the hidden cards from there on. Any digit may follow any other, so all the states of
//! a view take only O(N) nodes.

use immobilizer_limits::Stop;
use immobilizer_state::{Card, Stack, State, View};
use rustc_hash::FxHashMap;

use crate::{
    diagram::{END, Labels, Node, Store},
    encoding::{Encoding, Layout},
};

pub(crate) struct Lehmer(pub(crate) Layout);

impl Encoding for Lehmer {
    const LABELS: Labels = Labels::Ranks;

    fn layout(&self) -> Layout {
        self.0
    }

    fn representative(&self, view: View) -> View {
        view
    }

    fn label(&self, _: Card, _: Card, rank: usize) -> usize {
        rank
    }
}

/// The nodes already made, by the cards and the stacks left to deal.
type Made = FxHashMap<Vec<usize>, Node>;

/// Gives the words of all the states that show a view.
pub(crate) fn all_words(layout: Layout) -> impl FnMut(View, &mut Store) -> Result<Node, Stop> {
    let mut made = Made::default();
    move |view, store| {
        let shown = layout.map(|stack| usize::from(view.top(stack).is_some()));
        deals(view.cards - shown.iter().sum::<usize>(), &shown, store, &mut made)
    }
}

/// All the ways to deal `cards` cards under those of the remaining stacks that show one.
fn deals(cards: usize, shown: &[usize], store: &mut Store, made: &mut Made) -> Result<Node, Stop> {
    let Some((&here, later)) = shown.split_first() else {
        return Ok(if cards == 0 { Node::DONE } else { Node::EMPTY });
    };
    let key = [&[cards], shown].concat();
    if let Some(&node) = made.get(&key) {
        return Ok(node);
    }
    let mut children = vec![deals(cards, later, store, made)?];
    if here * cards > 0 {
        children.resize(1 + cards, deals(cards - 1, shown, store, made)?);
    }
    let node = store.make(&children)?;
    made.insert(key, node);
    Ok(node)
}

/// A state of `view` from a set that is not empty. At each node `choose` takes one of its labels.
pub(crate) fn state_in(
    layout: Layout,
    view: View,
    mut node: Node,
    store: &Store,
    mut choose: impl FnMut(&[usize]) -> usize,
) -> State {
    let mut stacks = Stack::ALL.map(|stack| Vec::from_iter(view.top(stack)));
    let mut hidden: Vec<Card> =
        Card::deck(view.cards).filter(|card| !view.numbers().contains(&card.get())).collect();
    let mut labels = vec![];
    for stack in layout {
        loop {
            labels.clear();
            labels
                .extend((0..store.width(node)).filter(|&at| store.child(node, at) != Node::EMPTY));
            let label = choose(&labels);
            node = store.child(node, label);
            if label == END {
                break;
            }
            stacks[stack as usize].push(hidden.remove(label - 1));
        }
    }
    State::new(stacks).expect("a word deals each hidden card once")
}
