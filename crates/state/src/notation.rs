//! A state as text, top card first: `3 2 | - | 1`.

use std::{fmt, str::FromStr};

use unicode_normalization::UnicodeNormalization;

use crate::{Card, MAX_CARDS, Stack, State, StateError, check_cards};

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
/// `3 2 | - | 1`. Spaces or commas separate them.
impl FromStr for State {
    type Err = StateError;

    fn from_str(text: &str) -> Result<State, StateError> {
        let text: String = text.nfkc().collect();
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
        match all().filter_map(named).count() {
            0 => {}
            names if names < ranked.len() => return Err(StateError::MixedNames),
            _ => {
                if let Some(gap) = (1..).zip(&ranked).position(|(rank, card)| rank != card.0) {
                    return Err(StateError::Missing(NAMES[gap][0].into()));
                }
            }
        }
        let card = |word: &&str| {
            let value = value(word).ok()?;
            Card::new(ranked.partition_point(|&(other, _)| other <= value) as u16)
        };
        State::new(stacks.each_ref().map(|stack| stack.iter().filter_map(card).collect()))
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
    let shown = || word.chars().take(24).flat_map(char::escape_debug).collect();
    named(word).or_else(number).ok_or_else(|| StateError::NotACard(shown()))
}
