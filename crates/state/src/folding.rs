//! Folds the look-alikes of a character into one, as long as no number changes.
//!
//! Unicode's compatibility form, NFKC, turns `Ａ` into `A` and `３` into `3`. It also turns `2³` into
//! `23` and `1½` into `11⁄2`, so the characters that stand for more than a digit are refused.

use unicode_normalization::UnicodeNormalization;

/// A character that is a number, or part of one, but no plain digit: `³`, `₂`, `½`, `②`, `Ⅳ`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a plain digit, and reading it as one could change a number")]
pub struct NumeralError(pub char);

impl NumeralError {
    /// What to write instead.
    pub const FIX: &str = "write each number out in the digits 0 to 9, as 8 for 2³";
}

/// The plain characters that `written` stands for.
pub fn fold(written: char) -> Result<impl Iterator<Item = char>, NumeralError> {
    // The full-width and the mathematical digits differ from 0 to 9 in typeface alone.
    let is_digit = matches!(written, '0'..='9' | '０'..='９' | '𝟎'..='𝟿');
    let is_raised_or_lowered = matches!(written, '⁰'..='ₜ');
    let is_numeral = written.is_numeric() || written.nfkc().any(char::is_numeric);
    if is_raised_or_lowered || (is_numeral && !is_digit) {
        return Err(NumeralError(written));
    }
    Ok(written.nfkc())
}
