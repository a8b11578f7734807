//! The comparison class against its reference figures, and against brute force on parts of it.

use std::ops::RangeInclusive;

use immobilizer_limits::{Cancel, Limits, Stop};
use immobilizer_policy::{Policy, Rules, Table};
use immobilizer_search::{
    Found, Objective, Outcome, Request, SearchError,
    comparison::{self, Census, Comparison, Widening},
};
use immobilizer_state::{Move, Moves, View};
use immobilizer_testkit::{Oracle, named};

fn census(cards: RangeInclusive<usize>) -> Census {
    comparison::count(cards, &Limits::default()).unwrap()
}

fn search(
    cards: RangeInclusive<usize>,
    objective: Objective,
    from: Option<&dyn Policy>,
) -> Result<Outcome, SearchError> {
    comparison::search(&Request { cards, objective, from }, &Limits::default())
}

fn found(outcome: Result<Outcome, SearchError>) -> Found {
    match outcome {
        Ok(Outcome::Found(found)) => *found,
        other => panic!("nothing was found: {other:?}"),
    }
}

/// The worst case and the total by the oracle, if the policy wins.
fn figures(cards: usize, policy: &dyn Policy) -> Option<(u64, u64)> {
    let needed: Option<Vec<u64>> = Oracle::new(cards, policy).moves_needed().into_iter().collect();
    needed.map(|needed| (*needed.iter().max().unwrap(), needed.iter().sum()))
}

/// The view's shape, as the ranks of its top cards.
fn ranks(view: View) -> [u16; 3] {
    let tops = view.numbers();
    tops.map(|top| tops.iter().filter(|&&other| 0 < other && other <= top).count() as u16)
}

/// The shapes that the brute force tries every move for: 2 x 4 x 4 x 6 x 6 policies.
const FREE: [[u16; 3]; 5] = [[0, 1, 0], [1, 2, 0], [0, 2, 1], [1, 3, 2], [3, 1, 2]];

fn partial_fzy() -> impl Policy {
    let fzy = named("fzy");
    move |view| if FREE.contains(&ranks(view)) { Moves::NONE } else { fzy.decide(view) }
}

/// Each completion of [`partial_fzy`] that wins for all `cards`, by the oracle.
fn completions(cards: RangeInclusive<usize>) -> Vec<impl Policy> {
    let legal = FREE.map(|tops| Moves::legal(View::from_numbers(tops, 3)));
    let fillings = legal.iter().fold(vec![vec![]], |heads: Vec<Vec<Move>>, moves| {
        heads
            .iter()
            .flat_map(|head| moves.iter().map(|step| [head, &[step][..]].concat()))
            .collect()
    });
    let complete = |steps: Vec<Move>| {
        let fzy = Table::compile(3, &named("fzy")).unwrap();
        move |view| match FREE.iter().position(|&shape| shape == ranks(view)) {
            Some(at) => steps[at].into(),
            None => fzy.moves(View::from_numbers(ranks(view), 3)),
        }
    };
    let all = fillings.into_iter().map(complete);
    all.filter(|policy| cards.clone().all(|cards| figures(cards, policy).is_some())).collect()
}

#[test]
fn the_census_has_the_reference_figures() {
    assert_eq!(census(3..=3).count(), 255_492);
    assert_eq!(census(1..=5).survivors()[2..], [(3, 226_918), (4, 39_418), (5, 35_592)]);
}

#[test]
fn winners_for_one_card_are_counted_without_being_stored() {
    // Of the four ways to move a card that lies alone in the middle or on the right, one circles.
    let census = census(1..=1);
    assert_eq!(census.count(), 1_528_823_808 / 4 * 3);
    let first: Vec<_> = census.policies().take(50_000).collect();
    assert!(first.is_sorted_by(|a, b| a < b));
    assert_eq!(first[0].to_string().len(), Comparison::HEADING.lines().last().unwrap().len());
}

#[test]
fn the_census_lists_what_brute_force_finds() {
    let partial = partial_fzy();
    let agrees = |one: &dyn Policy, other: &dyn Policy| {
        View::all(3).all(|view| [Moves::NONE, other.decide(view)].contains(&one.decide(view)))
    };
    let listed: Vec<_> = census(2..=4).policies().filter(|p| agrees(&partial, p)).collect();
    let expected = completions(2..=4);
    assert!(listed.len() == expected.len() && listed.len() > 1);
    assert!(expected.iter().all(|one| listed.iter().any(|other| agrees(one, other))));
}

#[test]
fn a_completion_is_the_best_that_brute_force_finds() {
    let all: Vec<_> = completions(3..=5).iter().map(|policy| figures(5, policy).unwrap()).collect();
    let best = |objective| {
        let found = found(search(3..=5, objective, Some(&partial_fzy())));
        assert!(found.is_optimal);
        figures(5, &found.rules)
    };
    assert_eq!(best(Objective::Worst), all.iter().copied().min());
    assert_eq!(best(Objective::Mean), all.iter().copied().min_by_key(|&(w, total)| (total, w)));
}

#[test]
fn the_best_worst_case_for_five_cards_is_27_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| found(search(1..=5, Objective::Worst, None)))
    });
    assert_eq!((one.report.worst(), one.is_optimal), (Some(27), true));
    assert_eq!(one.rules.source(), three.rules.source());
}

#[test]
fn a_repair_changes_as_few_shapes_as_any_winner_does() {
    let winners = census(1..=4);
    for name in ["auslander-as-posted", "ping-pong"] {
        let given = Table::compile(3, &named(name)).unwrap();
        let shapes: Vec<_> = View::all(3).filter(|&view| view.numbers() == ranks(view)).collect();
        let changes = |policy: &dyn Policy| {
            let kept =
                |&view: &View| [Moves::NONE, policy.decide(view)].contains(&given.moves(view));
            shapes.iter().filter(|view| !kept(view)).count()
        };
        let repair = found(search(1..=4, Objective::Worst, Some(&named(name))));
        let fewest = winners.policies().map(|policy| changes(&policy)).min();
        assert_eq!(Some(changes(&repair.rules)), fewest, "{name}");
    }
}

#[test]
fn partial_rules_that_circle_have_no_completion() {
    let rules: Rules = "- b - : M -> R\n- - c : R -> M".parse().unwrap();
    assert!(matches!(search(1..=6, Objective::Worst, Some(&rules)), Ok(Outcome::NoneExists(_))));
}

#[test]
fn a_choice_in_the_given_rules_means_any_one_of_its_moves() {
    let rules: Rules = "- b - : M -> R\n- - c : R -> M | R -> L".parse().unwrap();
    let found = found(search(1..=3, Objective::Worst, Some(&rules)));
    assert_eq!(found.rules.decide(View::from_numbers([0, 0, 2], 3)).to_string(), "R -> L");
}

#[test]
fn rules_that_name_cards_and_hopeless_sizes_are_refused() {
    let refusal = search(1..=5, Objective::Worst, Some(&named("infeld"))).unwrap_err();
    assert!(refusal.to_string().contains("--class table"));
    assert!(search(1..=20, Objective::Mean, None).is_err());
    assert!(comparison::count(1..=12, &Limits::default()).is_err());
    assert!(comparison::count(0..=3, &Limits::default()).is_err());
}

#[test]
fn a_stopped_search_hands_over_its_best_and_does_not_call_it_optimal() {
    let cancel = Cancel::new();
    let limits = Limits::default().cancel(cancel.clone()).progress(move |progress| {
        if progress.task == "comparing candidates" && progress.done > 100 {
            cancel.cancel();
        }
    });
    let request = Request { cards: 1..=6, objective: Objective::Mean, from: None };
    let found = found(comparison::search(&request, &limits));
    assert_eq!((found.is_optimal, found.stop), (false, Some(Stop::Cancelled)));
    assert!(found.report.is_proved() && !found.rules.source().contains("Optimal"));
}

#[test]
fn a_wide_find_wins_and_claims_no_more_than_a_lower_bound() {
    let request = Widening { cards: 1..=5, aim: 5, changes: 20_000, seed: 0 };
    let found = found(comparison::widen(&request, &Limits::default()));
    let longest: u64 =
        found.rules.source().split(' ').filter_map(|w| w.parse().ok()).nth(1).unwrap();
    assert!(!found.is_optimal && longest <= figures(5, &found.rules).unwrap().0);
}
