//! The reference figures.

use std::ops::RangeInclusive;

use immobilizer::{Choices, Count, Engine, Verifier};
use immobilizer_testkit::{figures, named};

fn explicit_engine_gives_the_figures(sizes: RangeInclusive<usize>) {
    for row in figures().filter(|row| sizes.contains(&row.cards)) {
        let choices = if row.choices == Some("random") { Choices::Random } else { Choices::Every };
        let verifier = Verifier::new().engine(Engine::Explicit).choices(choices);
        let report = verifier.verify(row.cards, &named(row.policy)).unwrap();
        assert_eq!((report.is_proved(), report.is_refuted()), (row.stuck == 0, row.stuck > 0));
        let number = |count: &Option<Count>| count.as_ref().and_then(Count::to_u64);
        for (expected, found) in [
            (row.worst, report.worst()),
            (row.total, report.moves.as_ref().and_then(|moves| number(&moves.total))),
            (Some(row.stuck), number(&report.stuck).or(Some(0))),
            (row.no_move, number(&report.no_move)),
            (row.cycles, number(&report.cycles)),
            (row.shortest_cycle, report.counterexample.as_ref().and_then(|cycle| cycle.length)),
        ] {
            assert!(expected.is_none() || expected == found, "{row:?}\n{report}");
        }
    }
}

#[test]
fn every_figure_holds_through_9_cards() {
    explicit_engine_gives_the_figures(1..=9);
}

#[test]
#[ignore = "takes minutes"]
fn every_figure_holds_for_10_to_12_cards() {
    explicit_engine_gives_the_figures(10..=12);
}
