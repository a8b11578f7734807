//! `count`.

use std::io::{self, Write};

use anyhow::{Result, bail};
use immobilizer::{
    Error,
    search::{
        comparison::{self, Census, Comparison},
        table_count,
    },
};
use immobilizer_report::counted;
use serde_json::{Value, json};

use super::class_census;
use crate::{
    output::{self, Status},
    supervision::{LimitArgs, Supervisor},
    values::{self, CardRange, Class},
};

/// Count the policies of a class that win
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  immobilizer count -n 3 --class table
  immobilizer count -n 1..6 --class comparison --json
  immobilizer count -n 1..6 --class comparison --list > winners.txt
  immobilizer count -n all --class comparison --list > open.txt

Exit status: 0 done, 2 bad input, 3 a limit ended the count or the list.")]
pub(super) struct Count {
    /// The number of cards; for comparison policies also a range, 1..8, to win for all of it, or
    /// `all`, to prove or refute each for every number
    #[arg(short = 'n', long, value_name = "N", value_parser = sizes)]
    cards: Sizes,
    /// The policies to count
    #[arg(long, value_enum)]
    class: Class,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print the comparison policies that win, one a line, and the count to standard error. With -n
    /// all, print the open ones as rule files
    #[arg(long, conflicts_with = "json")]
    list: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Debug)]
enum Sizes {
    Range(CardRange),
    All,
}

fn sizes(text: &str) -> Result<Sizes, String> {
    if text.eq_ignore_ascii_case("all") {
        Ok(Sizes::All)
    } else {
        values::card_range(text).map(Sizes::Range)
    }
}

impl Count {
    pub(super) fn run(self) -> Result<Status> {
        let Count { cards, class, json, list, limits } = self;
        match (cards, class) {
            (Sizes::All, Class::Comparison) => return class_census::run(json, list, &limits),
            (Sizes::All, Class::Table) => {
                bail!("a table is for one number of cards; -n all needs --class comparison")
            }
            (Sizes::Range(cards), Class::Table) => {
                Winners { cards, json, list, limits }.tables()?
            }
            (Sizes::Range(cards), Class::Comparison) => {
                Winners { cards, json, list, limits }.comparisons()?
            }
        }
        Ok(Status::Yes)
    }
}

/// A count of the policies that win for a range of sizes.
struct Winners {
    cards: CardRange,
    json: bool,
    list: bool,
    limits: LimitArgs,
}

impl Winners {
    fn tables(&self) -> Result<()> {
        let (first, cards) = (*self.cards.start(), *self.cards.end());
        if first != cards {
            bail!(
                "a table is for one number of cards, not {first}..{cards}; \
                 give one number, up to {}, or use --class comparison",
                table_count::MAX_CARDS
            );
        }
        if self.list {
            bail!(
                "tables are counted without being met one by one; --list needs --class comparison"
            );
        }
        let job = |limits| table_count::count(cards, &limits);
        let count = self.limits.start()?.try_run(self.label(), job)?;
        if self.json {
            return output::print(format_args!("{:#}", json!({"count": count})));
        }
        output::print(format_args!("{count:#} tables win for {}.", self.label()))
    }

    fn comparisons(&self) -> Result<()> {
        let supervisor = self.limits.start()?;
        let job = |limits| comparison::count(self.cards.clone(), &limits);
        let census = supervisor.try_run(self.label(), job)?;
        if self.json {
            output::print(format_args!("{:#}", document(&census)))
        } else if self.list {
            // Like any remark, this may go unread.
            let _ = self.summarise(&census, &mut io::stderr());
            let _ = writeln!(io::stderr(), "\n{}", Comparison::HEADING);
            self.list(&census, &supervisor)
        } else {
            output::write(|out| self.summarise(&census, out))
        }
    }

    fn summarise(&self, census: &Census, out: &mut dyn Write) -> io::Result<()> {
        let count = immobilizer::Count::from(census.count());
        writeln!(out, "{count:#} comparison policies win for {}.\n", self.label())?;
        writeln!(out, "{:>5}  {:>13}  {:>13}", "cards", "drop out", "left")?;
        sieve(census).try_for_each(|(cards, [dropped, left])| {
            writeln!(out, "{cards:>5}  {dropped:>#13}  {left:>#13}")
        })
    }

    /// The list can have a billion lines, so the limits hold for it too.
    fn list(&self, census: &Census, supervisor: &Supervisor) -> Result<()> {
        let watch = supervisor.run(self.label(), |limits| limits.start());
        let mut outcome = Ok(());
        output::write(|out| {
            let in_time = census.policies().zip(0..).take_while(|&(_, line)| {
                outcome = watch.check_at(line);
                outcome.is_ok()
            });
            in_time.map(|(policy, _)| policy).try_for_each(|policy| writeln!(out, "{policy}"))
        })?;
        Ok(outcome.map_err(Error::Stopped)?)
    }

    /// `3 cards`, or `1 to 8 cards`.
    fn label(&self) -> String {
        match self.cards.clone().into_inner() {
            (first, last) if first == last => counted(last as u64, "card"),
            (first, last) => format!("{first} to {last} cards"),
        }
    }
}

/// For each number of cards, how many policies first lose there, and how many are left.
fn sieve(census: &Census) -> impl Iterator<Item = (usize, [immobilizer::Count; 2])> {
    let rows = census.dropped().into_iter().zip(census.survivors());
    rows.map(|((cards, dropped), (_, left))| (cards, [dropped.into(), left.into()]))
}

fn document(census: &Census) -> Value {
    let rows = sieve(census)
        .map(|(cards, [dropped, left])| json!({"cards": cards, "dropped": dropped, "left": left}));
    json!({"count": census.count().to_string(), "sieve": rows.collect::<Vec<_>>()})
}
