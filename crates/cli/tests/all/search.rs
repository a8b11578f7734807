//! `search`.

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
fn a_widened_policy_is_proved_as_printed() {
    let shell = Shell::new();
    let found =
        shell.run("search -n 1..5 --class comparison --widen 6 --changes 2000").says(0, "Proved");
    shell.pipe(&found.out, "verify - -n 1..5").says(0, "proved");
    shell.run("search -n 4 --class table --widen 6").says(2, "--class comparison");
}
