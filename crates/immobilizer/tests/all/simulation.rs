//! Simulation against the exact figures.

use std::time::Duration;

use immobilizer::*;
use immobilizer_testkit::{named, varied};

use crate::{json, limits::assert_undecided, schema::validator};

#[test]
fn starts_are_uniform_and_failures_are_exact() {
    const RUNS: u64 = 4000;
    for (cards, seed) in (1..=5).flat_map(|cards| (0..24).map(move |seed| (cards, seed))) {
        let policy = varied(cards, seed, 0.0);
        let exact = verify_policy(cards, &policy).unwrap();
        let sample = Simulator::new().runs(RUNS).seed(seed).simulate(cards, &policy).unwrap();
        assert!(!sample.is_proved() && sample.cut_off == Some(0));
        assert_eq!(check(&sample, &policy).unwrap().is_confirmed(), sample.failed != Some(0));
        let share = exact.stuck.as_ref().map_or(0.0, |stuck| stuck.ratio(&exact.states));
        let five_sigma = 5.0 * (share * (1.0 - share) * RUNS as f64).sqrt();
        assert!(
            (sample.failed.unwrap() as f64 - share * RUNS as f64).abs() <= five_sigma,
            "{sample}"
        );
        if let (Some(mean), Some(moves)) = (exact.mean(), sample.moves) {
            assert!((moves.mean.unwrap() - mean).abs() <= 2.5 * moves.margin.unwrap());
            assert!(
                moves.median <= moves.p99 && moves.p99 <= moves.max && moves.max <= exact.worst()
            );
        }
    }
}

#[test]
fn coins_give_the_expected_moves_and_only_a_true_trap_refutes() {
    let (simulator, policy) = (Simulator::new().runs(4000), named("cover-either"));
    let exact =
        Verifier::new().choices(Choices::Random).expected_moves().verify(5, &policy).unwrap();
    let sample = simulator.simulate(5, &policy).unwrap();
    assert!(sample.every_run_won());
    let (moves, expected) = (sample.moves.unwrap(), exact.moves.unwrap().expected.unwrap());
    assert!((moves.mean.unwrap() - expected.mean).abs() <= 2.5 * moves.margin.unwrap());
    assert!(simulator.simulate(5, &named("trapped")).unwrap().is_refuted());
}

#[test]
fn a_seed_fixes_the_report_on_any_number_of_threads() {
    let validate = validator();
    for name in ["fzy", "fails-at-4", "cover-either"] {
        let run = |threads, seed| {
            let simulator = Simulator::new().runs(300).bad_starts(100).threads(threads).seed(seed);
            json(&simulator.simulate(30, &named(name)).unwrap())
        };
        assert!(
            run(1, 7) == run(2, 7)
                && run(2, 7) == run(16, 7)
                && run(2, 7)["moves"] != run(2, 8)["moves"]
        );
        validate(&run(1, 7)).unwrap();
    }
}

#[test]
fn a_run_that_is_cut_off_is_no_failure() {
    let report = Simulator::new().max_moves(1700).simulate(100, &catalog::fzy()).unwrap();
    assert_eq!((report.verdict, report.failed), (Verdict::Undecided, Some(0)));
    assert!((300..700).contains(&report.cut_off.unwrap()) && !report.every_run_won());
    assert!(!report.to_string().contains("prove"));
    let hurried = Simulator::new().limits(Limits::default().timeout(Duration::from_millis(20)));
    assert_undecided(hurried.simulate(10_000, &catalog::chiba()).unwrap(), Reason::Timeout);
}

#[test]
fn it_finds_a_cycle_among_ten_thousand_cards() {
    let report = Simulator::new().runs(4).simulate(10_000, &named("ping-pong")).unwrap();
    assert_eq!(report.counterexample.unwrap().length, Some(2));
}

#[test]
fn the_search_for_bad_starts_comes_near_the_worst_case() {
    let report = Simulator::new().runs(100).bad_starts(4000).simulate(30, &catalog::fzy()).unwrap();
    let (moves, worst) = (report.moves.unwrap(), 2 * 30 * 30 - 4 * 30 + 9);
    let run = moves.longest.unwrap();
    assert!(
        moves.max < Some(worst / 2) && (worst * 9 / 10..=worst).contains(&run.moves),
        "{run:?}"
    );
    assert_eq!(Tracer::new().trace(&run.start, &catalog::fzy()).moves, run.moves);
}

#[test]
fn the_growth_exponent_tells_square_from_cube() {
    for (name, range) in [("fzy", 1.5..2.1), ("chiba", 2.8..3.1)] {
        let reports =
            [20, 40, 80].map(|n| Simulator::new().runs(50).simulate(n, &named(name)).unwrap());
        assert!(range.contains(&growth_exponent(&reports).unwrap()));
        assert_eq!(growth_exponent(&reports[..1]), None);
    }
}
