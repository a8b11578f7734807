//! `search`.

use std::fs;

use crate::shell::Shell;

#[test]
fn what_search_prints_is_a_rule_file_that_verify_proves() {
    let shell = Shell::new();
    let table = shell.run("search -n 3 --class table --threads 1").says(0, "# Optimal");
    assert_eq!(shell.pipe(&table.out, "verify - -n 3 --json").json()["moves"]["worst"], 8);
    let comparison = shell.run("search -n 1..4 --class comparison --objective mean").says(0, "->");
    assert_eq!(shell.pipe(&comparison.out, "verify - -n 1..4").status, 0);
}

#[test]
fn rules_that_no_completion_saves_exit_1_and_print_nothing() {
    let rules = "_ - - : L -> M\n* _ - : M -> L";
    let none = Shell::new().pipe(rules, "search -n 3 --class table --from -").says(1, "");
    assert!(none.out.is_empty() && none.err.contains("no completion"), "{none:?}");
}

#[test]
fn a_repair_says_what_it_changed() {
    Shell::new().run("search -n 4 --class table --from fails-at-4").says(0, "changes 1 view: `");
}

#[test]
fn a_timeout_gives_the_best_so_far_or_exits_3() {
    let shell = Shell::new();
    let best = shell.run("search -n 5 --class table --timeout 0").says(0, "best found so far");
    assert!(best.err.contains("time limit"), "{best:?}");
    let rules = "1 - - : L -> R\n_ 2 - : L -> M";
    shell.pipe(rules, "search -n 5 --class table --from - --timeout 0").says(3, "");
}

#[test]
fn senseless_searches_are_bad_input() {
    let shell = Shell::new();
    shell.run("search -n 9 --class table").says(2, "at most 6 cards");
    shell.run("search -n 1..3 --class table").says(2, "one number of cards");
    shell.run("search -n 3 --class table --threads 0").says(2, "threads");
    shell.run("search -n 3").says(2, "--class");
}

#[test]
fn a_proof_is_written_beside_the_same_answer() {
    let shell = Shell::new();
    let formula = || fs::read_to_string(shell.path("a/b/formula.cnf")).unwrap();
    let best = shell.run("search -n 3 --class table --proof a/b").says(0, "# Optimal");
    assert_eq!(best.out, shell.run("search -n 3 --class table").out);
    assert!(best.err.contains("within 7 moves") && formula().contains("within 7 moves"));
    assert!(fs::read_to_string(shell.path("a/b/proof.drat")).unwrap().ends_with("\n0\n"));

    let rules = "_ - - : L -> M\n* _ - : M -> L";
    shell.pipe(rules, "search -n 3 --class table --from - --proof a/b").says(1, "");
    assert!(formula().contains("No table for 3 cards keeps the given rules and wins."));
    shell.run("search -n 3 --class comparison --proof c").says(2, "--class table");
}

#[test]
fn a_proof_replaces_no_file_of_the_users() {
    let shell = Shell::new();
    let is_kept = |folder: &str, name: &str| {
        let file = format!("{folder}/{name}");
        shell.write(&file, "mine");
        let refused =
            shell.run(&format!("search -n 2 --class table --proof {folder}")).says(2, name);
        assert!(refused.out.is_empty());
        assert_eq!(fs::read_to_string(shell.path(&file)).unwrap(), "mine");
        fs::remove_file(shell.path(&file)).unwrap();
    };
    for name in ["formula.cnf", "proof.drat"] {
        is_kept(".", name);
        shell.run(&format!("search -n 2 --class table --proof for-{name}")).says(0, "");
        is_kept(&format!("for-{name}"), name);
    }
    shell.run("search -n 2 --class table --proof slow.rules").says(2, "cannot write the proof");
}

#[test]
fn a_limit_that_leaves_no_proof_exits_3() {
    let shell = Shell::new();
    let best = shell.run("search -n 5 --class table --timeout 0 --proof p").says(3, "best found");
    assert!(best.err.contains("no proof was written") && !shell.path("p/formula.cnf").exists());
}

#[test]
fn a_widened_policy_is_proved_as_printed() {
    let shell = Shell::new();
    let found =
        shell.run("search -n 1..5 --class comparison --widen 6 --changes 2000").says(0, "Proved");
    shell.pipe(&found.out, "verify - -n 1..5").says(0, "proved");
    shell.run("search -n 4 --class table --widen 6").says(2, "--class comparison");
}
