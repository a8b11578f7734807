//! `docs/report.schema.json` describes the reports, field for field, and as the reader takes them.

use std::time::Duration;

use boon::{Compiler, Schemas};
use immobilizer::{Fault, Report, Simulator, Verifier, check};
use immobilizer_report::ParsedReport;
use immobilizer_testkit::named;
use serde_json::{Value, json};

pub(crate) fn validator() -> impl Fn(&Value) -> Result<(), String> {
    validator_of(include_str!("../../../../docs/report.schema.json"))
}

pub(crate) fn validator_of(schema: &str) -> impl Fn(&Value) -> Result<(), String> + use<> {
    let schema = serde_json::from_str(schema).unwrap();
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
    let simulator = Simulator::new().runs(50).seed(u64::MAX).bad_starts(10);
    reports
        .chain(policies[..3].iter().map(|p| symbolic.verify(5, p).unwrap()))
        .chain(policies[..2].iter().map(|p| simulator.simulate(5, p).unwrap()))
        .collect()
}

/// A JSON pointer to `value`, and to each value in it; of an array, only to the first.
fn pointers(value: &Value) -> Vec<String> {
    let parts = match value {
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.as_str(), field)).collect(),
        Value::Array(items) => Vec::from_iter(items.first().map(|item| ("0", item))),
        _ => vec![],
    };
    let below = |(key, part)| pointers(part).into_iter().map(move |rest| format!("/{key}{rest}"));
    parts.into_iter().flat_map(below).chain([String::new()]).collect()
}

/// `report` with `value` at `pointer`, or with nothing there.
fn edited(report: &Value, pointer: &str, value: Option<&Value>) -> Value {
    let mut report = report.clone();
    let Some((parent, key)) = pointer.rsplit_once('/') else { return json!(value) };
    match (report.pointer_mut(parent).unwrap(), value.cloned()) {
        (Value::Array(items), value) => drop(items.splice(..1, value)),
        (fields, Some(value)) => fields[key] = value,
        (fields, None) => drop(fields.as_object_mut().unwrap().remove(key)),
    }
    report
}

#[test]
fn every_kind_of_report_fits_the_schema_and_has_only_its_fields() {
    let validate = validator();
    for report in samples().iter().map(crate::json) {
        validate(&report).unwrap();
        // The schema admits anything in a field that it does not list, and a null in no other.
        for pointer in pointers(&report) {
            assert!(validate(&edited(&report, &pointer, Some(&Value::Null))).is_err(), "{pointer}");
        }
    }
}

#[test]
fn the_schema_rejects_what_no_report_holds() {
    let (validate, proof) = (validator(), crate::json(&samples()[0]));
    for (field, value) in [
        ("states", json!(2520)),
        ("verdict", json!("refuted")),
        ("format", json!(2)),
        ("states", json!("002520")),
        ("incomplete", json!("sample")),
    ] {
        let mut changed = proof.clone();
        changed[field] = value;
        assert!(validate(&changed).is_err(), "{field}");
    }
}

/// What might stand in the place of `value`, or nothing.
fn mutations(value: &Value) -> Vec<Option<Value>> {
    let common = json!([
        null,
        true,
        0,
        1,
        -1,
        1.5,
        65536,
        u64::MAX,
        1e20,
        [],
        {},
        [null],
        "",
        "0",
        "7",
        "007",
        "+7",
        "7\n",
        "1e3",
        "７",
        "18446744073709551615",
        "18446744073709551616",
        "proved",
        "Proved",
        "refuted",
        "undecided",
        "timeout",
        "sample",
        "certificate",
        "every",
        "left",
        "cycle"
    ]);
    let alike = match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::String(word) => json!({ word: null }),
        Value::Object(fields) => fields.values().cloned().collect(),
        _ => json!([value]),
    };
    common.as_array().unwrap().iter().cloned().chain([alike]).map(Some).chain([None]).collect()
}

#[test]
fn the_schema_and_check_agree_on_every_mutation_of_a_report() {
    let (validate, mut valid, mut invalid) = (validator(), 0, 0);
    let mut reports: Vec<_> = samples().iter().map(crate::json).collect();
    let mut incomplete = reports[0].clone();
    (incomplete["incomplete"], incomplete["detail"]) = (json!("work"), json!("it lacks a figure"));
    validate(&incomplete).unwrap();
    reports.push(incomplete);
    // One report of each shape is enough.
    reports.sort_by_key(pointers);
    reports.dedup_by_key(|report| pointers(report));
    for report in &reports {
        let policy = named(report["policy"]["name"].as_str().unwrap());
        let optional = ["/incomplete", "/reason", "/detail", "/seed", "/runs", "/stuck", "/later"];
        for pointer in pointers(report).into_iter().chain(optional.map(String::from)) {
            for value in mutations(report.pointer(&pointer).unwrap_or(&Value::Null)) {
                let mutant = edited(report, &pointer, value.as_ref());
                let case = format!("{pointer} = {value:?} in {report}");
                match (validate(&mutant), Report::read_all(&mutant.to_string())) {
                    (Ok(()), Ok(_)) => valid += 1,
                    (Err(_), Err(_)) => invalid += 1,
                    // No schema can say that a state holds each card once.
                    (Ok(()), Err(error)) => {
                        let error = error.to_string();
                        let causes = ["is missing", "appears twice", "at least 1 card"];
                        assert!(
                            causes.iter().any(|cause| error.contains(cause)),
                            "{error}: {case}"
                        );
                    }
                    // Fields that contradict each other are read, and the report is wrong.
                    (Err(error), Ok(read)) => {
                        let fault = check(&read[0], &policy);
                        assert!(
                            matches!(fault, Err(Fault::Inconsistent(_) | Fault::StateCount(_))),
                            "{error}: {case}"
                        );
                    }
                }
            }
        }
    }
    assert!(valid > 1000 && invalid > 1000, "{valid} valid and {invalid} invalid");
}

#[test]
fn an_unknown_field_at_any_depth_is_admitted_and_named() {
    let validate = validator();
    for report in samples() {
        let json = crate::json(&report);
        for parent in pointers(&json).iter().filter(|at| json.pointer(at).unwrap().is_object()) {
            let pointer = format!("{parent}/later");
            let later = edited(&json, &pointer, Some(&json!({ "any": [null] })));
            validate(&later).unwrap();
            let parsed = ParsedReport::read_all(&later.to_string()).unwrap().remove(0);
            let name = pointer[1..].replace("/0", "[]").replace('/', ".");
            assert_eq!((&parsed.report, parsed.unknown_fields), (&report, [name].into()));
        }
    }
}

#[test]
fn a_seed_is_a_string_only_where_a_float_would_round_it() {
    let validate = validator();
    for (seed, written) in [
        (7, json!(7)),
        (1 << 53, json!(9_007_199_254_740_992_u64)),
        ((1 << 53) + 1, json!("9007199254740993")),
        (u64::MAX, json!("18446744073709551615")),
    ] {
        let report = Simulator::new().runs(1).seed(seed).simulate(3, &named("fzy")).unwrap();
        let json = crate::json(&report);
        assert_eq!(json["seed"], written);
        // Release 0.1.0 wrote every seed as a number.
        for stored in [edited(&json, "/seed", Some(&json!(seed))), json] {
            validate(&stored).unwrap();
            assert_eq!(Report::read_all(&stored.to_string()).unwrap()[0].seed, Some(seed));
        }
    }
}
