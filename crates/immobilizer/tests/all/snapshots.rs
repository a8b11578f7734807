//! The bytes that users snapshot. Within a format version these files must never change.

use immobilizer::{Report, Summary, Verifier, catalog, verify_policy};
use immobilizer_testkit::named;

#[test]
fn every_catalogue_report_through_9_cards() {
    for entry in catalog::entries() {
        let reports: Vec<_> = (1..=9).map(|n| verify_policy(n, &entry.rules()).unwrap()).collect();
        let lines: Vec<_> = reports.iter().map(|r| serde_json::to_string(r).unwrap()).collect();
        insta::assert_snapshot!(entry.name, lines.join("\n"));
        assert_eq!(Report::read_all(&lines.join("\n")).unwrap(), reports);
    }
}

#[test]
fn the_text_of_each_kind_of_report() {
    let cases = [("winkler", 3), ("fails-at-4", 5), ("auslander-as-posted", 3), ("fzy", 1)];
    let reports =
        cases.map(|(name, n)| Verifier::new().histogram().verify(n, &named(name)).unwrap());
    let texts = cases.iter().zip(&reports).map(|((name, _), report)| report.explain(&named(name)));
    let texts: Vec<_> =
        texts.chain([reports[1].to_string(), Summary(&reports).to_string()]).collect();
    insta::assert_snapshot!("text", texts.join("\n\n----\n\n"));
}
