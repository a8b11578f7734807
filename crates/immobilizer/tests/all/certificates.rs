//! Garbled certificates, against the reader, the schema and the checker.

use immobilizer::{Certificate, check_certificate, prove_policy};
use immobilizer_testkit::named;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Dice;
use serde_json::{Value, json};

use crate::schema::validator_of;

fn genuine(name: &str) -> Value {
    serde_json::to_value(prove_policy(&named(name)).unwrap().certificate().unwrap()).unwrap()
}

/// Changes one value somewhere in `value`.
fn garble(value: &mut Value, dice: &mut Dice) {
    match value {
        Value::Array(items) if !items.is_empty() && dice.random_bool(0.93) => {
            let at = dice.random_range(0..items.len());
            if dice.random_bool(0.1) {
                drop(items.remove(at))
            } else {
                garble(&mut items[at], dice)
            }
        }
        Value::Object(fields) if dice.random_bool(0.97) => {
            let at = dice.random_range(0..fields.len());
            garble(fields.values_mut().nth(at).unwrap(), dice);
        }
        _ => {
            let values = [
                json!(0),
                json!(1),
                json!(2),
                json!(7),
                json!(-1),
                json!(256),
                json!(1u64 << 40),
                json!(null),
                json!("x"),
                json!([]),
            ];
            *value = values[dice.random_range(0..values.len())].clone();
        }
    }
}

#[test]
fn no_garbling_panics_or_proves_a_loser_and_the_schema_agrees_with_the_reader() {
    let validate = validator_of(include_str!("../../../../docs/certificate.schema.json"));
    let (mut dice, mut read) = (Dice::seed_from_u64(0), 0);
    let losers = ["fails-at-9", "fails-at-4"].map(named);
    for name in ["best-mean", "infeld", "needs-induction"] {
        let (certificate, rules) = (genuine(name), named(name));
        validate(&certificate).unwrap();
        for round in 0..100 {
            let mut garbled = certificate.clone();
            garble(&mut garbled, &mut dice);
            let text = garbled.to_string();
            assert!(Certificate::from_json(&text[..dice.random_range(0..text.len())]).is_err());
            assert_eq!(
                Certificate::from_json(&text).is_ok(),
                validate(&garbled).is_ok(),
                "{text:.300}"
            );
            if let Ok(garbled) = Certificate::from_json(&text) {
                _ = check_certificate(&garbled, &rules);
                assert!(check_certificate(&garbled, &losers[round % 2]).is_err());
                read += 1;
            }
        }
    }
    assert!((50..250).contains(&read), "{read}");
}
