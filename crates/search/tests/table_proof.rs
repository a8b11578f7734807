//! Proofs of lower bounds, read as the manual tells a referee to read them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    process::Command,
};

use immobilizer_limits::{Limits, Stop};
use immobilizer_policy::{Policy, Rules};
use immobilizer_search::{
    Objective, Request,
    table_search::{Proof, search_with_proof},
};
use immobilizer_state::{Move, Moves, View};
use immobilizer_testkit::{Oracle, named, random_table};

type Clause = BTreeSet<i64>;

fn proof_within(cards: usize, from: Option<&dyn Policy>, limits: &Limits) -> Result<Proof, Stop> {
    let request = Request { cards: cards..=cards, objective: Objective::Worst, from };
    search_with_proof(&request, limits).unwrap().1
}

fn proof(cards: usize, from: Option<&dyn Policy>) -> Proof {
    proof_within(cards, from, &Limits::default()).unwrap()
}

fn clauses(text: &str) -> impl Iterator<Item = Clause> {
    let literals = |line: &str| {
        line.split(' ').map(|word| word.parse().unwrap()).filter(|&number| number != 0).collect()
    };
    text.lines().filter(|line| !line.starts_with(['c', 'p'])).map(literals)
}

/// The variables that comments such as `c plays 2 : - - 1 : R -> L` name.
struct Names(BTreeMap<String, i64>);

impl Names {
    fn new(proof: &Proof, kind: &str) -> Names {
        let start = format!("c {kind} ");
        let lines = proof.formula.lines().filter_map(|line| line.strip_prefix(&start));
        let named = lines.map(|line| line.split_once(" : ").unwrap());
        Names(named.map(|(variable, name)| (name.into(), variable.parse().unwrap())).collect())
    }

    fn of_move(&self, view: View, step: Move) -> i64 {
        self.0[&format!("{view} : {step}")]
    }
}

#[test]
fn the_formula_for_a_worst_case_has_the_manuals_clauses_and_no_other() {
    let fzy = named("fzy");
    let free = |view| Moves::legal(view);
    let partial = |view: View| if view.left.is_some() { fzy.decide(view) } else { free(view) };
    for (cards, from) in [(1, None), (2, None), (3, None), (4, Some(&partial as &dyn Policy))] {
        let (proof, graph) = (proof(cards, from), Oracle::new(cards, &free));
        let (plays, wins) = (Names::new(&proof, "plays"), Names::new(&proof, "wins"));
        let bound: i64 = proof.claim.rsplit(' ').nth(1).unwrap().parse().unwrap();
        let ladders = wins.0.values().flat_map(|&first| first..=first + bound);
        let variables: Vec<_> = plays.0.values().copied().chain(ladders).chain([1]).collect();
        assert_eq!(BTreeSet::from_iter(&variables).len(), variables.len(), "one has two meanings");

        let mut expected = BTreeSet::from([Clause::from([1])]);
        for view in View::all(cards) {
            let one_of = |moves: Moves| moves.iter().map(|m| plays.of_move(view, m)).collect();
            let legal: Clause = one_of(free(view));
            for &one in &legal {
                expected.extend(legal.range(..one).map(|&other| Clause::from([-one, -other])));
            }
            expected.extend([legal, one_of(from.unwrap_or(&free).decide(view))]);
        }
        for state in graph.states.iter().filter(|state| !state.is_goal()) {
            let (view, here) = (state.view(), wins.0[&state.to_string()]);
            expected.extend([[here + bound].into(), [-here].into()]);
            for k in 1..=bound {
                expected.insert([-(here + k - 1), here + k].into());
                for step in free(view).iter() {
                    let next = wins.0[&state.after(step).unwrap().to_string()];
                    expected.insert([-(here + k), -plays.of_move(view, step), next + k - 1].into());
                }
            }
        }
        assert!(clauses(&proof.formula).collect::<BTreeSet<_>>() == expected, "{}", proof.claim);
    }
}

#[test]
fn no_winning_table_breaks_a_clause_that_a_repair_has_learnt() {
    let mut checked = 0;
    for (cards, seed) in (0..20).map(|seed| (2, seed)).chain([(3, 0)]) {
        let proof = proof(cards, Some(&random_table(cards, seed, 0.0)));
        let plays = Names::new(&proof, "plays");
        let learnt = proof.formula.split_once("no way to the goal.\n").map_or("", |split| split.1);
        for clause in clauses(learnt) {
            let breaking = |view| {
                let legal = Moves::legal(view).iter();
                let has = |step, sign: i64| clause.contains(&(sign * plays.of_move(view, step)));
                let forced = Moves::legal(view).iter().find(|&step| has(step, -1));
                let left = legal.filter(|&step| !has(step, 1) && forced.is_none_or(|f| f == step));
                left.collect::<Moves>()
            };
            let views: Vec<_> = View::all(cards).collect();
            let policy = |view| if views.contains(&view) { breaking(view) } else { Moves::NONE };
            let graph = Oracle::new(cards, &policy);
            assert!(graph.can_reach(|at| at == graph.goal).contains(&false), "{clause:?}");
            checked += 1;
        }
    }
    assert!(checked > 100, "only {checked} clauses");
}

#[test]
fn a_proof_keeps_to_the_memory_limit() {
    let stop = proof_within(4, Some(&named("fzy")), &Limits::default().memory(1 << 20));
    assert!(matches!(stop, Err(Stop::Memory { .. })), "{stop:?}");
}

fn rate_accepts(formula: &str, drat: &str) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let files = [("formula.cnf", formula), ("proof.drat", drat)].map(|(name, text)| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    });
    let output = Command::new("rate").args(files).output().expect("run `cargo install rate`");
    let text = String::from_utf8_lossy(&output.stdout);
    match text.lines().find(|line| line.starts_with("s ")) {
        Some("s VERIFIED") => true,
        Some("s NOT VERIFIED") => false,
        _ => panic!("rate gave no verdict: {output:?}"),
    }
}

#[test]
#[ignore = "needs the DRAT checker `rate`"]
fn an_outside_checker_accepts_the_proofs_and_rejects_damaged_ones() {
    for (cards, moves) in [(3, 7), (4, 14)] {
        let Proof { claim, formula, drat, .. } = proof(cards, None);
        assert_eq!(
            claim,
            format!("No table for {cards} cards wins from every start within {moves} moves.")
        );
        assert!(rate_accepts(&formula, &drat));
        let lemmas: Vec<_> = drat.split_inclusive('\n').collect();
        assert!(!rate_accepts(&formula, &lemmas[lemmas.len() / 2..].concat()));
        assert!(!rate_accepts(&formula, &(lemmas[..lemmas.len() / 2].concat() + "0\n")));
    }
    let hopeless: Rules = "_ - - : L -> M\n* _ - : M -> L".parse().unwrap();
    let given: [&dyn Policy; 3] = [&hopeless, &named("fails-at-4"), &named("fzy")];
    let proofs = given.map(|rules| proof(4, Some(rules)));
    for proof in proofs.into_iter().chain([proof(3, Some(&random_table(3, 0, 0.0)))]) {
        assert!(rate_accepts(&proof.formula, &proof.drat), "{}", proof.claim);
    }
}
