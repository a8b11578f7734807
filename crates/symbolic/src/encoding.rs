//! How a state is written: a control for the visible cards, and a word for the hidden ones.

use std::collections::{BTreeMap, BTreeSet};

use immobilizer_limits::{Buffer, Meter, Reservation, Stop};
use immobilizer_policy::Table;
use immobilizer_state::{Card, Move, Stack, State, View};

use crate::diagram::{END, Labels};

/// The work of entering one view's moves among the transits.
const VIEW_WORK: usize = 400;
/// The memory for one source or target of a transit, with its share of the tables that index it.
const SIDE_BYTES: u64 = 64;

/// The order of the stacks in a word.
pub(crate) type Layout = [Stack; 3];

/// A way of writing states. Two states may be written alike, but none like the goal.
pub(crate) trait Encoding {
    const LABELS: Labels;

    fn layout(&self) -> Layout;

    /// How many stacks come before `stack` in a word.
    fn place(&self, stack: Stack) -> usize {
        self.layout().iter().take_while(|&&other| other != stack).count()
    }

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
    /// The top of the third stack, or 0.
    pub(crate) bystander: u16,
    /// Labels, each with a control.
    pub(crate) sources: Vec<(usize, usize)>,
    pub(crate) targets: Vec<(usize, usize)>,
}

/// A policy as it acts on encoded states. Whatever it does to a state, some transit does to the
/// state's control and word.
pub(crate) struct Machine<'a, E> {
    pub(crate) encoding: E,
    /// A view for each control.
    pub(crate) controls: Vec<View>,
    pub(crate) transits: Vec<Transit>,
    pub(crate) goal: State,
    /// For each view, one more than its control.
    control_of: Buffer<'a, u32>,
    memory: Reservation<'a>,
}

impl<'a, E: Encoding> Machine<'a, E> {
    /// The policy played with the cards of `goal`, which may be only the lowest of the table's.
    pub(crate) fn new(
        table: &Table,
        encoding: E,
        goal: State,
        meter: &Meter<'a>,
    ) -> Result<Self, Stop> {
        let views = View::all(goal.cards()).chain([goal.view()]);
        let control_of = meter.watch.zeroed((goal.cards() as u64 + 1).pow(3))?;
        let memory = meter.watch.reserve(0)?;
        let mut machine =
            Machine { encoding, controls: vec![], transits: vec![], goal, control_of, memory };
        let (mut sides, mut entries) = (BTreeMap::<_, [BTreeSet<_>; 2]>::new(), 0);
        for view in views {
            meter.spend(VIEW_WORK)?;
            let control = machine.enrol(view);
            let moves = table.moves(View { cards: table.cards(), ..view });
            let mut enter = |step, key, side: usize, label| {
                entries +=
                    u64::from(sides.entry((step, key)).or_default()[side].insert((label, control)));
            };
            for step in Move::ALL {
                // Into `view` by undoing the reversed move, and out of it if the policy says so.
                if let Some((key, label)) = machine.lift(view, step.reversed()) {
                    enter(step, machine.put_down(key, step.reversed()), 1, label);
                }
                if let Some((key, label)) =
                    machine.lift(view, step).filter(|_| moves.contains(step))
                {
                    enter(step, key, 0, label);
                }
            }
            machine.memory.resize(SIDE_BYTES * entries)?;
        }
        for ((step, key), sides) in sides.into_iter().filter(|(_, [from, _])| !from.is_empty()) {
            let [sources, targets] = sides.map(Vec::from_iter);
            meter.spend(4 * (sources.len() + targets.len()))?;
            let bystander = key.numbers()[3 - step.from as usize - step.to as usize];
            machine.transits.push(Transit { step, bystander, sources, targets });
        }
        Ok(machine)
    }

    /// Gives `view` its control, a new one if it is the first of its kind.
    fn enrol(&mut self, view: View) -> usize {
        let representative = self.encoding.representative(view);
        if self.control_of[representative.slot()] == 0 {
            self.controls.push(representative);
            self.control_of[representative.slot()] = self.controls.len() as u32;
        }
        self.control_of[view.slot()] = self.control_of[representative.slot()];
        self.control(view)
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
        self.control_of[view.slot()] as usize - 1
    }

    /// Writes the state's word into `word`, and returns its control.
    pub(crate) fn encode(&self, state: &State, word: &mut Vec<usize>) -> usize {
        let view = state.view();
        let mut hidden = view.numbers().iter().fold(u128::MAX << 1, |all, top| all & !(1 << top));
        word.clear();
        for stack in self.encoding.layout() {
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

/// The goal of a table's deck.
pub(crate) fn goal(table: &Table) -> State {
    State::goal(table.cards()).expect("a table has cards")
}
