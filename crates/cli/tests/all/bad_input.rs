//! Bad input exits 2 with a message that names the cause, and prints no result.

use crate::shell::Shell;

#[test]
fn each_mistake_is_named() {
    let shell = Shell::new();
    shell.write("typo.rules", "a - - : L -> M\na b c if a < d : L -> R\n");
    shell.write("chiba", "* * * : any");
    shell.write("cut.json", r#"{"format": 1, "cards": 4"#);
    shell.write("later.json", r#"{"format": 2, "whatever": []}"#);
    shell.write("deep.json", format!(r#"{{"x": {}"#, "[".repeat(1_000_000)));
    shell.write("empty.json", "");
    for (line, words) in [
        ("verify typo.rules -n 3", "typo.rules:2:14"),
        ("verify fzy missing.rules -n 3", "no file `missing.rules`"),
        ("verify chiba -n 3", "./chiba"),
        ("verify - - -n 3", "only once"),
        ("verify . -n 3", "cannot read"),
        ("verify fzy -n 0", "at least 1 card"),
        ("verify fzy -n 1..16 --engine explicit", "at most 15 cards"),
        ("verify fzy -n 1..4000000000", "at most"),
        ("verify fzy -n 99999999999999999999999", "too many cards"),
        ("verify fzy -n 5..3", "write 3..5"),
        ("verify fzy -n nine", "such as 9"),
        ("verify fzy -n 3 --threads 0", "threads"),
        ("verify fzy -n 3 --memory lots", "such as 500M"),
        ("verify fzy -n 3 --timeout nan", "seconds"),
        ("verify fzy -n 3 --kernel sse", "portable"),
        ("check fzy nowhere.json", "cannot read nowhere.json"),
        ("check fzy cut.json", "line 1"),
        ("check fzy later.json", "format 2"),
        ("check fzy deep.json", "not a readable report"),
        ("check fzy empty.json", "empty"),
        (r#"trace fzy --from "3 3 | - | 1""#, "card 3 appears twice"),
        ("show nobody", "immobilizer list"),
    ] {
        assert_eq!(shell.run(line).says(2, words).out, "", "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_report_too_large_for_the_memory_is_refused() {
    let shell = Shell::new();
    let counts = r#""1","#.repeat(8_000_000);
    shell
        .write("long.json", format!(r#"{{"format": 1, "moves": {{"histogram": [{counts}"1"]}}}}"#));
    let output = std::process::Command::new("sh")
        .args(["-c", r#"ulimit -v 400000; exec "$0" check fzy "$1""#])
        .args([env!("CARGO_BIN_EXE_immobilizer").into(), shell.path("long.json")])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("too large to read here"));
}

#[test]
fn a_very_long_rule_is_quoted_briefly() {
    let guard = "a + ".repeat(10_000);
    let rules = format!("a b c if {guard} a < 0 : L -> M\na - - if {guard} a > 0 : L -> M");
    let outcome =
        Shell::new().pipe(&format!("{rules}\n* _ * : M -> L\n* * _ : R -> L"), "verify - -n 3");
    assert!(outcome.err.contains("never fires") && outcome.out.contains("line 2: a - - if a + a"));
    assert!(outcome.out.len() + outcome.err.len() < 2000);
}
