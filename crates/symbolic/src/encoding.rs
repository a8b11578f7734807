//! How a state is written: a control for the visible cards, and a word for the hidden ones.

use std::collections::{BTreeMap, BTreeSet};

use immobilizer_policy::Table;
use immobilizer_state::{Card, Move, Stack, State, View};

use crate::diagram::{END, Labels};

/// The order of the stacks in a word.
pub(crate) const STACK_ORDER: [Stack; 3] = [Stack::Middle, Stack::Left, Stack::Right];

/// How many stacks come before `stack` in a word.
pub(crate) fn place(stack: Stack) -> usize {
    STACK_ORDER.iter().take_while(|&&other| other != stack).count()
}

/// A way of writing states. Two states may be written alike, but none like the goal.
pub(crate) trait Encoding {
    const LABELS: Labels;

    /// A view of the same control that stands for all of them.
    fn representative(&self, view: View) -> View;

    /// The label of hidden `card`, which lies under `above`. `rank` is its rank among the hidden
    /// cards from there on, from 1.
    fn label(&self, card: Card, above: Card, rank: usize) -> usize;
}

/// One move, for all the views that agree on the moved card and on the third stack.
///
/// Each source's words get a label for the card that the move covers, which sinks into the stack
/// played onto. The label of the card it uncovers then rises from the stack drawn from, and says
/// which targets get the word.
pub(crate) struct Transit {
    pub(crate) step: Move,
    /// Labels, each with a control.
    pub(crate) sources: Vec<(usize, usize)>,
    pub(crate) targets: Vec<(usize, usize)>,
}

/// A policy as it acts on encoded states. Whatever it does to a state, some transit does to the
/// state's control and word.
pub(crate) struct Machine<E> {
    pub(crate) encoding: E,
    /// A view for each control, in order.
    pub(crate) controls: Vec<View>,
    pub(crate) transits: Vec<Transit>,
    pub(crate) goal: State,
}

impl<E: Encoding> Machine<E> {
    pub(crate) fn new(table: &Table, encoding: E, goal: State) -> Machine<E> {
        let cards = table.cards();
        let views = View::all(cards).chain([goal.view()]);
        let controls = views.clone().map(|view| encoding.representative(view));
        let controls = Vec::from_iter(BTreeSet::from_iter(controls));
        let mut machine = Machine { encoding, controls, transits: vec![], goal };
        let mut sides = BTreeMap::<_, [BTreeSet<_>; 2]>::new();
        for view in views {
            let control = machine.control(view);
            for step in Move::ALL {
                // Into `view` by undoing the reversed move, and out of it if the policy says so.
                if let Some((key, label)) = machine.lift(view, step.reversed()) {
                    let key = machine.put_down(key, step.reversed());
                    sides.entry((step, key)).or_default()[1].insert((label, control));
                }
                if let Some((key, label)) =
                    machine.lift(view, step).filter(|_| table.moves(view).contains(step))
                {
                    sides.entry((step, key)).or_default()[0].insert((label, control));
                }
            }
        }
        let used = sides.into_iter().filter(|(_, [sources, _])| !sources.is_empty());
        machine.transits.extend(used.map(|((step, _), sides)| {
            let [sources, targets] = sides.map(Vec::from_iter);
            Transit { step, sources, targets }
        }));
        machine
    }

    /// What `step` leaves in sight of `view`, and the label of the card that it covers.
    fn lift(&self, view: View, step: Move) -> Option<(View, usize)> {
        let moved = view.top(step.from)?;
        let mut tops = view.numbers();
        tops[step.to as usize] = 0;
        let label = view.top(step.to).map_or(END, |covered| {
            let shown_below = tops.iter().filter(|&&top| top != 0 && covered > top).count();
            self.encoding.label(covered, moved, usize::from(covered) - shown_below)
        });
        Some((self.encoding.representative(View::from_numbers(tops, view.cards)), label))
    }

    /// `view` with the top card of one stack on another, empty one.
    fn put_down(&self, view: View, step: Move) -> View {
        let mut tops = view.numbers();
        tops.swap(step.from as usize, step.to as usize);
        View::from_numbers(tops, view.cards)
    }

    fn control(&self, view: View) -> usize {
        let view = self.encoding.representative(view);
        self.controls.binary_search(&view).expect("every view has a control")
    }

    /// Writes the state's word into `word`, and returns its control.
    pub(crate) fn encode(&self, state: &State, word: &mut Vec<usize>) -> usize {
        let view = state.view();
        let mut hidden = view.numbers().iter().fold(u128::MAX << 1, |all, top| all & !(1 << top));
        word.clear();
        for stack in STACK_ORDER {
            for (above, card) in state.stack(stack).zip(state.stack(stack).skip(1)) {
                let rank = (hidden << (127 - card.get())).count_ones() as usize;
                hidden ^= 1 << card.get();
                word.push(self.encoding.label(card, above, rank));
            }
            word.push(END);
        }
        self.control(view)
    }
}
