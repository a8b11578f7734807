//! What is known is printed without waiting for the rest, and what is left out is explained.

use std::io::{BufRead, BufReader};

use crate::shell::Shell;

/// The first lines that a command of hours prints.
fn first_lines(line: &str, count: usize) -> String {
    let shell = Shell::new();
    let mut child = shell.command(line).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().take(count);
    let lines: Vec<_> = lines.map(Result::unwrap).collect();
    child.kill().and_then(|()| child.wait()).unwrap();
    lines.join("\n")
}

#[test]
fn a_verdict_does_not_wait_for_its_figures() {
    let line = first_lines("verify auslander -n 24 --engine symbolic", 1);
    assert!(line.starts_with("auslander is proved for 24 cards"), "{line}");
}

#[test]
fn a_row_does_not_wait_for_the_next() {
    let lines = first_lines("verify ping-pong.rules fzy -n 15 --engine explicit --verdict-only", 2);
    assert!(lines.starts_with("policy") && lines.contains("refuted"), "{lines}");
}

#[test]
fn an_incomplete_report_has_the_exit_status_of_its_verdict() {
    let shell = Shell::new();
    let report =
        shell.run("verify random.rules -n 7 --choices random --expected --memory 2M --json");
    assert_eq!(report.says(0, "proved").json()["incomplete"], "memory");
}

#[test]
fn an_option_with_no_effect_gets_a_warning() {
    let shell = Shell::new();
    for (line, words) in [
        ("verify random.rules -n 4 --choices random --histogram", "no histogram"),
        ("verify fzy -n 4 --engine symbolic --histogram", "only the explicit engine"),
        ("verify fails-at-4 -n 4 --histogram", "only a proof"),
        ("verify fzy -n 4 --choices random --expected", "--expected adds nothing"),
        ("verify fzy -n 4 --choices random", "no view has a choice"),
        ("verify fzy -n 4 --engine symbolic --kernel portable", "--kernel"),
        ("simulate fzy -n 4 --step 2", "--step"),
    ] {
        assert!(shell.run(line).err.contains(words), "{line}");
    }
    assert_eq!(shell.run("verify random.rules -n 4 --choices random --expected").err, "");
}

#[test]
fn a_page_leaves_out_the_large_sizes_that_a_limit_left_undecided() {
    let outcome = Shell::new().run("verify fzy -n 1..100 --timeout 0 --html page.html");
    assert!(outcome.err.contains("leaves out 80 undecided reports"), "{outcome:?}");
}
