//! A count of states, of any size.

use std::{fmt, iter::Sum, ops::Add, ops::Mul, ops::Range};

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// More digits than the states of [`MAX_CARDS`](crate::MAX_CARDS) cards need.
const MAX_DIGITS: usize = 300_000;

/// A whole number of any size. In JSON it is a decimal string.
///
/// `{}` prints plain digits, and `{:#}` groups them: `19,958,400`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// The number of states with `cards` cards: (N+2)!/2.
    pub fn states(cards: usize) -> Count {
        Count::product(3..cards as u64 + 3)
    }

    /// Whether this is [`states`](Self::states). A count that is far too short is told at once.
    pub fn is_states_of(&self, cards: usize) -> bool {
        // N! is more than (N/4)^N.
        let fewest_bits = cards.saturating_mul(cards.max(4).ilog2() as usize - 2);
        self.0.bits() >= fewest_bits as u64 && *self == Count::states(cards)
    }

    /// The product of a range, taken by halves so that the factors stay alike in size.
    pub(crate) fn product(Range { start, end }: Range<u64>) -> Count {
        match end.saturating_sub(start) {
            0..=16 => Count((start..end).product()),
            len => Count::product(start..start + len / 2) * Count::product(start + len / 2..end),
        }
    }

    /// A count too large for `From<u64>`.
    pub fn from_u128(count: u128) -> Count {
        Count(count.into())
    }

    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// The count less `other`, or 0 if that is larger.
    pub fn saturating_sub(&self, other: &Count) -> Count {
        Count(self.0.checked_sub(&other.0).unwrap_or_default())
    }

    /// This count divided by `whole`, to the precision of an `f64`.
    pub fn ratio(&self, whole: &Count) -> f64 {
        let excess = self.0.bits().max(whole.0.bits()).saturating_sub(1000);
        let float = |count: &Count| (&count.0 >> excess).to_f64().unwrap_or(f64::NAN);
        float(self) / float(whole)
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Count {
        Count(count.into())
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl Add<&Count> for Count {
    type Output = Count;
    fn add(self, other: &Count) -> Count {
        Count(self.0 + &other.0)
    }
}

impl Mul for Count {
    type Output = Count;
    fn mul(self, other: Count) -> Count {
        Count(self.0 * other.0)
    }
}

impl Sum for Count {
    fn sum<I: Iterator<Item = Count>>(counts: I) -> Count {
        Count(counts.map(|count| count.0).sum())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.0.to_string();
        if !f.alternate() {
            return f.pad(&digits);
        }
        let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
        f.pad(&groups.collect::<Vec<_>>().join(","))
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Count, D::Error> {
        let digits = String::deserialize(deserializer)?;
        let plain = digits.len() <= MAX_DIGITS && digits.bytes().all(|b| b.is_ascii_digit());
        let padded = digits.len() > 1 && digits.starts_with('0');
        let count = (plain && !padded).then(|| digits.parse().ok()).flatten();
        count.map(Count).ok_or_else(|| {
            de::Error::custom(format_args!(
                "a count is a string of 1 to {MAX_DIGITS} digits, with no leading zero"
            ))
        })
    }
}
