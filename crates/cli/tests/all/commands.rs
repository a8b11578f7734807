//! What each command prints, and its exit status.

use crate::shell::Shell;

#[test]
fn verify_exits_by_the_worst_verdict() {
    let shell = Shell::new();
    assert_eq!(shell.run("verify fzy -n 5").says(0, "38 moves (prisoners)").err, "");
    shell.run("verify fails-at-4 -n 4").says(1, "2 1 - : M -> L");
    shell.run("verify fzy fails-at-4 -n 3..4").says(1, "cycle of 2 moves");
    shell.run("verify fzy -n 14 --engine explicit --timeout 0.05").says(3, "time limit");
    shell.run("verify trapped.rules -n 9 --memory 1M").says(3, "the limit is 1.0 MiB");
    shell.run("verify trapped.rules -n 4..9 --memory 1M").says(1, "undecided");
}

#[test]
fn json_is_one_document_or_one_a_line() {
    let shell = Shell::new();
    let report = shell.run("verify fzy -n 4 --json --histogram").json();
    assert_eq!(
        (&report["moves"]["total"], &report["moves"]["histogram"][0]),
        (&"4860".into(), &"1".into())
    );
    let several = shell.run("verify fzy chiba -n 1..3 --json").out;
    let cards = several
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["cards"].clone());
    assert!(cards.eq([1, 2, 3, 1, 2, 3]));
}

#[test]
fn a_rule_that_never_fires_gets_a_warning() {
    let rules = format!("{}\n_ _ _ : L -> R", Shell::new().run("show fzy").out);
    let outcome = Shell::new().pipe(&rules, "verify - -n 1..4").says(0, "unnamed");
    assert_eq!(outcome.err.lines().count(), 1);
    assert!(outcome.err.contains("never fires with 1 to 4 cards: _ _ _ : L -> R"), "{outcome:?}");
}

#[test]
fn check_tells_confirmed_from_wrong_from_unprovable() {
    let shell = Shell::new();
    let refutation = shell.run("verify fails-at-4 -n 4 --json").out;
    shell.pipe(&refutation, "check fails-at-4 -").says(0, "Refutation confirmed");
    shell.pipe(&refutation, "check fzy -").says(1, "The report is wrong");
    shell.pipe(&shell.run("verify fzy -n 3..4 --json").out, "check fzy -").says(3, "not re-prove");
    // As PowerShell's `>` writes it.
    let utf16 = format!("\u{FEFF}{}", refutation.replace('\n', "\r\n"));
    shell.write("saved.json", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    shell.run("check fails-at-4 saved.json").says(0, "confirmed");
}

#[test]
fn trace_names_the_rules_and_exits_by_the_ending() {
    let shell = Shell::new();
    shell.run(r#"trace fzy --from "Q,K | - | A""#).says(0, "* - c : R -> L").says(0, "in 14 moves");
    shell.run(r#"trace fails-at-4 --from "2 4 3 | 1 | -""#).says(1, "cycle of 2 moves");
    shell.run(r#"trace auslander-as-posted.rules --from "1 | 2 | -""#).says(1, "no move");
    shell.run(r#"trace fzy --from "3 2 | - | 1" --max-moves 3"#).says(3, "Cut off after 3 moves");
}

#[test]
fn every_listed_policy_can_be_shown_and_read_back() {
    let shell = Shell::new();
    let list = shell.run("list").says(0, "fails-at-9").out;
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        shell.write(&format!("{name}.rules"), shell.run(&format!("show {name}")).out);
        let [by_name, by_file] =
            ["", ".rules"].map(|end| shell.run(&format!("verify {name}{end} -n 4 --json")));
        assert_eq!(by_name.json(), by_file.json());
    }
    shell.run("completions bash").says(0, "--verdict-only");
}

#[test]
fn choices_have_two_readings() {
    let shell = Shell::new();
    shell.run("verify cover-either.rules -n 4").says(1, "210 of the 360 starts can miss");
    shell
        .run("verify cover-either.rules -n 4 --choices random --expected")
        .says(0, "Expected moves");
    let trap =
        shell.run("verify trapped.rules -n 4 --choices random --json").says(1, "\"trap\"").out;
    shell.pipe(&trap, "check trapped.rules -").says(0, "no allowed move leaves");
}

#[test]
fn graph_and_components_describe_the_same_states() {
    let shell = Shell::new();
    let dot = shell.run("graph fails-at-4 -n 4 --condensation").says(0, "digraph").out;
    assert_eq!(dot.matches("class=").count(), 359);
    assert_eq!(shell.run("components fails-at-4 -n 4 --json").json()["count"], "359");
    shell.run("components fails-at-4 -n 4").says(0, "2 states: 1 2 4 3 | - | -");
    shell.run("graph fzy -n 9").says(2, "use 5 cards or fewer");
    assert_eq!(shell.run("components fzy -n 12 --memory 1G").status, 3);
}

#[test]
fn simulate_exits_by_what_the_runs_came_to() {
    let shell = Shell::new();
    let report =
        shell.run("simulate fzy -n 100 --runs 200 --seed 1 --json").says(0, "undecided").json();
    assert!(
        report["runs"] == 200 && report["moves"]["mean"].as_f64() < report["moves"]["max"].as_f64()
    );
    shell.run("simulate fzy -n 10..30 --step 10").says(0, "grows like N^1.");
    shell.run("simulate fzy -n 100 --max-moves 10").says(3, "cut 1,000 runs off");
    let refutation = shell.run("simulate fails-at-4 -n 50 --json").says(1, "refuted").out;
    shell.pipe(&refutation, "check fails-at-4 -").says(0, "confirmed");
    shell.run("simulate fzy -n 65536").says(2, "at most 65535");
    shell.run("simulate fzy -n 5 --runs 0").says(2, "at least 1 run");
}
