//! Every command and entry point, small and large, on one thread and on two, as data.
//!
//! A word that starts with `@` stands for an input that `inputs` makes.

use crate::job::{Expect, Job, Program};

/// The arguments, and the small and the large number of cards.
type Row = (&'static str, u32, u32);

const COMMANDS: &[Row] = &[
    ("verify fixtures/policies/slow.rules", 6, 10),
    ("verify fixtures/policies/ping-pong.rules", 6, 10),
    ("verify fixtures/policies/rarely-fails.rules", 6, 10),
    ("verify @random-table", 6, 10),
    ("verify @random-comparison", 6, 10),
    ("verify @fzy-mutant", 6, 10),
    ("verify @slow-mutant", 6, 10),
    ("verify @random-table", 11, 40),
    ("verify @conway-mutant", 11, 14),
    ("verify infeld", 11, 20),
    ("verify best-worst --verdict-only --engine symbolic", 11, 22),
    ("verify @random-choices --choices every", 6, 9),
    ("verify @random-choices --choices random", 6, 9),
    ("verify fixtures/policies/random.rules --choices random --expected", 4, 7),
    ("verify fixtures/policies/slow.rules --html @page", 6, 10),
    ("verify @random-table --html @page", 6, 40),
    ("check fixtures/policies/slow.rules @report", 6, 10),
    ("check @random-table @report", 6, 40),
    ("trace infeld --from @start", 6, 200),
    ("trace infeld --from @start --quiet", 6, 10_000),
    ("simulate fzy --runs 5000", 6, 100),
    ("simulate infeld --bad-starts", 6, 100),
    ("simulate @random-table", 6, 40),
    ("components fixtures/policies/slow.rules", 6, 9),
    ("components @random-choices", 6, 9),
    ("graph @random-choices", 3, 5),
    ("graph fixtures/policies/random.rules --condensation", 3, 8),
    ("search --class table", 3, 4),
    ("search --class table --from @fzy-mutant", 3, 4),
    ("search --class comparison", 4, 7),
    ("search --class comparison --widen 12 --changes 20000", 4, 7),
    ("count --class table", 2, 3),
    ("count --class comparison", 4, 8),
    ("list", 0, 0),
    ("show fzy", 0, 0),
    ("completions bash", 0, 0),
];

/// An entry point and a policy, as the `calls` binary names them.
const CALLS: &[Row] = &[
    ("verify_policy closure", 6, 9),
    ("verify_policy slow", 6, 9),
    ("verify_policy ping-pong", 6, 9),
    ("verify_policy rarely-fails", 6, 9),
    ("verify_policy random-table", 6, 9),
    ("verify_policy random-comparison", 6, 9),
    ("verify_policy slow-mutant", 6, 9),
    ("check slow", 6, 9),
    ("Report::read_all slow", 6, 9),
    ("Rules+Table::compile random-table", 20, 43),
    ("Tracer infeld", 6, 10_000),
    ("Simulator infeld", 6, 300),
    ("components slow-mutant", 6, 9),
    ("condensation random-choices", 6, 8),
    ("dot slow-mutant", 3, 5),
    ("to_petgraph slow", 6, 8),
    ("PolicyGraph+toposort slow", 6, 8),
    ("DenseIndex slow", 6, 9),
    ("check_invariant slow", 6, 9),
    ("check_measure slow", 6, 9),
    ("check_rounds fzy", 6, 9),
];

/// Each row's small and large job.
pub fn rows() -> impl Iterator<Item = [Job; 2]> {
    let verifying = CALLS.iter().filter(|row| row.0.starts_with("verify_policy"));
    let all = (COMMANDS.iter().map(|row| (Program::Product, row)))
        .chain(CALLS.iter().map(|row| (Program::Call, row)))
        .chain(verifying.map(|row| (Program::UnoptimisedCall, row)));
    all.map(|(program, &(arguments, small, large))| {
        // `check` cannot establish a proof, and says so with its status.
        let expect =
            if arguments.ends_with("rules @report") { Expect::Undecided } else { Expect::Decided };
        [small, large].map(|cards| Job::new(program, arguments, cards).expect(expect))
    })
}
