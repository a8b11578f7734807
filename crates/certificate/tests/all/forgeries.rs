//! Stored certificates, and a forgery of one for each way that the checker can say no.

use std::time::Duration;

use immobilizer_certificate::{Certificate, CertificateError, Edge, End, Graph, Rejection, check};
use immobilizer_limits::{Limits, Meter, Stop, Watch};
use immobilizer_policy::Rules;
use immobilizer_testkit::{fixture_path, named};
use serde_json::{Value, json};

fn genuine(name: &str) -> Value {
    std::fs::read_to_string(fixture_path(&format!("certificate-1/{name}.json")))
        .unwrap()
        .parse()
        .unwrap()
}

fn judge(certificate: &Value, rules: &Rules) -> Result<(), Rejection> {
    check(&Certificate::from_json(&certificate.to_string()).unwrap(), rules, &Watch::default())
}

/// The verdict on the genuine certificate of `name`, after `edit`.
fn forged(name: &str, edit: impl FnOnce(&mut Value)) -> Result<(), Rejection> {
    let mut certificate = genuine(name);
    assert_eq!(judge(&certificate, &named(name)), Ok(()));
    edit(&mut certificate);
    judge(&certificate, &named(name))
}

/// The first of `steps` of this kind.
fn step<'a>(steps: &'a mut Value, kind: &str) -> &'a mut Value {
    steps["steps"].as_array_mut().unwrap().iter_mut().find_map(|step| step.get_mut(kind)).unwrap()
}

fn tags(marks: usize, states: usize) -> Value {
    json!({"marks": marks, "automaton": vec![vec![0; 6 * (marks + 2)]; states]})
}

#[test]
fn a_certificate_is_checked_against_the_rules_and_not_the_name() {
    let certificate = genuine("fzy");
    assert_eq!(judge(&certificate, &named("fzy").named("other")), Ok(()));
    for loser in ["fails-at-4", "fails-at-9", "ping-pong", "random"] {
        let verdict = judge(&certificate, &named(loser).named("fzy"));
        assert!(matches!(verdict, Err(Rejection::EdgesLeft(_))), "{loser}: {verdict:?}");
    }
}

#[test]
fn rules_with_a_gap_or_an_illegal_move_are_rejected() {
    for first in ["- _ * if n > 70000 : M -> L | R -> L", "- 65536 * : R -> M"] {
        let rules = format!("{first}\n{}", named("fzy").source()).parse().unwrap();
        assert_eq!(judge(&genuine("fzy"), &rules), Err(Rejection::NoMove([0, 1, 0])));
    }
    let gap = "_ * * : L -> M\n* _ * : M -> R".parse().unwrap();
    assert_eq!(judge(&genuine("fzy"), &gap), Err(Rejection::NoMove([0, 0, 1])));
}

#[test]
fn a_missing_step_leaves_edges() {
    let verdict = forged("needs-induction", |certificate| {
        certificate["steps"].as_array_mut().unwrap().truncate(1)
    });
    assert!(matches!(verdict, Err(Rejection::EdgesLeft(1..))));
    let verdict = forged("infeld", |certificate| certificate["gaps"] = json!([0, 0, 0]));
    assert!(matches!(verdict, Err(Rejection::EdgesLeft(1..))));
}

#[test]
fn a_measure_that_rises_is_rejected() {
    for part in ["weights", "potentials"] {
        for value in [i32::MIN, i32::MAX] {
            let verdict = forged("needs-induction", |certificate| {
                step(certificate, "measure")[part][0][1] = value.into()
            });
            assert!(matches!(verdict, Err(Rejection::Rises(_))), "{part}: {verdict:?}");
        }
    }
}

#[test]
fn an_induction_must_show_what_it_assumes() {
    let turned = |certificate: &mut Value| {
        let induction = &mut step(certificate, "each_card")["induction"];
        *induction = json!(if induction == "rising" { "falling" } else { "rising" });
    };
    let unproved = |certificate: &mut Value| step(certificate, "each_card")["steps"] = json!([]);
    assert!(matches!(forged("needs-induction", unproved), Err(Rejection::Unshown(_))));
    assert!(matches!(
        forged("needs-induction", turned),
        Err(Rejection::Unshown(_) | Rejection::Rises(_))
    ));
    let unassumed = |certificate: &mut Value| step(certificate, "each_card")["assume"] = json!([]);
    assert!(forged("needs-induction", unassumed).is_err());
}

#[test]
fn an_automaton_must_be_a_whole_table() {
    let mut short_row = tags(0, 3);
    short_row["automaton"][1] = json!([0]);
    let mut stray_state = tags(0, 3);
    stray_state["automaton"][2][7] = 3.into();
    for tags in
        [short_row, stray_state, tags(0, 2), tags(5, 8), json!({"marks": 255, "automaton": []})]
    {
        let verdict = forged("fzy", |certificate| step(certificate, "refine")["tags"] = tags);
        assert_eq!(verdict, Err(Rejection::Automaton));
    }
}

#[test]
fn a_certificate_that_asks_for_too_much_is_refused() {
    let refine = |marks| json!({"refine": {"end": "least", "tags": tags(marks, marks + 3)}});
    let each = json!({"each_card": {"tags": tags(4, 7), "induction": "rising", "assume": [], "steps": [refine(4)]}});
    for (gaps, steps, cause) in [
        ([255; 3], vec![], "gaps"),
        ([1, 7, 1], vec![], "gaps"),
        ([0; 3], vec![refine(0); 10_000], "tags"),
        ([0; 3], vec![each], "edges"),
    ] {
        let certificate = json!({"format": "certificate-1", "gaps": gaps, "steps": steps});
        let verdict = judge(&certificate, &named("random"));
        assert!(
            matches!(verdict, Err(Rejection::TooLarge(why)) if why.contains(cause)),
            "{verdict:?}"
        );
    }
    let widest = forged("fzy", |certificate| certificate["gaps"] = json!([1, 3, 3]));
    assert_eq!(widest, Ok(()));

    let long = genuine("fzy").to_string() + &" ".repeat(Certificate::MAX_BYTES);
    assert!(matches!(Certificate::from_json(&long), Err(CertificateError::TooLarge)));
    assert!(Certificate::from_json(&long[..32 << 20]).is_ok());
    let deep = r#"{"each_card":{"steps":["#.repeat(100_000);
    assert!(Certificate::from_json(&format!(r#"{{"steps":[{deep}"#)).is_err());
}

#[test]
fn a_check_that_a_limit_ends_confirms_nothing() {
    let certificate = Certificate::from_json(&genuine("fzy").to_string()).unwrap();
    let within = |limits: Limits| check(&certificate, &named("fzy"), &limits.start());
    assert_eq!(within(Limits::default().timeout(Duration::ZERO)), Err(Stop::Timeout.into()));
    assert!(matches!(
        within(Limits::default().memory(1 << 20)),
        Err(Rejection::Stopped(Stop::Memory { .. }))
    ));
}

#[test]
fn stored_certificates_lose_nothing_and_still_prove_their_rules() {
    for name in ["fzy", "infeld", "wide", "best-mean", "needs-induction"] {
        let path = fixture_path(&format!("certificate-1/{name}.json"));
        let text = std::fs::read_to_string(&path).unwrap();
        let certificate = Certificate::from_json(&text).unwrap();
        assert_eq!(certificate.to_json(), text.trim_end());
        assert_eq!(
            check(
                &certificate,
                &Rules::from_path(path.with_extension("rules")).unwrap(),
                &Watch::default()
            ),
            Ok(())
        );
    }
}

#[test]
fn the_gaps_may_have_128_combinations_and_no_more() {
    let (rules, watch) = (named("fzy"), Watch::default());
    let is_taken = |gaps| Graph::of(&rules, gaps, &Meter::new(&watch, u64::MAX)).is_ok();
    assert!([[127, 0, 0], [0, 0, 127], [0, 7, 1], [1, 3, 3]].into_iter().all(is_taken));
    assert!(![[128, 0, 0], [0, 0, 128], [0, 11, 0], [2, 3, 2]].into_iter().any(is_taken));
}

/// A stored certificate is about one exact graph, so the graphs of this format must never change.
#[test]
fn the_graphs_keep_their_sizes() {
    let watch = Watch::default();
    let meter = Meter::new(&watch, u64::MAX);
    let graph = Graph::of(&named("auslander"), [2; 3], &meter).unwrap();
    let live = graph.prune(graph.all().collect()).unwrap().concat();
    let size = |graph: &Graph| {
        let sum = |of: fn(&Edge) -> u32| graph.edges.iter().map(of).sum::<u32>();
        [sum(|_| 1), sum(|edge| edge.regions.count_ones()), sum(|edge| edge.places().into())]
    };
    let refined = |(marks, end)| {
        let tags = serde_json::from_value(tags(marks, marks + 3)).unwrap();
        size(&graph.refine(&live, &tags, end).unwrap())
    };
    let ways = [(0, None), (2, None), (2, Some(End::Least)), (2, Some(End::Greatest))];
    assert_eq!((size(&graph), live.len()), ([1966, 96_663, 27_706], 193));
    let sizes = [
        [730, 34_065, 9621],
        [4556, 164_148, 62_026],
        [896, 11_681, 11_900],
        [1170, 19_548, 15_678],
    ];
    assert_eq!(ways.map(refined), sizes);
}
