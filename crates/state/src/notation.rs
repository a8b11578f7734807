//! A state as text, top card first: `3 2 | - | 1`.

use std::{fmt, str::FromStr};

use crate::{Card, MAX_CARDS, Stack, State, StateError, check_cards, fold};

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stacks = Stack::ALL.map(|stack| {
            let cards: Vec<String> = self.stack(stack).map(|card| card.to_string()).collect();
            if cards.is_empty() { "-".into() } else { cards.join(" ") }
        });
        f.pad(&stacks.join(" | "))
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "State({self})")
    }
}

/// Cards are `A K Q`, or distinct whole numbers, which are taken by rank: `30 20 | - | 10` is
/// `3 2 | - | 1`. Spaces or commas separate them. What could be read in two ways is refused: a 0,
/// and digits that may be cards run together, as in `321 | - | -`.
impl FromStr for State {
    type Err = StateError;

    fn from_str(text: &str) -> Result<State, StateError> {
        text.parse().map(|parsed: ParsedState| parsed.state)
    }
}

/// A state read from text as [`State`] reads it, with what the reader should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParsedState {
    /// The state.
    pub state: State,
    /// Whether the numbers written were not 1 to N, so that taking them by rank changed them.
    pub renumbered: bool,
}

impl FromStr for ParsedState {
    type Err = StateError;

    fn from_str(written: &str) -> Result<ParsedState, StateError> {
        let mut text = String::new();
        for c in written.chars() {
            text.extend(fold(c)?);
        }
        let stacks: Vec<Vec<&str>> = text.split('|').map(words).collect();
        let stacks: [_; 3] =
            stacks.try_into().map_err(|stacks: Vec<_>| StateError::Stacks(stacks.len()))?;
        let all = || stacks.iter().flatten().copied();
        check_cards(all().count(), MAX_CARDS, "a state")?;

        let values = all().map(|word| Ok((value(word)?, word)));
        let mut ranked = values.collect::<Result<Vec<_>, StateError>>()?;
        ranked.sort_by_key(|&(value, _)| value);
        if let Some(twins) = ranked.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(StateError::Repeated(twins[0].1.into()));
        }
        let gap = (1..).zip(&ranked).position(|(rank, card)| rank != card.0);
        match (all().filter_map(named).count(), gap) {
            (0, Some(_)) if may_run_together(&ranked) => {
                return Err(StateError::RunTogether(shown(ranked[ranked.len() - 1].1)));
            }
            (0, _) => {}
            (names, _) if names < ranked.len() => return Err(StateError::MixedNames),
            (_, Some(gap)) => return Err(StateError::Missing(NAMES[gap][0].into())),
            (_, None) => {}
        }
        let card = |word: &&str| {
            let value = value(word).ok()?;
            Card::new(ranked.partition_point(|&(other, _)| other <= value) as u16)
        };
        let stacks = stacks.each_ref().map(|stack| stack.iter().filter_map(card).collect());
        Ok(ParsedState { state: State::new(stacks)?, renumbered: gap.is_some() })
    }
}

const NAMES: [[&str; 2]; 3] = [["A", "ace"], ["K", "king"], ["Q", "queen"]];

fn words(stack: &str) -> Vec<&str> {
    let words = stack.split(|c: char| c.is_whitespace() || c == ',' || c == '、');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if matches!(words[..], ["-" | "–" | "—" | "−"]) { vec![] } else { words }
}

fn named(word: &str) -> Option<i128> {
    let spells = |names: &[&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    NAMES.iter().position(spells).map(|at| at as i128 + 1)
}

fn value(word: &str) -> Result<i128, StateError> {
    let number = || word.parse::<u64>().ok().map(i128::from);
    match named(word).or_else(number) {
        Some(0) => Err(StateError::Zero),
        Some(value) => Ok(value),
        None => Err(StateError::NotACard(shown(word))),
    }
}

/// Whether these are one number of several digits, or have just the digits of a larger deck.
fn may_run_together(numbers: &[(i128, &str)]) -> bool {
    let mut digits: Vec<u8> =
        numbers.iter().flat_map(|(n, _)| n.to_string().into_bytes()).collect();
    let (mut cards, mut deck) = (0, vec![]);
    while deck.len() < digits.len() {
        cards += 1;
        deck.extend(cards.to_string().bytes());
    }
    digits.sort_unstable();
    deck.sort_unstable();
    cards > numbers.len() && (numbers.len() == 1 || digits == deck)
}

fn shown(word: &str) -> String {
    word.chars().take(24).flat_map(char::escape_debug).collect()
}
