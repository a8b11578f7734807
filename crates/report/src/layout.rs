//! The pieces that reports and traces are written with.

use immobilizer_policy::Policy;
use immobilizer_state::{Count, Move, Stack, State};

/// A stack of more cards than this shows its top ones and the number of the rest.
const SHOWN_CARDS: usize = 20;

/// A number and its noun: `1 move`, `1,478 moves`.
pub fn counted(count: impl Into<Count>, noun: &str) -> String {
    let count = count.into();
    format!("{count:#} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text with its control characters escaped, so that a terminal shows it and does not obey it.
pub fn printable(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_debug().collect() } else { c.to_string() };
    text.chars().map(escape).collect()
}

/// The words of `text` as lines of at most `width` bytes, where they fit.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = vec![];
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// A policy's name and a number of cards, safe to print: `fzy, 9 cards`.
pub fn label(name: &str, cards: usize) -> String {
    format!("{}, {}", printable(name), counted(cards as u64, "card"))
}

/// Draws a run one state a row: the three stacks, the move, and the rule behind it.
///
/// Column widths depend on the number of cards alone, so a run of any length can be streamed.
pub struct StepRows<'a, P: ?Sized> {
    width: usize,
    shown: usize,
    policy: &'a P,
}

impl<'a, P: Policy + ?Sized> StepRows<'a, P> {
    /// Rows for states of `cards` cards, which name the rules of `policy` if it has any.
    pub fn new(cards: usize, policy: &'a P) -> Self {
        let digits = |card: usize| card.max(1).ilog10() as usize + 1;
        let (shown, width) = match cards {
            ..=SHOWN_CARDS => (cards, (1..=cards).map(|card| digits(card) + 1).sum()),
            _ => (4, 5 * (digits(cards) + 1) + 4),
        };
        StepRows { width: width.max("middle ".len()) - 1, shown, policy }
    }

    /// The heading above the rows.
    pub fn heading(&self) -> String {
        let [left, middle, right] = Stack::ALL.map(|stack| format!("{stack:0$}", self.width));
        format!("{:>7}  {left} | {middle} | {right}   (top card first)", "step")
    }

    /// One row: a state and its move.
    pub fn row(&self, step: u64, state: &State, play: Option<Move>) -> String {
        let [left, middle, right] = Stack::ALL.map(|stack| self.stack(state, stack));
        let action = match play {
            Some(play) => play.to_string(),
            None if state.is_goal() => "goal".into(),
            None => "stop".into(),
        };
        let rule = self.policy.rule(state.view()).filter(|_| !state.is_goal());
        let rule = rule.map_or(String::new(), |rule| format!("   {rule}"));
        format!("{step:>7}  {left} | {middle} | {right}   {action:6}{rule}").trim_end().into()
    }

    fn stack(&self, state: &State, stack: Stack) -> String {
        let cards = state.stack(stack);
        let rest = cards.len().saturating_sub(self.shown);
        let mut words: Vec<String> = cards.take(self.shown).map(|card| card.to_string()).collect();
        match (words.len(), rest) {
            (0, _) => words.push("-".into()),
            (_, 0) => {}
            _ => words.push(format!("(+{rest})")),
        }
        format!("{:1$}", words.join(" "), self.width)
    }
}
