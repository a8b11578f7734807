//! The automata that give cards their tags. Each reads a stack from the bottom up.

use std::hash::Hash;

use immobilizer_certificate::Tags;
use rustc_hash::FxHashMap;

/// A card that is put on a stack.
#[derive(Clone, Copy)]
struct Letter {
    colour: u8,
    /// Whether it is larger than the card under it.
    larger: bool,
}

/// The table of an automaton, and what each state stands for. `floor` gives the state of a floor of each
/// colour, and `next` gets `None` for an empty stack.
fn tabulate<S: Copy + Eq + Hash>(
    marks: u8,
    floor: impl Fn(u8) -> S,
    next: impl Fn(Option<S>, Letter) -> S,
) -> (Tags, Vec<Option<S>>) {
    let colours = 0..marks + 2;
    let mut states: Vec<_> =
        [None].into_iter().chain(colours.clone().map(|c| Some(floor(c)))).collect();
    let (mut numbers, mut automaton) = (FxHashMap::default(), vec![]);
    while let Some(&state) = states.get(automaton.len()) {
        let columns = (0..6 * colours.end).map(|column| {
            let to = next(state, Letter { colour: column / 6, larger: column % 6 >= 3 });
            *numbers.entry(to).or_insert_with(|| {
                states.push(Some(to));
                states.len() as u16 - 1
            })
        });
        automaton.push(columns.collect());
    }
    (Tags { marks, automaton }, states)
}

/// How a stack runs from one card down to its floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Slope {
    Floor,
    /// One card, on a floor or on nothing.
    First,
    /// Whether the card is larger than the one under it, and whether every other card is alike in that.
    Run {
        larger: bool,
        is_monotone: bool,
    },
}

/// Tags that tell each card's [`Slope`]; and for each state, whether its card is larger than the card
/// under it, if there is one.
pub(crate) fn slopes() -> (Tags, Vec<Option<bool>>) {
    let next = |under: Option<(Slope, _)>, Letter { larger, .. }| match under {
        None => (Slope::First, None),
        Some((Slope::Floor, _)) => (Slope::First, Some(larger)),
        Some((Slope::First, _)) => (Slope::Run { larger, is_monotone: true }, Some(larger)),
        Some((Slope::Run { larger: was, is_monotone }, _)) => {
            (Slope::Run { larger, is_monotone: is_monotone && was == larger }, Some(larger))
        }
    };
    let (tags, states) = tabulate(0, |_| (Slope::Floor, None), next);
    (tags, states.into_iter().map(|state| state.and_then(|(_, larger)| larger)).collect())
}

/// Tags that hold colours and marks, and no more.
pub(crate) fn colours(marks: u8) -> Tags {
    tabulate(marks, |_| (), |_, _| ()).0
}

/// What [`turns`] remembers of the nearest turning point under a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// Its colour.
    Colour,
    /// Its colour, and how many turning points, up to two, lie above the mark.
    AndMark,
    /// Its colour, and that of the card under it.
    TwoColours,
}

/// Tags that remember the peak or valley where the top run of a stack ends, however long that run is.
pub(crate) fn turns(marks: u8, turn: Turn) -> Tags {
    #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
    struct State {
        /// The colours of the card and of the one under it. A floor has none.
        top: [Option<u8>; 2],
        larger: Option<bool>,
        turning_point: [Option<u8>; 2],
        turns_above_mark: Option<u8>,
    }
    let next = |under: Option<State>, Letter { colour, larger, .. }| {
        let under = under.unwrap_or_default();
        let larger = under.top[0].and(Some(larger));
        State {
            top: [Some(colour), under.top[0].filter(|_| turn == Turn::TwoColours)],
            larger,
            turning_point: if under.larger == larger { under.turning_point } else { under.top },
            turns_above_mark: match under.turns_above_mark {
                None => (turn == Turn::AndMark && colour == 1).then_some(0),
                Some(turns) => Some(2.min(turns + u8::from(under.larger != larger))),
            },
        }
    };
    tabulate(marks, |_| State::default(), next).0
}
