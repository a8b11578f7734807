//! Random rule files, each made together with its meaning, against the library's reading of them.
//!
//! The oracle never parses, indexes or simplifies: it tries one closure after another.

use std::rc::Rc;

use immobilizer_policy::{Policy, Rules};
use immobilizer_state::{Move, Moves, View};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

/// Some text, how tightly it binds, and its value in a view. True is 1 and false is 0.
#[derive(Clone)]
struct Phrase {
    text: String,
    binding: u8,
    value: Rc<dyn Fn(View) -> i64>,
}

const OR: u8 = 0;
const AND: u8 = 1;
const NOT: u8 = 2;
const COMPARE: u8 = 3;
const SUM: u8 = 4;
const MODULO: u8 = 5;
const MINUS: u8 = 6;
const WORD: u8 = 7;

type Operator = (&'static str, u8, fn(i64, i64) -> i64);

const LOGIC: [Operator; 2] = [("or", OR, |x, y| x | y), ("and", AND, |x, y| x & y)];
const SUMS: [Operator; 2] = [("+", SUM, |x, y| x + y), ("-", SUM, |x, y| x - y)];
const REMAINDER: Operator = ("%", MODULO, |x, y| (x % y + y) % y);
const RELATIONS: [Operator; 6] = [
    ("<", COMPARE, |x, y| (x < y).into()),
    ("<=", COMPARE, |x, y| (x <= y).into()),
    (">", COMPARE, |x, y| (x > y).into()),
    (">=", COMPARE, |x, y| (x >= y).into()),
    ("==", COMPARE, |x, y| (x == y).into()),
    ("!=", COMPARE, |x, y| (x != y).into()),
];

impl Phrase {
    fn word(text: impl ToString, value: impl Fn(View) -> i64 + 'static) -> Phrase {
        Phrase { text: text.to_string(), binding: WORD, value: Rc::new(value) }
    }

    fn within(&self, binding: u8) -> String {
        if self.binding < binding { format!("({})", self.text) } else { self.text.clone() }
    }

    fn prefix(self, sign: &str, binding: u8, apply: fn(i64) -> i64) -> Phrase {
        let text = format!("{sign}{}", self.within(binding));
        Phrase { text, binding, value: Rc::new(move |view| apply((self.value)(view))) }
    }

    fn infix(self, (sign, binding, apply): Operator, right: Phrase) -> Phrase {
        let text = format!("{} {sign} {}", self.within(binding), right.within(binding + 1));
        let value = Rc::new(move |view| apply((self.value)(view), (right.value)(view)));
        Phrase { text, binding, value }
    }
}

struct Writer {
    random: Random,
    /// The largest number written.
    largest: i64,
    /// How deep arithmetic goes. Files with little of it are the ones with a shortcut.
    arithmetic: u32,
    names: Vec<Phrase>,
}

impl Writer {
    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options.choose(&mut self.random).unwrap().clone()
    }

    fn operand(&mut self) -> Phrase {
        let literal = self.random.random_range(1..=self.largest);
        match self.random.random_range(0..8) {
            0 if self.arithmetic > 1 => Phrase::word("n", |view| view.cards as i64),
            2.. if !self.names.is_empty() => self.names.choose(&mut self.random).unwrap().clone(),
            _ => Phrase::word(literal, move |_| literal),
        }
    }

    fn number(&mut self, depth: u32) -> Phrase {
        match (depth, self.random.random_range(0..5)) {
            (1, 0) => self.operand().infix(self.pick(&SUMS), Phrase::word(1, |_| 1)),
            (2.., 0) => self.number(depth - 1).prefix("-", MINUS, |x| -x),
            (2.., 1) => self.number(depth - 1).infix(REMAINDER, self.operand()),
            (2.., 2) => self.number(depth - 1).infix(self.pick(&SUMS), self.number(depth - 1)),
            _ => self.operand(),
        }
    }

    fn condition(&mut self, depth: u32) -> Phrase {
        let [x, y, z] = [(); 3].map(|()| self.number(self.arithmetic));
        let (first, second) = (self.pick(&RELATIONS), self.pick(&RELATIONS));
        match (depth, self.random.random_range(0..5)) {
            (1.., 0) => self.condition(depth - 1).prefix("not ", NOT, |x| 1 - x),
            (1.., 1 | 2) => {
                self.condition(depth - 1).infix(self.pick(&LOGIC), self.condition(depth - 1))
            }
            (_, 3) => {
                let text = format!("{} {} {} {} {}", x.text, first.0, y.text, second.0, z.text);
                let both = x.infix(first, y.clone()).infix(LOGIC[1], y.infix(second, z));
                Phrase { text, binding: COMPARE, value: both.value }
            }
            _ => x.infix(first, y),
        }
    }

    fn pattern(&mut self, stack: usize) -> Phrase {
        let top = move |view: View| i64::from(view.numbers()[stack]);
        let (card, name) = (self.random.random_range(1..=self.largest), ["a", "b", "c"][stack]);
        match self.random.random_range(0..8) {
            0 => Phrase::word("-", move |view| (top(view) == 0).into()),
            1 => Phrase::word("*", |_| 1),
            2 => Phrase::word("_", move |view| (top(view) != 0).into()),
            3 => Phrase::word(card, move |view| (top(view) == card).into()),
            _ => {
                self.names.push(Phrase::word(name, top));
                Phrase::word(name, move |view| (top(view) != 0).into())
            }
        }
    }

    /// A rule's text, what must hold for it to match, and its moves unless they are `any`.
    fn rule(&mut self) -> (String, Vec<Phrase>, Option<Moves>) {
        self.names.clear();
        let mut tests: Vec<_> = (0..3).map(|stack| self.pattern(stack)).collect();
        let mut text = format!("{} {} {}", tests[0].text, tests[1].text, tests[2].text);
        let steps = [self.pick(&Move::ALL), self.pick(&Move::ALL)].into_iter();
        let moves: Moves = steps.filter(|step| tests[step.from as usize].text != "-").collect();
        if self.random.random_bool(0.8) {
            tests.push(self.condition(2));
            text += &format!(" if {}", tests[3].text);
        }
        if moves.is_empty() {
            (format!("{text} : any\n"), tests, None)
        } else {
            (format!("{text} : {moves}\n"), tests, Some(moves))
        }
    }
}

#[test]
fn random_files_mean_what_they_were_written_to_mean() {
    for seed in 0..600 {
        let (largest, arithmetic) = (1 + seed as i64 / 5 % 8, seed as u32 % 5);
        let random = Random::seed_from_u64(seed);
        let mut writer = Writer { random, largest, arithmetic, names: vec![] };
        let written: Vec<_> = (0..=seed % 23).map(|_| writer.rule()).collect();
        let source: String = written.iter().map(|rule| rule.0.as_str()).collect();
        let rules: Rules = source.parse().unwrap_or_else(|error| panic!("{error}"));

        let check = |view: View| {
            let matches = |tests: &[Phrase]| tests.iter().all(|test| (test.value)(view) == 1);
            let first = written.iter().position(|rule| matches(&rule.1));
            let moves = first.map_or(Moves::NONE, |at| written[at].2.unwrap_or(Moves::legal(view)));
            assert_eq!(rules.decide(view), moves, "{view:?} in\n{source}");
            assert_eq!(rules.decide_plainly(view), moves, "{view:?} in\n{source}");
            assert_eq!(rules.rule(view).map(|rule| rule.line - 1), first, "{view:?} in\n{source}");
            first
        };
        View::all(13).for_each(|view| _ = check(view));
        for view in View::all(7) {
            let spread = [0, 1, 2, 256, 257, 32_768, 65_534, 65_535];
            check(View::from_numbers(view.numbers().map(|top| spread[top as usize]), 65_535));
        }

        let cards = 1 + seed as usize % 3..=2 + seed as usize % 7;
        let fired: Vec<_> = cards.clone().flat_map(View::all).filter_map(check).collect();
        let idle: Vec<_> = rules.lines().filter(|rule| !fired.contains(&(rule.line - 1))).collect();
        assert_eq!(rules.never_fire(cards), idle, "{source}");
    }
}
