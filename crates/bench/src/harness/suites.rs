//! The comparisons that the benchmark runs, as data. A row is one [`Job`], and a suite is one entry of [`SUITES`].
//!
//! Jobs run in the repository's root. One that appears in several tables is measured once.

use crate::job::{Expect::*, Job, peer, product, spin};

/// A named list of tables.
pub struct Suite {
    pub name: &'static str,
    pub comparisons: fn() -> Vec<Comparison>,
}

/// One table: each row is given as a ratio to the baseline.
pub struct Comparison {
    pub title: String,
    pub baseline: Job,
    pub rows: Vec<Job>,
}

/// Every suite, in the order they run.
pub const SUITES: [Suite; 5] = [
    Suite { name: "peers", comparisons: peers },
    Suite { name: "policies", comparisons: policies },
    Suite { name: "choices", comparisons: choices },
    Suite { name: "symbolic", comparisons: symbolic },
    Suite { name: "every-n", comparisons: every_n },
];

fn peers() -> Vec<Comparison> {
    vec![
        compare(
            "fzy against every peer",
            product("verify fzy", 9),
            [peer("petgraph", 9), peer("dense", 9), peer("stateright", 9), spin(9)],
        ),
        compare("fzy with one card more", product("verify fzy", 10), [peer("dense", 10)]),
    ]
}

fn policies() -> Vec<Comparison> {
    let winners = ["infeld", "conway", "chiba", "auslander", "fixtures/policies/slow.rules"];
    let losers = [
        "fails-at-4",
        "fails-at-9",
        "fixtures/policies/ping-pong.rules",
        "fixtures/policies/rarely-fails.rules",
        "fixtures/policies/auslander-as-posted.rules",
    ];
    let kernels = ["avx512", "avx2", "portable"];
    let verify = |what: &str, cards| product(&format!("verify {what}"), cards);
    vec![
        compare("Proofs", verify("fzy", 9), winners.map(|policy| verify(policy, 9))),
        compare("Proofs with one card more", verify("fzy", 10), winners.map(|p| verify(p, 10))),
        compare(
            "Refutations against petgraph on fzy",
            peer("petgraph", 9),
            losers.map(|policy| verify(policy, 9).expect(Refuted)),
        ),
        compare(
            "Kernels",
            verify("fzy", 10),
            kernels.map(|name| verify(&format!("fzy --kernel {name}"), 10).expect(DoneIfSupported)),
        ),
        compare(
            "Growth",
            verify("fzy", 10),
            [verify("fzy --threads 1", 10), verify("fzy --engine explicit", 11)],
        ),
    ]
}

fn choices() -> Vec<Comparison> {
    // The policy, its graph's shape, and its verdicts under `every` and `random`.
    let policies = [
        ("free-choice", "acyclic", Done, Done),
        ("cover-either", "cyclic", Refuted, Done),
        ("trapped", "cyclic", Refuted, Refuted),
        ("random", "cyclic", Refuted, Done),
    ];
    let comparison = |(name, shape, every, random)| {
        let file = format!("fixtures/policies/{name}.rules");
        let rows = [
            product(&format!("verify {file} --choices every"), 9).expect(every),
            product(&format!("verify {file} --choices random"), 9).expect(random),
            product(&format!("components {file}"), 9),
        ];
        compare(name, peer(&format!("petgraph-rules {file} {shape}"), 9), rows)
    };
    policies.map(comparison).into()
}

fn symbolic() -> Vec<Comparison> {
    let verify = |what: &str, cards| product(&format!("verify {what} --engine symbolic"), cards);
    let verdicts = ["infeld", "conway", "chiba", "auslander"]
        .map(|name| verify(&format!("{name} --verdict-only"), 14));
    let fzy = [verify("fzy", 14), verify("fzy", 16), verify("fzy --verdict-only", 20)];
    vec![compare(
        "Against the explicit engine",
        product("verify fzy --engine explicit", 11),
        [&fzy[..], &verdicts].concat(),
    )]
}

fn every_n() -> Vec<Comparison> {
    let names =
        ["fzy", "chiba", "auslander", "infeld", "best-worst", "best-mean", "wide", "conway"];
    let proofs = names.map(|name| product(&format!("prove {name}"), 0));
    let decks = [product("verify fzy --verdict-only", 52), product("verify fzy", 52)];
    vec![compare(
        "Against the symbolic engine at one size",
        product("verify fzy --verdict-only --engine symbolic", 20),
        [&proofs[..], &decks].concat(),
    )]
}

fn compare(title: &str, baseline: Job, rows: impl Into<Vec<Job>>) -> Comparison {
    Comparison { title: title.into(), baseline, rows: rows.into() }
}
