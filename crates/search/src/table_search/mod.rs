//! Finds the table with the least worst case, or the one nearest to given rules.
//!
//! Both are searches for the least value of a measure, and `narrow` runs either. A completion is a
//! repair with no change, which is then made as fast as the given rules allow.

mod anneal;
mod changes;
mod formula;
mod narrow;
mod proof;
mod space;
mod starts;
mod transcript;
mod tree;
mod worst_case;

use immobilizer_crew::ensure_pool;
use immobilizer_limits::{Limits, Stop, Watch};
use immobilizer_policy::{Policy, Table};
use immobilizer_report::counted;
use immobilizer_state::{Move, Moves, View, check_cards};

pub use self::proof::Proof;
use self::{
    changes::Changes,
    narrow::Bounds,
    proof::Claim,
    space::{Answers, Space},
    worst_case::WorstCase,
};
use crate::{
    Objective, Outcome, Request, SearchError,
    writing::{Scope, Winner, finish},
};

/// The most cards that a search for a table takes.
pub const MAX_CARDS: usize = 6;

/// The rounds after which a search that has no timeout settles for what it has.
const ROUNDS: u32 = 8;
/// The rounds spent on the worst case of a repair, which is not what was asked for.
const TUNING_ROUNDS: u32 = 3;
/// The most changed views that a repair's comments list.
const LISTED: usize = 12;

/// Searches the tables of one number of cards.
///
/// With a timeout, it goes on until its table is shown optimal or the time is up. With none, it ends
/// after a fixed amount of work, and then gives the same table every time.
pub fn search(request: &Request, limits: &Limits) -> Result<Outcome, SearchError> {
    run(request, limits, |_, (outcome, _)| outcome)
}

/// [`search`], and then a proof of its lower bound: that the table is optimal, that none exists, or
/// that none is below the range that the table's comments give.
///
/// The two share the limits. In place of the proof comes the limit, if any, that left it unmade.
pub fn search_with_proof(
    request: &Request,
    limits: &Limits,
) -> Result<(Outcome, Result<Proof, Stop>), SearchError> {
    run(request, limits, |&Search { space, cards, watch, .. }, (outcome, claim)| {
        let proof = claim.and_then(|claim| {
            watch.begin("proving the lower bound", None)?;
            claim.prove(space, cards, watch)
        });
        (outcome, proof)
    })
}

/// An outcome, and what was ruled out unless a limit came before anything was.
type Ending<'a> = (Outcome, Result<Claim<'a>, Stop>);

fn run<T>(
    request: &Request,
    limits: &Limits,
    conclude: impl FnOnce(&Search, Ending) -> T,
) -> Result<T, SearchError> {
    ensure_pool();
    let watch = &limits.start();
    let cards = accepted(request)?;
    let space = Space::new(cards)?;
    let rounds = if watch.has_deadline() { u32::MAX } else { ROUNDS };
    let search = Search { space: &space, cards, rounds, watch };
    let ending = match request.from {
        Some(policy) => search.starting_from(policy)?,
        None => search.unaided()?,
    };
    Ok(conclude(&search, ending))
}

fn accepted(request: &Request) -> Result<usize, SearchError> {
    let (least, cards) = request.cards.clone().into_inner();
    let reason = if least != cards {
        format!(
            "a table is for one number of cards, not for {least}..{cards}; \
             name one, or search the comparison class"
        )
    } else if cards > MAX_CARDS {
        format!(
            "a search for a table takes at most {MAX_CARDS} cards, not {cards}, since even 5 are \
             more than a SAT solver can settle; search the comparison class"
        )
    } else if request.objective == Objective::Mean {
        "tables are searched for the least worst case only; \
         for the least mean, search the comparison class"
            .into()
    } else {
        check_cards(cards, MAX_CARDS, "a search for a table")?;
        return Ok(cards);
    };
    Err(SearchError::Refused(reason))
}

struct Search<'a> {
    space: &'a Space,
    cards: usize,
    rounds: u32,
    watch: &'a Watch,
}

impl<'a> Search<'a> {
    fn unaided(&self) -> Result<Ending<'a>, SearchError> {
        // Swapping middle and right turns a table into one as good, and leaves this view as it is.
        // So nothing is lost by fixing its move.
        let (start, mut allowed) = (starts::one(self.space), self.space.legal());
        let symmetric = View::from_numbers([2, 0, 0], self.cards);
        if let Ok(view) = self.space.views.binary_search(&symmetric) {
            allowed[view] = start[view].into();
        }
        let (outcome, moves) = self.fastest(&allowed, start, "table")?;
        Ok((outcome, Ok(Claim::WorstCase { allowed: self.space.legal(), moves })))
    }

    fn starting_from(&self, policy: &dyn Policy) -> Result<Ending<'a>, SearchError> {
        let (space, given) = (self.space, Table::compile(self.cards, policy)?);
        let or_free = |&view: &View| match given.moves(view) {
            Moves::NONE => Moves::legal(view),
            moves => moves,
        };
        let mut wanted: Vec<_> = space.views.iter().map(or_free).collect();
        // Rules that only leave views out are meant to be kept. An illegal move is a mistake.
        let is_partial = space.views.iter().any(|&view| given.moves(view).is_empty())
            && space.views.iter().all(|&view| given.moves(view) == policy.decide(view));

        let mut changes = Changes::new(space, &wanted);
        let mut bounds = Bounds::new(space, &changes, starts::varied(space));
        if is_partial {
            bounds.ceiling = 0;
        }
        let stop = bounds.narrow(&mut changes, self.rounds, self.watch).err();
        if bounds.upper == 0 {
            let (outcome, moves) =
                self.fastest(&wanted, bounds.best, "table that keeps the given rules")?;
            return Ok((outcome, Ok(Claim::WorstCase { allowed: wanted, moves })));
        }
        let changed: Vec<_> = changes.of(&bounds.best).collect();
        let claim = match bounds.lower.checked_sub(1) {
            Some(most) => Ok(Claim::Changes { changes, most }),
            None => Err(stop.expect("only a limit leaves the bounds apart")),
        };
        if is_partial {
            let cards = counted(self.cards as u64, "card");
            let none =
                || Outcome::NoneExists(format!("no completion of the rules wins for {cards}"));
            return Ok((stop.map_or_else(none, Outcome::Stopped), claim));
        }

        let notes = self.repair_notes(&changed, bounds.lower);
        for &view in &changed {
            let others = Moves::legal(space.views[view]).iter();
            wanted[view] = others.filter(|&step| !wanted[view].contains(step)).collect();
        }
        let (tuned, cut) = self.tune(&wanted, bounds.best.clone(), TUNING_ROUNDS);
        let stop = stop.or(cut.filter(|&cut| cut != Stop::Work));
        Ok((self.found(&tuned.best, notes, bounds.is_optimal(), stop)?, claim))
    }

    fn repair_notes(&self, changed: &[usize], least: usize) -> Vec<String> {
        let views: Vec<_> = changed.iter().map(|&v| format!("`{}`", self.space.views[v])).collect();
        let list =
            if views.len() <= LISTED { format!(": {}", views.join(", ")) } else { "".into() };
        let count = counted(changed.len() as u64, "view");
        let bound = match least == changed.len() {
            true => "Optimal: no winning table changes fewer.".into(),
            false => format!("The fewest changes possible are from {least} to {}.", changed.len()),
        };
        vec![format!("A repair of the given rules that changes {count}{list}."), bound]
    }

    /// The best table within `allowed`, written as the best `kind`, and the most moves shown too few.
    fn fastest(
        &self,
        allowed: &[Moves],
        start: Answers,
        kind: &str,
    ) -> Result<(Outcome, usize), SearchError> {
        let (bounds, stop) = self.tune(allowed, start, self.rounds);
        let Bounds { lower, upper, .. } = bounds;
        let note = match bounds.is_optimal() {
            true => format!("Optimal: no {kind} has a smaller worst case."),
            false => format!(
                "The best found so far. The least worst case of a {kind} is from {lower} to {upper} \
                 moves."
            ),
        };
        Ok((self.found(&bounds.best, vec![note], bounds.is_optimal(), stop)?, lower - 1))
    }

    fn tune(&self, allowed: &[Moves], start: Answers, rounds: u32) -> (Bounds<'_>, Option<Stop>) {
        let mut quest = WorstCase { space: self.space, allowed };
        let mut bounds = Bounds::new(self.space, &quest, vec![start]);
        bounds.lower = self.space.distances(allowed).into_iter().flatten().max().unwrap_or(0);
        let stop = bounds.narrow(&mut quest, rounds, self.watch).err();
        (bounds, stop)
    }

    fn found(
        &self,
        table: &[Move],
        notes: Vec<String>,
        is_optimal: bool,
        stop: Option<Stop>,
    ) -> Result<Outcome, SearchError> {
        let policy = |view: View| self.space.views.binary_search(&view).ok().map(|at| table[at]);
        let winner = Winner { policy: &policy, cards: self.cards..=self.cards, proof: None };
        let found = finish(winner, Scope::TheseCards, &notes, is_optimal, stop)?;
        Ok(Outcome::Found(Box::new(found)))
    }
}
