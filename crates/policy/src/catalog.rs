//! Published policies, the best that `search` has found, and wrong ones to learn from.
//!
//! Each is an ordinary rule file in this crate's `catalog` folder, and opens with its credit.

use crate::Rules;

/// One policy of the catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The name that [`get`] takes and reports carry.
    pub name: &'static str,
    /// Whose policy it is, or what it shows, in one line.
    pub summary: &'static str,
    /// Its rule file.
    pub source: &'static str,
}

impl Entry {
    /// The policy itself.
    pub fn rules(&self) -> Rules {
        parse(self.name, self.source)
    }
}

/// Every policy of the catalogue.
pub fn entries() -> &'static [Entry] {
    ENTRIES
}

/// The policy with this name.
pub fn get(name: &str) -> Option<Rules> {
    ENTRIES.iter().find(|entry| entry.name == name).map(Entry::rules)
}

fn parse(name: &str, source: &str) -> Rules {
    source.parse::<Rules>().expect("the catalogue's rule files are valid").named(name)
}

macro_rules! catalog {
    (@source $name:literal) => { include_str!(concat!("../catalog/", $name, ".rules")) };
    ($($function:ident $name:literal $summary:literal,)*) => {
        static ENTRIES: &[Entry] =
            &[$(Entry { name: $name, summary: $summary, source: catalog!(@source $name) }),*];
        $(
            #[doc = concat!($summary, ".\n\n```text\n", catalog!(@source $name), "```")]
            pub fn $function() -> Rules {
                parse($name, catalog!(@source $name))
            }
        )*
    };
}

catalog! {
    fzy "fzy" "By fzy, 2005",
    infeld "infeld" "By Ewa Infeld, from Peter Winkler's CACM column, 2014",
    conway "conway" "By John Conway, following Ko Sakai's column, 2010; partly reconstructed",
    chiba "chiba" "By Takashi Chiba, from Peter Winkler's CACM column, 2014",
    auslander "auslander" "By Marc Auslander, 2014, with the final move reversed",
    winkler "winkler" "Credited to Peter Winkler's Mathematical Puzzles, 2003; for 3 cards only",
    best_worst "best-worst" "Found by search: the comparison policy with the least worst case at 10 cards",
    best_mean "best-mean" "Found by search: the comparison policy with the least mean at 8 cards",
    wide "wide" "Found by search: a comparison policy with two exceptions, aimed at 16 cards",
    fails_at_4 "fails-at-4" "Wrong on purpose: proved for 3 cards, refuted for 4",
    fails_at_9 "fails-at-9" "Wrong on purpose: proved for 1 to 8 cards and for 10, refuted for 9",
}
