//! Names the habits that people bring from lists, tables and other languages.
//!
//! The grammar stops at the first token that does not fit, which for such a line is seldom the
//! cause. Only a line that the grammar has refused comes here, so no rule's meaning rests on this.

use super::{
    cursor::{Cursor, Mistake, in_word},
    line,
    word::Mentions,
};

const OTHERWISE: [&str; 5] = ["else", "elif", "elsif", "otherwise", "default"];

/// The cause of `mistake` in the line `plain` if it is a known habit, or else `mistake` itself.
pub(super) fn explain(plain: &str, mistake: Mistake) -> Mistake {
    let habit = heading(plain).or_else(|| numbering(plain)).or_else(|| otherwise(plain, &mistake));
    habit.unwrap_or(mistake)
}

/// `left middle right`, `L M R move`, `| Left | Middle | Right | Action |`.
fn heading(plain: &str) -> Option<Mistake> {
    let lower = plain.to_lowercase();
    let words = || lower.split(|c| !in_word(c));
    let stacks = words().filter_map(|word| match word {
        "l" | "left" => Some(0),
        "m" | "mid" | "middle" | "centre" | "center" => Some(1),
        "r" | "right" => Some(2),
        _ => None,
    });
    let has_no_move =
        !plain.contains(':') || words().any(|word| ["move", "action"].contains(&word));
    (has_no_move && stacks.eq([0, 1, 2])).then(|| {
        let fix = "put `#` before it to make it a comment";
        Mistake::new(0..plain.len(), "this line is a header row, not a rule", fix)
    })
}

/// `1. a b c`, `1) a b c`, `(1) a b c`, `Rule 1: a b c`, `1 a b c`.
fn numbering(plain: &str) -> Option<Mistake> {
    let cursor = &mut Cursor::new(plain);
    let opened = ["rule", "(", "["].iter().any(|opening| cursor.eat(opening));
    cursor.token().parse::<u32>().ok()?;
    cursor.advance();
    let closed = [".", ")", "]", ":"].iter().any(|closing| cursor.eat(closing));
    let label = cursor.since(0);
    cursor.eat(",");
    let rest = &plain[cursor.span().start..];
    let message = match opened || closed {
        true if rest.contains(':') => "this line starts with a line number",
        false if line::parse(0, rest, &mut Mentions::default()).is_ok() => {
            "this line starts with a line number, or has four patterns"
        }
        _ => return None,
    };
    let fix = "remove the numbering, so that each rule starts with its three patterns";
    Some(Mistake::new(label, message, fix))
}

/// `else : L -> M`, `a b c otherwise : L -> M`, `a b c if a < b : L -> M else R -> M`.
fn otherwise(plain: &str, mistake: &Mistake) -> Option<Mistake> {
    let first = Cursor::new(plain).span();
    [mistake.span.clone(), first].into_iter().find_map(|span| {
        let word = OTHERWISE.iter().find(|word| word.eq_ignore_ascii_case(&plain[span.clone()]))?;
        let message = format!("rules have no `{word}`: the first rule that matches decides");
        let fix = "write the other case as a later rule; `* * * : L -> M` matches all that is left";
        Some(Mistake::new(span, message, fix))
    })
}
