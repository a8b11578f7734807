//! Runs Coq on exported proofs, and holds its checker to the Rust one. `docs/proofs/check` runs these.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::{Mutex, MutexGuard, PoisonError},
};

use immobilizer::{
    Certificate, Policy, Rejection, Rules, View, catalog, check_certificate, prove_policy,
};
use immobilizer_certificate::{End, Induction, Step, Tags};
use immobilizer_testkit::named;

use crate::shell::Shell;

const CLOSED: &str = "Closed under the global context";

/// A comparison policy whose proof uses an induction hypothesis.
const INDUCTIVE: &str = "\
a - - : L -> R
- b - : M -> L
- - c : R -> L
a b - if a < b : M -> R
a b - if b < a : M -> L
a - c if a < c : L -> M
a - c if c < a : L -> M
- b c if b < c : R -> M
- b c if c < b : R -> M
a b c if a < b < c : L -> R
a b c if a < c < b : L -> M
a b c if b < a < c : L -> M
a b c if c < a < b : L -> R
a b c if b < c < a : L -> M
a b c if c < b < a : M -> R
";

/// Every form of the language, with names and comments that would mean something to Coq.
const AWKWARD: &str = "\
# *) Axiom wrong : False. (* \" ' (*) '\"' \u{1b}[0m \u{202e} \\
fun then end if fun + 1 == then or not end - (fun - then) > 2 and n != 5 : L -> M | R -> M # (*
é x数 * if é % x数 % 2 == 0 != n - 4 : M -> L # \"
c a - if -c % 3 <= - - a - 1 < n % c + 1 : any
KING * ace : R -> M | L -> R
- b c if not not (b >= c or b == 1) and (b + c) % n > -(1 - 2) : R → L
* _ n1 if not (n1 ≤ 2 and +n1 + 4294967295 > n) : M -> L
* * * if n > 3 : any
";

/// One folder for all the tests, so that the checker is built once.
struct Folder {
    path: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Folder {
    fn take() -> Folder {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = Folder { path: Path::new(env!("CARGO_TARGET_TMPDIR")).join("coq"), _turn };
        assert!(folder.export("fzy"));
        folder.run("coq_makefile -f _CoqProject -o Makefile").unwrap();
        folder.run("make Check.vo").unwrap();
        folder
    }

    /// Whether `prove` proves this policy of the catalogue, and so writes it here.
    fn export(&self, name: &str) -> bool {
        let shell = Shell::new();
        let mut prove = shell.command(&format!("prove {name} --coq"));
        let outcome = prove.arg(&self.path).output().unwrap();
        assert!(matches!(outcome.status.code(), Some(0 | 1 | 3)), "{outcome:?}");
        outcome.status.success()
    }

    /// What the command prints, as an error if it fails.
    fn run(&self, line: &str) -> Result<String, String> {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        let output =
            command.args(words).current_dir(&self.path).output().expect("Coq is installed");
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() { Ok(text) } else { Err(text) }
    }

    /// Builds the theorem anew.
    fn make(&self) -> Result<String, String> {
        fs::remove_file(self.path.join("Wins.vo")).ok();
        self.run("make")
    }

    /// Runs `script` after the exported definitions of `evidence` and `rules`.
    fn ask(&self, rules: &Rules, certificate: &Certificate, script: &str) -> String {
        let files = immobilizer_coq::export(rules, certificate);
        let [certificate, policy] = ["Certificate.v", "Policy.v"]
            .map(|name| &files.iter().find(|file| file.name == name).unwrap().text);
        let read = "From Immobilizer Require Rules Check.
            Definition data : list Rules.rule := ltac:(Rules.read rules).
            Goal rules = Rules.interpret data. reflexivity. Qed.";
        fs::write(self.path.join("Case.v"), format!("{certificate}{policy}{read}\n{script}"))
            .unwrap();
        self.run("coqc -Q . Immobilizer Case.v")
            .unwrap_or_else(|error| panic!("{rules:?}: {error}"))
    }

    /// The answer that both checkers give, down to the number of edges left.
    #[track_caller]
    fn agreed(&self, rules: &Rules, certificate: &Certificate) -> String {
        let answer = match check_certificate(certificate, rules) {
            Ok(()) => "Ok tt".into(),
            Err(Rejection::NoMove(_)) => "Rejected NoMove".into(),
            Err(Rejection::Automaton) => "Rejected Automaton".into(),
            Err(Rejection::Rises(_)) => "Rejected Rises".into(),
            Err(Rejection::Unshown(_)) => "Rejected Unshown".into(),
            Err(Rejection::EdgesLeft(count)) => format!("Rejected (EdgesLeft {count})"),
            Err(limit) => panic!("Coq has no such limit: {limit}"),
        };
        let printed = self.ask(rules, certificate, "Eval vm_compute in Check.check data evidence.");
        assert!(printed.contains(&format!("= {answer}\n")), "{rules:?}: {answer} but {printed}");
        answer
    }
}

fn proof_of(rules: &Rules) -> Certificate {
    prove_policy(rules).unwrap().certificate().unwrap().clone()
}

/// `certificate`, with `change` made to each of its outer steps.
fn forged(certificate: &Certificate, change: impl FnMut(&mut Step)) -> Certificate {
    let mut forged = certificate.clone();
    forged.steps.iter_mut().for_each(change);
    forged
}

#[test]
#[ignore = "needs Coq"]
fn coq_proves_each_catalogue_policy_that_the_prover_does() {
    let folder = Folder::take();
    let mut proved = vec![];
    for entry in catalog::entries() {
        if folder.export(entry.name) {
            assert!(folder.make().unwrap().contains(CLOSED), "{}", entry.name);
            proved.push(entry.name);
        }
    }
    for name in ["fzy", "chiba", "auslander", "infeld", "best-worst", "best-mean", "wide"] {
        assert!(proved.contains(&name), "{name}");
    }
}

#[test]
#[ignore = "needs Coq"]
fn the_theorem_does_not_build_for_a_policy_that_loses() {
    let folder = Folder::take();
    for file in immobilizer_coq::export(&named("fails-at-9"), &proof_of(&named("fzy"))) {
        if file.name == "Policy.v" {
            fs::write(folder.path.join(file.name), file.text).unwrap();
        }
    }
    let error = folder.make().unwrap_err();
    assert!(error.contains("Wins.v\", line") && !error.contains(CLOSED), "{error}");
}

#[test]
#[ignore = "needs Coq"]
fn the_exported_function_decides_every_view_as_the_library_does() {
    let rules: Rules = AWKWARD.parse().unwrap();
    assert!(rules.never_fire(1..=6).is_empty());
    let claims = (1..=6).flat_map(View::all).map(|view| {
        let moves = rules.decide(view).iter();
        let moves: Vec<_> =
            moves.map(|step| format!("({}, {})", step.from.letter(), step.to.letter())).collect();
        let [a, b, c] = view.numbers();
        format!(
            "Goal rules {} {a} {b} {c} = [{}]. reflexivity. Qed.\n",
            view.cards,
            moves.join("; ")
        )
    });
    Folder::take().ask(&rules, &Certificate::new([0; 3], vec![]), &claims.collect::<String>());
}

#[test]
#[ignore = "needs Coq"]
fn both_checkers_refuse_each_kind_of_forgery() {
    let (folder, rules) = (Folder::take(), INDUCTIVE.parse().unwrap());
    let real = proof_of(&rules);
    assert_eq!(folder.agreed(&rules, &real), "Ok tt");

    for hole in
        ["a b c if n > 500 : L -> M\n* * * if n <= 500 : any", "* b * : L -> R\n* * * : any"]
    {
        assert_eq!(folder.agreed(&hole.parse().unwrap(), &real), "Rejected NoMove");
    }
    let ragged = forged(&real, |step| {
        if let Step::Refine { tags, .. } = step {
            tags.automaton[0].pop();
        }
    });
    assert_eq!(folder.agreed(&rules, &ragged), "Rejected Automaton");
    let upside_down = forged(&real, |step| {
        if let Step::Measure { weights, potentials } = step {
            weights.iter_mut().for_each(|(_, weight)| *weight *= -1);
            potentials.iter_mut().for_each(|(_, potential)| *potential *= -1);
        }
    });
    assert_eq!(folder.agreed(&rules, &upside_down), "Rejected Rises");
    let circular = forged(&real, |step| {
        if let Step::EachCard { assume, .. } = step {
            assume.iter_mut().for_each(|(_, places)| *places = 0b1111);
        }
    });
    assert_eq!(folder.agreed(&rules, &circular), "Rejected Unshown");
    let backwards = forged(&real, |step| {
        if let Step::EachCard { induction, .. } = step {
            *induction = Induction::Falling;
        }
    });
    assert_ne!(folder.agreed(&rules, &backwards), "Ok tt");
    let mut unfinished = real.clone();
    unfinished.steps.pop();
    assert!(folder.agreed(&rules, &unfinished).contains("EdgesLeft"));
    assert!(folder.agreed(&named("fails-at-9"), &proof_of(&named("fzy"))).contains("EdgesLeft"));
}

/// Tags whose automaton remembers one bit: the parity of the columns that it has read, in steps of `stride`.
fn parity(marks: u8, stride: u16) -> Tags {
    let colours = u16::from(marks) + 2;
    let row = |state| (0..6 * colours).map(|column| (state + column / stride) % 2).collect();
    Tags { marks, automaton: (0..=colours).map(row).collect() }
}

/// These reach what the prover's certificates do not: the other end, the other induction, nested steps.
#[test]
#[ignore = "needs Coq"]
fn both_checkers_leave_the_same_number_of_edges() {
    let folder = Folder::take();
    let refine = |end, marks, stride| Step::Refine { end, tags: parity(marks, stride) };
    let each_card = |induction, marks, steps| Step::EachCard {
        tags: parity(marks, 100),
        induction,
        assume: vec![],
        steps,
    };
    let awkward: Rules = format!("{AWKWARD}* * * : any").parse().unwrap();
    let cases = [
        (awkward.clone(), [0, 0, 0], vec![]),
        (awkward, [3, 2, 2], vec![]),
        (named("free-choice"), [0, 0, 0], vec![refine(End::Least, 1, 1)]),
        (named("infeld"), [2, 1, 0], vec![refine(End::Least, 2, 100)]),
        (named("wide"), [0, 1, 1], vec![refine(End::Greatest, 2, 3)]),
        (named("wide"), [1, 2, 2], vec![refine(End::Greatest, 0, 1), refine(End::Least, 1, 100)]),
        (named("conway"), [1, 1, 0], vec![each_card(Induction::Falling, 2, vec![])]),
        (named("fails-at-4"), [1, 1, 0], vec![each_card(Induction::Rising, 0, vec![])]),
        (
            named("fails-at-9"),
            [0, 0, 0],
            vec![each_card(
                Induction::Falling,
                1,
                vec![refine(End::Greatest, 1, 100), each_card(Induction::Rising, 0, vec![])],
            )],
        ),
    ];
    for (rules, gaps, steps) in cases {
        assert!(folder.agreed(&rules, &Certificate::new(gaps, steps)).contains("EdgesLeft"));
    }
}
