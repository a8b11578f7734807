//! `prove`, `check` of a certificate, and `count -n all`.

use crate::shell::Shell;

#[test]
fn the_exit_status_is_the_verdict() {
    let shell = Shell::new();
    shell.run("prove fzy").says(0, "fzy is proved for every number of cards.\n");
    shell.run("prove fzy fails-at-4").says(1, "fails-at-4 is refuted for 4 cards");
    let open = shell.run("prove fzy --timeout 0 --json").says(3, "undecided").json();
    assert_eq!((&open["wins_through"], &open["reason"]), (&0.into(), &"timeout".into()));
    shell.pipe("_ * * : L -> M", "prove -").says(1, "refuted for 1 card");
}

#[test]
fn a_refutation_is_a_report_that_check_confirms() {
    let shell = Shell::new();
    shell.write("report.json", shell.run("prove fails-at-9 --json").out);
    shell.run("check fails-at-9 report.json").says(0, "9 cards. Refutation confirmed");
    shell.write("answer.json", shell.run("prove fzy --json").out);
    shell.run("check fzy answer.json").says(2, "--certificate");
}

#[test]
fn a_certificate_proves_its_own_rules_and_no_others() {
    let shell = Shell::new();
    shell.run("prove chiba --certificate c.json").says(0, "proved");
    shell.run("check chiba c.json").says(0, "proves chiba for every number of cards");
    shell.run("check fails-at-9 c.json").says(1, "does not prove fails-at-9");
    let text = std::fs::read_to_string(shell.path("c.json")).unwrap();
    let resaved =
        format!("\u{FEFF}{:#}", text.parse::<serde_json::Value>().unwrap()).replace('\n', "\r\n");
    shell.pipe(&resaved, "check chiba -").says(0, "proves chiba");
    shell
        .pipe(&text.replace("certificate-1", "certificate-2"), "check chiba -")
        .says(2, "certificate-2");
}

#[test]
fn only_a_certificate_is_replaced_by_one() {
    let shell = Shell::new();
    shell.run("prove --certificate slow.rules fzy").says(2, "not a certificate");
    shell.run("prove fzy chiba --certificate c.json").says(2, "one policy");
    assert!(shell.run("prove fails-at-4 --certificate c.json").err.contains("no certificate"));
    assert!(!shell.path("c.json").exists());
    for name in ["chiba", "fzy"] {
        shell.run(&format!("prove {name} --certificate c.json")).says(0, "proved");
    }
    shell.run("check fzy c.json").says(0, "proves fzy");
}

#[test]
fn only_comparison_policies_are_counted_for_every_size() {
    let shell = Shell::new();
    shell.run("count -n all --class table").says(2, "--class comparison");
    assert_eq!(shell.run("count -n all --class comparison --timeout 0").status, 3);
}
