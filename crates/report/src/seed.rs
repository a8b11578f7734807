//! A seed in JSON: a number up to 2^53, and past that a decimal string, which jq cannot round.

use immobilizer_state::Count;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::reading::Strict;

/// Every whole number up to this one is exactly an `f64`.
const MAX_EXACT: u64 = 1 << 53;

pub(crate) fn serialize<S: Serializer>(seed: &Option<u64>, to: S) -> Result<S::Ok, S::Error> {
    match seed {
        Some(seed) if *seed > MAX_EXACT => to.collect_str(seed),
        _ => seed.serialize(to),
    }
}

/// Takes either form for a seed of any size, as release 0.1.0 wrote every seed as a number.
pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u64>, D::Error> {
    let seed = |written: Value| {
        let seed = match written {
            Value::String(_) => Count::deserialize(written).ok().and_then(|count| count.to_u64()),
            _ => u64::deserialize(Strict(written)).ok(),
        };
        seed.ok_or_else(|| de::Error::custom("a seed is a whole number below 2^64"))
    };
    Option::deserialize(from)?.map(seed).transpose()
}
