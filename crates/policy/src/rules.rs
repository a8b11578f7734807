//! A policy read from a rule file.

use std::{fmt, fs::File, io::Read, mem, ops::RangeInclusive, path::Path, str::FromStr};

use immobilizer_state::{Moves, View};

use crate::{
    Policy, RuleLine, RulesError, decode_text, index::Index, rule::Rule, shortcut::Shortcut,
    syntax, text::as_seen,
};

/// A policy written as rules, one a line. The first rule that matches a view decides it.
///
/// ```
/// # use immobilizer_policy::{Policy, Rules};
/// # use immobilizer_state::{Move, Stack::*, View};
/// let rules: Rules = "a b * if a < b : L -> M \n * * * : any".parse()?;
/// let view = View::from_numbers([1, 3, 0], 3);
/// assert_eq!(rules.decide(view), Move::new(Left, Middle).into());
/// assert_eq!(rules.rule(view).unwrap().line, 1);
/// # Ok::<(), immobilizer_policy::RulesError>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    name: String,
    source: String,
    index: Index,
    shortcut: Shortcut,
}

impl Rules {
    /// The largest rule file, in bytes: 16 MiB.
    pub const MAX_BYTES: usize = 16 << 20;

    /// The most brackets that may be open at once in a guard.
    pub const MAX_NESTING: usize = 64;

    /// The largest number that a rule may contain.
    pub const MAX_NUMBER: u32 = u32::MAX;

    /// Reads a rule file, and names the policy after the file's stem.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Rules, RulesError> {
        let path = path.as_ref();
        let origin = as_seen(&path.to_string_lossy());
        let rules = match File::open(path) {
            Ok(file) => Rules::from_reader(file, &origin)?,
            Err(cause) => return Err(RulesError::Read { origin, cause }),
        };
        Ok(match path.file_stem() {
            Some(stem) => rules.named(as_seen(&stem.to_string_lossy())),
            None => rules,
        })
    }

    /// Reads an unnamed policy. Errors call the input `origin`.
    pub fn from_reader(reader: impl Read, origin: &str) -> Result<Rules, RulesError> {
        let (origin, mut bytes) = (as_seen(origin), vec![]);
        match reader.take(Rules::MAX_BYTES as u64 + 1).read_to_end(&mut bytes) {
            Ok(0..=Rules::MAX_BYTES) => Rules::parse(&decode_text(&bytes), &origin),
            Ok(_) => Err(RulesError::TooLarge { origin }),
            Err(cause) => Err(RulesError::Read { origin, cause }),
        }
    }

    fn parse(source: &str, origin: &str) -> Result<Rules, RulesError> {
        let index = Index::new(syntax::parse(source, origin)?);
        let shortcut = Shortcut::new(&index);
        Ok(Rules { name: "unnamed".into(), source: source.into(), index, shortcut })
    }

    /// Takes the view in parts and stays out of line, so that callers keep theirs in registers.
    #[cold]
    #[inline(never)]
    fn evaluate(&self, tops: [u16; 3], cards: usize) -> Moves {
        self.index.decide(View::from_numbers(tops, cards))
    }

    /// What [`decide`](Policy::decide) gives, found by trying the rules one by one in file order.
    ///
    /// That is slow, and shares none of the look-ups that feed the engines, so replays use it.
    pub fn decide_plainly(&self, view: View) -> Moves {
        let first = self.parsed().iter().find(|rule| rule.applies_to(view));
        first.map_or(Moves::NONE, |rule| rule.moves(view))
    }

    /// The same policy under another name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Rules {
        Rules { name: name.into(), ..self }
    }

    /// The text as it was written, comments and any control characters included.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// All the rules, in order.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = RuleLine<'_>> {
        self.index.rules().iter().map(Rule::as_line)
    }

    pub(crate) fn parsed(&self) -> &[Rule] {
        self.index.rules()
    }

    /// The rules that decide no view for any number of cards in the range.
    ///
    /// At worst this asks about every view once, and N cards have about N^3 views.
    pub fn never_fire(&self, cards: RangeInclusive<usize>) -> Vec<RuleLine<'_>> {
        let rules = self.index.rules();
        let mut reachable = vec![false; rules.len()];
        self.index.reachable().for_each(|(place, _)| reachable[place] = true);
        let mut awaited = reachable.into_iter().filter(|&reachable| reachable).count();

        // A deck shows every view of a smaller one, and only `n` tells the two apart.
        let decks = if rules.iter().any(Rule::uses_n) { usize::MAX } else { 1 };
        let mut views = cards.rev().take(decks).flat_map(View::all);
        let mut fired = vec![false; rules.len()];
        while awaited > 0
            && let Some(view) = views.next()
        {
            if let Some(place) = self.index.first_match(view) {
                awaited -= usize::from(!mem::replace(&mut fired[place], true));
            }
        }
        self.lines().zip(fired).filter_map(|(line, fired)| (!fired).then_some(line)).collect()
    }
}

impl Policy for Rules {
    #[inline]
    fn decide(&self, view: View) -> Moves {
        self.shortcut.get(view).unwrap_or_else(|| self.evaluate(view.numbers(), view.cards))
    }

    fn as_rules(&self, _: crate::Sealed) -> Option<&Rules> {
        Some(self)
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn rule(&self, view: View) -> Option<RuleLine<'_>> {
        self.index.first_match(view).map(|place| self.index.rules()[place].as_line())
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(source: &str) -> Result<Rules, RulesError> {
        Rules::from_reader(source.as_bytes(), "<rules>")
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.lines().map(|line| line.text).collect();
        f.debug_struct("Rules").field("name", &self.name).field("lines", &lines).finish()
    }
}
