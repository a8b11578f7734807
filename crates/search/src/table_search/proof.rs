//! States a search's lower bound as a formula, and has the solver refute it with a record.
//!
//! The search's own formulas are pruned by distances, forced moves and symmetry, and some grow between
//! calls of the solver. A reader would have to trust all that. So the last bound is asked once more,
//! plainly and in one call with no assumptions. The comments in the formula say why a table within
//! the bound would satisfy every clause, which is all that is needed for there to be no such table.

use immobilizer_limits::{Stop, Watch};
use immobilizer_report::counted;
use immobilizer_state::{DenseIndex, Moves, StateIndex};

use super::{
    changes::Changes,
    formula::{BYTES_PER_VARIABLE, Formula},
    space::Space,
    transcript::number,
};

/// Evidence for the lower bound of a search, which any DRAT checker can check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The sentence that is proved.
    pub claim: String,
    /// In DIMACS, a formula that could be satisfied if the claim were false. Its comments say why.
    pub formula: String,
    /// In DRAT, a proof that the formula cannot be satisfied.
    pub drat: String,
}

/// What a search has ruled out.
pub(super) enum Claim<'a> {
    /// No table that keeps to `allowed` wins within `moves`.
    WorstCase { allowed: Vec<Moves>, moves: usize },
    /// No winning table makes at most `most` changes.
    Changes { changes: Changes<'a>, most: usize },
}

impl Claim<'_> {
    pub(super) fn prove(&self, space: &Space, cards: usize, watch: &Watch) -> Result<Proof, Stop> {
        let variables = match self {
            Claim::WorstCase { moves, .. } => space.states() * (moves + 1),
            Claim::Changes { most, .. } => space.views.len() * (most + 1),
        };
        let _memory = watch.reserve(variables as u64 * BYTES_PER_VARIABLE)?;
        let mut formula = Formula::recorded(&space.legal(), watch)?;
        let claim = self.state(&mut formula, space, cards, watch)?;
        let (clauses, drat) = formula.refute()?;
        let formula =
            format!("c {claim}\nc Such a table would satisfy every clause below.\n{clauses}");
        Ok(Proof { claim, formula, drat })
    }

    /// Requires of `formula` a table that the claim denies, and returns the claim in words.
    fn state(
        &self,
        formula: &mut Formula,
        space: &Space,
        cards: usize,
        watch: &Watch,
    ) -> Result<String, Stop> {
        let (legal, deck) = (space.legal(), counted(cards as u64, "card"));
        for (view, moves) in legal.iter().enumerate() {
            for step in moves.iter() {
                let plays = number(formula.plays(view, step));
                formula.comment(format_args!("plays {plays} : {} : {step}", space.views[view]));
            }
        }
        Ok(match self {
            Claim::WorstCase { allowed, moves } => {
                let kind = if *allowed == legal { "" } else { " that keeps the given rules" };
                keep_to(formula, allowed);
                win_within(formula, space, cards, *moves, watch)?;
                let moves = counted(*moves as u64, "move");
                format!("No table for {deck}{kind} wins from every start within {moves}.")
            }
            Claim::Changes { changes, most } => {
                changes.state(formula, *most);
                match counted(*most as u64, "view") {
                    _ if *most == 0 => {
                        format!("No table for {deck} keeps the given rules and wins.")
                    }
                    views => format!(
                        "No table for {deck} changes at most {views} of the given rules and wins."
                    ),
                }
            }
        })
    }
}

fn keep_to(formula: &mut Formula, allowed: &[Moves]) {
    formula.comment("Each view plays a move that the given rules, if any, allow.");
    for (view, moves) in allowed.iter().enumerate() {
        let kept: Vec<_> = moves.iter().map(|step| formula.plays(view, step)).collect();
        formula.require(kept);
    }
}

fn win_within(
    formula: &mut Formula,
    space: &Space,
    cards: usize,
    moves: usize,
    watch: &Watch,
) -> Result<(), Stop> {
    let index = DenseIndex::new(cards).expect("the space has these cards");
    formula.comment("After `wins V`, variable V + k says that the state wins within k moves.");
    let mut wins = vec![];
    for state in 0..space.states() {
        let ladder: Vec<_> = (0..=moves).map(|_| formula.variable()).collect();
        let name = index.unrank_packed(StateIndex(state as u64)).unpack();
        formula.comment(format_args!("wins {} : {name}", number(ladder[0])));
        wins.push(ladder);
    }
    formula.comment("Each state but the goal wins within the bound, and not within 0 moves.");
    formula.comment("If it wins within k - 1 moves, it wins within k.");
    formula.comment(
        "If it wins within k and its view plays a move, the next state wins within k - 1.",
    );
    for state in (0..space.states()).filter(|&state| state != space.goal) {
        watch.check()?;
        let view = space.view_of[state];
        formula.require([wins[state][moves]]);
        formula.require([!wins[state][0]]);
        for within in 1..=moves {
            formula.require([!wins[state][within - 1], wins[state][within]]);
            for step in Moves::legal(space.views[view]).iter() {
                let then = wins[space.after(state, step)][within - 1];
                formula.require([!wins[state][within], !formula.plays(view, step), then]);
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use immobilizer_policy::{Policy, catalog};

    use super::{
        super::{formula::Reply, narrow::Quest},
        *,
    };

    fn is_satisfiable(claim: &Claim, space: &Space, cards: usize) -> bool {
        let watch = Watch::default();
        let mut formula = Formula::recorded(&space.legal(), &watch).unwrap();
        claim.state(&mut formula, space, cards, &watch).unwrap();
        matches!(formula.solve().unwrap(), Reply::Yes(_))
    }

    #[test]
    fn the_formula_of_a_false_claim_can_be_satisfied() {
        let space = Space::new(3).unwrap();
        let within = |moves| Claim::WorstCase { allowed: space.legal(), moves };
        assert_eq!([7, 8].map(|moves| is_satisfiable(&within(moves), &space, 3)), [false, true]);

        let (space, rules) = (Space::new(4).unwrap(), catalog::get("fails-at-4").unwrap());
        let wanted: Vec<_> = space.views.iter().map(|&view| rules.decide(view)).collect();
        let at_most = |most| {
            let mut changes = Changes::new(&space, &wanted);
            changes.ask(1, 1 << 20, &Watch::default()).unwrap();
            Claim::Changes { changes, most }
        };
        assert_eq!([0, 1].map(|most| is_satisfiable(&at_most(most), &space, 4)), [false, true]);
    }
}
