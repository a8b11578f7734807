//! `docs/report.schema.json` describes the reports, field for field.

use std::time::Duration;

use boon::{Compiler, Schemas};
use immobilizer::{Report, Verifier};
use immobilizer_testkit::named;
use serde_json::{Value, json};

pub(crate) fn validator() -> impl Fn(&Value) -> Result<(), String> {
    let schema = serde_json::from_str(include_str!("../../../../docs/report.schema.json")).unwrap();
    let (mut schemas, mut compiler) = (Schemas::new(), Compiler::new());
    compiler.add_resource("urn:report", schema).unwrap();
    let root = compiler.compile("urn:report", &mut schemas).unwrap();
    move |report| schemas.validate(report, root).map_err(|error| format!("{error:#}"))
}

fn samples() -> Vec<Report> {
    let verifiers = [
        Verifier::new().histogram(),
        Verifier::new().verdict_only(),
        Verifier::new().timeout(Duration::ZERO),
        Verifier::new().memory(1),
        Verifier::new().choices(immobilizer::Choices::Random).expected_moves(),
    ];
    let policies =
        ["fzy", "fails-at-4", "auslander-as-posted", "free-choice", "trapped"].map(named);
    let reports = verifiers.iter().flat_map(|v| policies.iter().map(|p| v.verify(5, p).unwrap()));
    let symbolic = Verifier::new().engine(immobilizer::Engine::Symbolic);
    reports.chain(policies[..3].iter().map(|p| symbolic.verify(5, p).unwrap())).collect()
}

#[test]
fn every_kind_of_report_fits_the_schema() {
    let validate = validator();
    samples().iter().for_each(|report| validate(&crate::json(report)).unwrap());
}

#[test]
fn the_schema_rejects_what_no_report_holds() {
    let (validate, proof) = (validator(), crate::json(&samples()[0]));
    for (field, value) in [
        ("states", json!(2520)),
        ("verdict", json!("refuted")),
        ("format", json!(2)),
        ("x", json!(1)),
    ] {
        let mut changed = proof.clone();
        changed[field] = value;
        assert!(validate(&changed).is_err(), "{field}");
    }
}
