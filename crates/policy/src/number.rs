//! The arithmetic of guards, kept in a normal form.
//!
//! A number is a constant, plus multiples of the variables, plus remainders. A sum of any length
//! therefore stays flat, and `c == a - 1` and `a - c == 1` compare the same thing with zero.
//!
//! Nothing overflows: each operand is below 2^32, a remainder is below its divisor, there is no
//! product, and a file of the largest size has far fewer than 2^31 operands. No divisor is zero:
//! the parser refuses `% 0`, a name is bound to a card, and `n` is at least 1.

use std::ops::{Add, Neg, Sub};

use immobilizer_state::View;

use crate::Region;

/// The variables' values in one view: the three tops, 0 where empty, and then `n`.
pub(crate) type Values = [i64; 4];

/// Past every value that a guard can have. Only its sign matters.
const UNBOUNDED: i64 = 1 << 61;

/// The place of `n` among the [`Values`].
pub(crate) const N: usize = 3;

pub(crate) fn values(view: View) -> Values {
    let [left, middle, right] = view.numbers().map(i64::from);
    [left, middle, right, u32::try_from(view.cards.max(1)).unwrap_or(u32::MAX).into()]
}

/// A single word that stands for a number.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Operand {
    Literal(u32),
    /// A place among the [`Values`].
    Variable(usize),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Number {
    constant: i64,
    factors: [i64; 4],
    remainders: Vec<Remainder>,
}

/// `sign * (dividend % divisor % divisor ...)`.
#[derive(Clone, Debug)]
struct Remainder {
    sign: i64,
    dividend: Number,
    divisors: Vec<Operand>,
}

/// The numbers whose sign can be told without arithmetic.
pub(crate) enum Form {
    Constant,
    /// Zero when the top of `stack` is `card`, and of one sign on each side of that.
    Top {
        stack: usize,
        card: i64,
    },
    /// One top less another, plus `offset`.
    Gap {
        offset: i64,
    },
    Other,
}

impl Number {
    pub(crate) fn value(&self, values: &Values) -> i64 {
        let ([a, b, c, n], [ka, kb, kc, kn]) = (values, &self.factors);
        let linear = self.constant + ka * a + kb * b + kc * c + kn * n;
        self.remainders.iter().fold(linear, |sum, remainder| sum + remainder.value(values))
    }

    /// The least and the greatest value in `region`, or bounds beyond them. Both are exact unless
    /// there is a remainder.
    pub(crate) fn bounds(&self, region: &Region) -> [i64; 2] {
        let least = region.least_values();
        let at_least = self.value(&least);
        if region.is_one_view() {
            return [at_least; 2];
        }
        let remainders = self.remainders.iter();
        let linear = at_least - remainders.clone().map(|part| part.value(&least)).sum::<i64>();
        let (mut low, mut high) = (linear, linear);
        for part in remainders {
            let most = match part.divisors.last() {
                Some(Operand::Literal(divisor)) => i64::from(*divisor) - 1,
                _ => UNBOUNDED,
            };
            if part.sign > 0 {
                high = UNBOUNDED.min(high + most)
            } else {
                low = (low - most).max(-UNBOUNDED)
            }
        }
        let slopes = || region.slopes(self.factors);
        let low = if slopes().any(|slope| slope < 0) { -UNBOUNDED } else { low };
        [low, if slopes().any(|slope| slope > 0) { UNBOUNDED } else { high }]
    }

    /// The remainder after each of `divisors` in turn.
    pub(crate) fn modulo(self, divisors: Vec<Operand>) -> Number {
        let remainders = vec![Remainder { sign: 1, dividend: self, divisors }];
        Number { remainders, ..Number::default() }
    }

    pub(crate) fn uses_n(&self) -> bool {
        let is_n = |divisor: &Operand| matches!(divisor, Operand::Variable(N));
        let uses_n = |part: &Remainder| part.dividend.uses_n() || part.divisors.iter().any(is_n);
        self.factors[N] != 0 || self.remainders.iter().any(uses_n)
    }

    pub(crate) fn form(&self) -> Form {
        if self.factors[N] != 0 || !self.remainders.is_empty() {
            return Form::Other;
        }
        let mut tops = self.factors.into_iter().enumerate().filter(|&(_, factor)| factor != 0);
        match [tops.next(), tops.next(), tops.next()] {
            [None, ..] => Form::Constant,
            [Some((stack, sign @ (1 | -1))), None, _] => {
                Form::Top { stack, card: -sign * self.constant }
            }
            [Some((_, 1)), Some((_, -1)), None] | [Some((_, -1)), Some((_, 1)), None] => {
                Form::Gap { offset: self.constant }
            }
            _ => Form::Other,
        }
    }
}

impl Remainder {
    fn value(&self, values: &Values) -> i64 {
        // For a positive divisor, Python's remainder is the Euclidean one.
        let reduce = |rest: i64, divisor: &Operand| match *divisor {
            Operand::Literal(number) => rest.rem_euclid(number.into()),
            Operand::Variable(place) => rest.rem_euclid(values[place]),
        };
        self.sign * self.divisors.iter().fold(self.dividend.value(values), reduce)
    }
}

impl From<Operand> for Number {
    fn from(operand: Operand) -> Number {
        let mut number = Number::default();
        match operand {
            Operand::Literal(constant) => number.constant = constant.into(),
            Operand::Variable(place) => number.factors[place] = 1,
        }
        number
    }
}

impl Add for Number {
    type Output = Number;
    fn add(mut self, other: Number) -> Number {
        self.constant += other.constant;
        self.factors.iter_mut().zip(other.factors).for_each(|(factor, more)| *factor += more);
        self.remainders.extend(other.remainders);
        self
    }
}

impl Neg for Number {
    type Output = Number;
    fn neg(mut self) -> Number {
        self.remainders.iter_mut().for_each(|remainder| remainder.sign = -remainder.sign);
        Number { constant: -self.constant, factors: self.factors.map(Neg::neg), ..self }
    }
}

impl Sub for Number {
    type Output = Number;
    fn sub(self, other: Number) -> Number {
        self + -other
    }
}
