//! The grammar of one rule.
//!
//! ```text
//! rule    = pattern [","] pattern [","] pattern ["if" guard] ":" action
//! pattern = "-" | "*" | "_" | card | name
//! action  = "any" | move {"|" move}
//! move    = stack "->" stack
//! ```

use immobilizer_state::{Move, Moves, Stack};

use super::{
    cursor::{Cursor, Mistake, Parsed},
    expression, unused,
    word::{self, Mentions, Word},
};
use crate::rule::{Action, Pattern, Rule};

/// The name that each stack's top is bound to, if any.
pub(super) type Names<'a> = [Option<&'a str>; 3];

const STACKS: [(Stack, &str, &str); 3] =
    [(Stack::Left, "L", "left"), (Stack::Middle, "M", "middle"), (Stack::Right, "R", "right")];

/// Parses `plain`, the plain spelling of line number `line`.
pub(super) fn parse(line: usize, plain: &str, mentions: &mut Mentions) -> Parsed<Rule> {
    let cursor = &mut Cursor::new(plain);
    let (mut patterns, mut names) = ([Pattern::Anything; 3], [None; 3]);
    for stack in Stack::ALL {
        if stack != Stack::Left {
            cursor.eat(",");
        }
        patterns[stack as usize] = pattern(cursor, stack, &mut names, mentions)?;
        cursor.advance();
    }
    let guard = cursor.eat("if").then(|| expression::guard(cursor, names, mentions)).transpose()?;
    if !cursor.eat(":") {
        let fix = "write three patterns, then any guard, then the move: `a b * if a < b : L -> M`";
        return Err(cursor.expected("`if` or `:` after the three patterns", fix));
    }
    let action = action(cursor, patterns)?;
    Ok(Rule { line, text: plain.into(), patterns, guard, action })
}

/// Reads the current token as the pattern of `stack`.
fn pattern<'a>(
    cursor: &Cursor<'a>,
    stack: Stack,
    names: &mut Names<'a>,
    mentions: &mut Mentions,
) -> Parsed<Pattern> {
    match cursor.token() {
        "-" => return Ok(Pattern::Empty),
        "*" => return Ok(Pattern::Anything),
        "_" => return Ok(Pattern::AnyCard),
        _ => {}
    }
    match word::read(cursor, mentions)? {
        Some(Word::Number(0)) => {
            Err(cursor.refuse("is no card", "cards start at 1; write `-` for an empty stack"))
        }
        Some(Word::Number(card)) => Ok(Pattern::Card(card)),
        Some(Word::Cards) => Err(cursor.refuse(
            "is the number of cards, so it cannot be a name",
            "pick a name like `x`, and add `if x == n` if you mean the highest card",
        )),
        Some(Word::Name(name)) if names.contains(&Some(name)) => Err(cursor.refuse(
            "is bound twice",
            "no card tops two stacks; give each its own name, or write `_` for any card",
        )),
        Some(Word::Name(name)) => {
            names[stack as usize] = Some(name);
            mentions.bound.extend(unused::needs_a_use(name).then(|| cursor.span()));
            Ok(Pattern::AnyCard)
        }
        None => Err(cursor.expected(
            &format!("a pattern for the {stack} stack"),
            "write three patterns, each `-` (empty), `*` (anything), `_` (any card), a card or \
             a name; a comment starts with `#`",
        )),
    }
}

/// Parses the rest of the line.
fn action(cursor: &mut Cursor, patterns: [Pattern; 3]) -> Parsed<Action> {
    if cursor.eat("any") {
        return end(cursor, "`any` is every legal move, so write it alone")
            .map(|()| Action::AnyLegal);
    }
    let mut moves = Moves::NONE;
    loop {
        let start = cursor.span().start;
        let step = step(cursor, patterns)?;
        if moves.contains(step) {
            let message = format!("the choice `{step}` is listed twice");
            return Err(Mistake::new(cursor.since(start), message, "write each choice once"));
        }
        moves = moves | step.into();
        if !cursor.eat("|") {
            let fix = "write one rule a line, `|` between choices, and `#` before a comment";
            return end(cursor, fix).map(|()| Action::Listed(moves));
        }
    }
}

fn end(cursor: &Cursor, fix: &str) -> Parsed<()> {
    if cursor.is("") { Ok(()) } else { Err(cursor.expected("the end of the rule", fix)) }
}

fn step(cursor: &mut Cursor, patterns: [Pattern; 3]) -> Parsed<Move> {
    let source = cursor.span();
    let from = stack(cursor)?;
    if !cursor.eat("->") {
        return Err(cursor.expected("`->`", "write a move as `L -> M`"));
    }
    let to = stack(cursor)?;
    if from == to {
        let others = Move::ALL.iter().filter(|other| other.from == from);
        let others: Vec<_> = others.map(|other| format!("`{other}`")).collect();
        let message = format!("this moves a card from the {from} stack onto the same stack");
        let fix = format!("write {}", others.join(" or "));
        return Err(Mistake::new(cursor.since(source.start), message, fix));
    }
    if patterns[from as usize] == Pattern::Empty {
        let message = format!("this moves from the {from} stack, which the pattern says is empty");
        let fix = format!("move from another stack, or write `_` as the {from} pattern");
        return Err(Mistake::new(source, message, fix));
    }
    Ok(Move::new(from, to))
}

fn stack(cursor: &mut Cursor) -> Parsed<Stack> {
    let found = STACKS.iter().find(|(_, letter, name)| cursor.eat(letter) || cursor.eat(name));
    found.map(|&(stack, ..)| stack).ok_or_else(|| {
        let fix = "write `L`, `M` or `R` on each side of `->`, or `any` alone for every legal move";
        cursor.expected("a stack", fix)
    })
}
