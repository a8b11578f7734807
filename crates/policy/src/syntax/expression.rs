//! The grammar of a guard, with Python's precedence.
//!
//! ```text
//! guard       = conjunction {"or" conjunction}
//! conjunction = negation {"and" negation}
//! negation    = {"not"} comparison
//! comparison  = sum {("<" | "<=" | ">" | ">=" | "==" | "!=") sum}
//! sum         = remainder {("+" | "-") remainder}
//! remainder   = signed {"%" operand}
//! signed      = {"+" | "-"} (operand | "(" guard ")")
//! ```
//!
//! Every repetition is a loop, so only brackets recurse, and their depth is limited.

use std::ops::Range;

use super::{
    cursor::{Cursor, Mistake, Parsed},
    line::Names,
    term::Term,
    unused,
    word::{self, Mentions, Word},
};
use crate::{
    Rules, Symbol,
    guard::{Guard, Relation},
    number::{N, Operand},
};

/// Parses a guard, up to the colon that must follow it.
pub(super) fn guard(cursor: &mut Cursor, names: Names, mentions: &mut Mentions) -> Parsed<Guard> {
    let mut parser = Parser { cursor, names, mentions, depth: 0 };
    let term = parser.disjunction()?;
    parser.require(":", "write `:` between the guard and the move")?;
    term.into_guard()
}

struct Parser<'a, 'line> {
    cursor: &'a mut Cursor<'line>,
    names: Names<'a>,
    mentions: &'a mut Mentions,
    depth: usize,
}

impl Parser<'_, '_> {
    fn disjunction(&mut self) -> Parsed<Term> {
        self.joined("or", Symbol::Or, Self::conjunction, Guard::Any)
    }

    fn conjunction(&mut self) -> Parsed<Term> {
        self.joined("and", Symbol::And, Self::negation, Guard::All)
    }

    fn joined(
        &mut self,
        keyword: &str,
        symbol: Symbol,
        part: fn(&mut Self) -> Parsed<Term>,
        join: fn(Vec<Guard>) -> Guard,
    ) -> Parsed<Term> {
        let (start, first) = (self.start(), part(self)?);
        if !self.cursor.is(keyword) {
            return Ok(first);
        }
        let mut parts = vec![first.into_guard()?];
        while self.cursor.eat(keyword) {
            parts.push(part(self)?.into_guard()?);
            self.mentions.postfix.push(symbol.clone());
        }
        Ok(Term::Guard(join(parts), self.since(start)))
    }

    fn negation(&mut self) -> Parsed<Term> {
        let (start, mut nots) = (self.start(), 0_usize);
        while self.cursor.eat("not") {
            nots += 1;
        }
        let term = self.comparison()?;
        if nots == 0 {
            return Ok(term);
        }
        let guard = term.into_guard()?;
        self.mentions.postfix.extend((nots % 2 == 1).then_some(Symbol::Not));
        let guard = if nots % 2 == 1 { Guard::Not(Box::new(guard)) } else { guard };
        Ok(Term::Guard(guard, self.since(start)))
    }

    fn comparison(&mut self) -> Parsed<Term> {
        let (start, first) = (self.start(), self.sum()?);
        if Relation::from_symbol(self.cursor.token()).is_none() {
            return Ok(first);
        }
        let (mut left, mut links, mut signs) = (first.into_number()?, vec![], vec![]);
        while let Some(relation) = Relation::from_symbol(self.cursor.token()) {
            signs.push(self.cursor.token().to_owned());
            self.cursor.advance();
            let right = self.sum()?.into_number()?;
            links.push(Guard::Compare(left - right.clone(), relation));
            left = right;
        }
        self.mentions.postfix.push(Symbol::Chain(signs));
        let chain = if links.len() == 1 { links.remove(0) } else { Guard::All(links) };
        Ok(Term::Guard(chain, self.since(start)))
    }

    fn sum(&mut self) -> Parsed<Term> {
        let (start, mut sum) = (self.start(), self.remainder()?);
        while let sign @ ("+" | "-") = self.cursor.token() {
            self.cursor.advance();
            let (left, right) = (sum.into_number()?, self.remainder()?.into_number()?);
            let number = if sign == "+" { left + right } else { left - right };
            self.mentions.postfix.push(if sign == "+" { Symbol::Add } else { Symbol::Subtract });
            sum = Term::Number(number, self.since(start));
        }
        Ok(sum)
    }

    fn remainder(&mut self) -> Parsed<Term> {
        let (start, dividend, mut divisors) = (self.start(), self.signed()?, vec![]);
        while self.cursor.eat("%") {
            let fix = "write a positive number, a name or `n` after `%`";
            divisors.push(match self.operand()? {
                Some(Operand::Literal(0)) => {
                    return Err(Mistake::new(self.cursor.span(), "`% 0` divides by zero", fix));
                }
                Some(divisor) => divisor,
                None => return Err(self.cursor.expected("a divisor that is always positive", fix)),
            });
            self.mentions.postfix.push(Symbol::Remainder);
            self.cursor.advance();
        }
        if divisors.is_empty() {
            return Ok(dividend);
        }
        Ok(Term::Number(dividend.into_number()?.modulo(divisors), self.since(start)))
    }

    fn signed(&mut self) -> Parsed<Term> {
        let (start, mut negative) = (self.start(), None);
        while let sign @ ("+" | "-") = self.cursor.token() {
            self.cursor.advance();
            negative = Some(negative.unwrap_or(false) ^ (sign == "-"));
        }
        let term = self.atom()?;
        let Some(negative) = negative else { return Ok(term) };
        let number = term.into_number()?;
        self.mentions.postfix.extend(negative.then_some(Symbol::Negate));
        Ok(Term::Number(if negative { -number } else { number }, self.since(start)))
    }

    fn atom(&mut self) -> Parsed<Term> {
        let span = self.cursor.span();
        if let Some(operand) = self.operand()? {
            self.cursor.advance();
            return Ok(Term::Number(operand.into(), span));
        }
        if !self.cursor.eat("(") {
            let fix = "write a whole comparison, such as `a < b` or `c == a - 1`";
            return Err(self.unexpected("a number, a name or `(`", fix));
        }
        if self.depth == Rules::MAX_NESTING {
            let message = format!("brackets nest more than {} deep", Rules::MAX_NESTING);
            return Err(Mistake::new(span, message, "remove brackets, or split the rule in two"));
        }
        self.depth += 1;
        let term = self.disjunction()?;
        self.depth -= 1;
        self.require(")", "close each `(` with `)`")?;
        self.cursor.advance();
        Ok(term)
    }

    /// Reads the current token as an operand, without passing it.
    fn operand(&mut self) -> Parsed<Option<Operand>> {
        let Some(word) = word::read(self.cursor, self.mentions)? else { return Ok(None) };
        let operand = match word {
            Word::Number(number) => Operand::Literal(number),
            Word::Cards => Operand::Variable(N),
            Word::Name(name) => {
                self.mentions.used.extend(unused::needs_a_use(name).then(|| self.cursor.span()));
                let stack = self.names.iter().position(|&bound| bound == Some(name));
                Operand::Variable(stack.ok_or_else(|| word::unknown(self.cursor, self.names))?)
            }
        };
        self.mentions.postfix.push(operand.into());
        Ok(Some(operand))
    }

    /// Checks that `token` comes next, without passing it.
    fn require(&self, token: &str, fix: &str) -> Parsed<()> {
        if self.cursor.is(token) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{token}`"), fix))
        }
    }

    fn unexpected(&self, wanted: &str, fix: &str) -> Mistake {
        self.cursor.expected(wanted, word::fix_for_sign(self.cursor.token()).unwrap_or(fix))
    }

    fn start(&self) -> usize {
        self.cursor.span().start
    }

    fn since(&self, start: usize) -> Range<usize> {
        self.cursor.since(start)
    }
}
