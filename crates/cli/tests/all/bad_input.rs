//! Bad input exits 2 with a message that names the cause, and prints no result.

use crate::shell::Shell;

#[test]
fn each_mistake_is_named() {
    let shell = Shell::new();
    shell.write("typo.rules", "a - - : L -> M\na b c if a < d : L -> R\n");
    shell.write("word.rules", "a b empty if a > b : L -> R\n");
    shell.write("power.rules", "_ _ _ if n > 2³ : L -> M\n");
    shell.write("chiba", "* * * : any");
    shell.write("cut.json", r#"{"format": 1, "cards": 4"#);
    shell.write("later.json", r#"{"format": 2, "whatever": []}"#);
    shell.write("deep.json", format!(r#"{{"x": {}"#, "[".repeat(1_000_000)));
    shell.write("empty.json", "");
    shell.write("none.json", "[]");
    let report = shell.run("verify fzy -n 4 --json").out;
    shell.write("padded.json", report.replace(r#""360""#, r#""000360""#));
    shell.write("null.json", report.replace(r#""states""#, r#""stuck": null, "states""#));
    for (line, words) in [
        ("verify typo.rules -n 3", "typo.rules:2:14"),
        ("verify word.rules -n 3", "`-` for an empty stack"),
        ("verify power.rules -n 3", "`³` is not a plain digit"),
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
        ("check fzy none.json", "empty"),
        ("check fzy padded.json", "no leading zero"),
        ("check fzy null.json", "null"),
        (r#"trace fzy --from "3 3 | - | 1""#, "card 3 appears twice"),
        (r#"trace fzy --from "321 | - | -""#, "run together"),
        (r#"trace fzy --from "3 2 | 0 | 1""#, "write `-`"),
        (r#"trace fzy --from "2³ | 4 | 1""#, "digits 0 to 9"),
        ("show nobody", "immobilizer list"),
    ] {
        assert_eq!(shell.run(line).says(2, words).out, "", "{line}");
    }
}

#[test]
fn trace_says_when_it_renumbers_the_cards() {
    let [plain, ranked] = ["3 2 | - | 1", "30 20 | - | 10"]
        .map(|start| Shell::new().run(&format!(r#"trace fzy --from "{start}""#)).says(0, "goal"));
    assert_eq!((plain.out, plain.err), (ranked.out, "".into()));
    assert_eq!(ranked.err, "note: the cards are renumbered by rank, as 3 2 | - | 1\n");
}

#[test]
fn check_reads_an_array_of_reports_as_it_reads_them_in_a_row() {
    let shell = Shell::new();
    let lines = shell.run("verify fails-at-4 -n 4..5 --json").out;
    let array = format!(" [{}]", lines.trim().replace('\n', ",\n"));
    let [row, array] =
        [lines, array].map(|json| shell.pipe(&json, "check fails-at-4 -").says(0, "5 cards"));
    assert_eq!((array.out, array.err), (row.out, "".into()));
}

#[test]
fn check_warns_of_another_policy_and_of_each_unknown_field() {
    let shell = Shell::new();
    let reports = shell.run("verify fails-at-4 -n 4..5 --json").out;
    assert_eq!(
        shell.pipe(&reports, "check fzy -").says(1, "step 1 plays M -> L").err,
        "warning: the report names the policy `fails-at-4`, but is checked against `fzy`\n"
    );
    shell.write("saved.json", reports);
    let nameless = shell.pipe(&shell.run("show fails-at-4").out, "check - saved.json");
    assert_eq!(nameless.says(0, "confirmed").err, "");

    let report = shell.run("verify fails-at-4 -n 4 --json").out;
    let report = report.replace("stuck", "stuk").replace(r#""from""#, r#""by": 1, "from""#);
    let warnings = ["counterexample.steps[].move.by", "stuk"].map(|field| {
        format!(
            "warning: fails-at-4, 4 cards: the field `{field}` \
             is not known to this release, and was not checked\n"
        )
    });
    let outcome = shell.pipe(&report, "check fails-at-4 -").says(0, "confirmed");
    assert_eq!(outcome.err, warnings.concat());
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
