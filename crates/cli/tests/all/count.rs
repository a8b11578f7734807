//! `count`.

use std::{
    collections::HashSet,
    io::{BufRead, BufReader},
    process::Stdio,
};

use crate::shell::Shell;

#[test]
fn the_text_starts_with_the_published_count_of_tables() {
    let outcome = Shell::new().run("count -n 3 --class table --threads 2").says(0, "tables win");
    assert_eq!(outcome.out, "14,287,056,546 tables win for 3 cards.\n");
}

#[test]
fn json_holds_the_count_as_a_string() {
    let outcome = Shell::new().run("count -n 1 --class table --json").says(0, "count");
    assert_eq!(outcome.json(), serde_json::json!({"count": "3"}));
}

#[test]
fn the_census_says_how_many_drop_out_at_each_number_of_cards() {
    let shell = Shell::new();
    let text = shell.run("count -n 1..2 --class comparison").says(0, "382,205,952").out;
    assert!(text.starts_with("28,553,472 comparison policies win for 1 to 2 cards."), "{text}");
    let json = shell.run("count -n 1..2 --class comparison --json").json();
    assert_eq!(json["count"], "28553472");
    // A quarter of the class passes a lone card between middle and right for ever.
    let first = serde_json::json!({"cards": 1, "dropped": "382205952", "left": "1146617856"});
    assert_eq!(json["sieve"][0], first);
}

#[test]
fn the_list_has_one_line_for_each_policy_and_nothing_else() {
    let outcome = Shell::new().run("count -n 1..4 --class comparison --list").says(0, "\n");
    assert_eq!(outcome.out.lines().count(), 39_418);
    assert_eq!(outcome.out.lines().collect::<HashSet<_>>().len(), 39_418);
    assert!(outcome.err.starts_with("39,418"), "{}", outcome.err);
}

#[test]
fn a_closed_pipe_ends_a_list_of_a_billion_lines() {
    let shell = Shell::new();
    let mut child = shell.command("count -n 1 --class comparison --list").spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn the_time_limit_ends_a_list_as_undecided() {
    let shell = Shell::new();
    let mut command = shell.command("count -n 1 --class comparison --list --timeout 0.2");
    assert_eq!(command.stdout(Stdio::null()).output().unwrap().status.code(), Some(3));
}

#[test]
fn a_limit_leaves_no_count() {
    for (request, reason) in [
        ("-n 3 --class table --timeout 0.01", "time limit"),
        ("-n 3 --class table --memory 100K --json", "memory"),
        ("-n 1..8 --class comparison --timeout 0.01", "time limit"),
    ] {
        let outcome = Shell::new().run(&format!("count {request}")).says(3, "");
        assert!(outcome.out.is_empty() && outcome.err.contains(reason), "{outcome:?}");
    }
}

#[test]
fn a_hopeless_or_senseless_request_is_refused_with_the_reason() {
    let shell = Shell::new();
    shell.run("count -n 4 --class table").says(2, "at most 3 cards");
    shell.run("count -n 1..3 --class table").says(2, "one number of cards");
    shell.run("count -n 3 --class table --list").says(2, "--list needs --class comparison");
    shell.run("count -n 3 --class table --threads 0").says(2, "threads");
    shell.run("count -n 1..50 --class comparison").says(2, "50");
    shell.run("count -n 3 --class comparison --list --json").says(2, "cannot be used with");
    shell.run("count -n 3").says(2, "--class");
}
