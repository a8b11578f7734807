//! The file that `--html` writes. What it does in a browser is tested under `browser/`.

use std::fs;

use serde_json::{Value, json};

use crate::shell::Shell;

const RUN_OF_HOURS: &str = "verify fzy -n 15 --engine explicit";

/// How the pages of release 0.1.0 begin.
const OLD_PAGE: &str = r#"<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta
      http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline' data:; img-src data:"
    />
    <title>Conway Immobilizer</title>
"#;

fn read(shell: &Shell, name: &str) -> String {
    fs::read_to_string(shell.path(name)).unwrap()
}

fn data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once('<').unwrap().0).unwrap()
}

fn files(shell: &Shell) -> usize {
    fs::read_dir(shell.path(".")).unwrap().count()
}

#[test]
fn a_page_changes_nothing_that_is_printed() {
    let shell = Shell::new();
    for line in [
        "fzy -n 6",
        "fzy -n 6 --json",
        "fzy -n 5 --histogram",
        "fzy fails-at-4 -n 1..5",
        "chiba -n 11..12 --json",
        "fzy -n 6 --engine symbolic --json",
        "fzy -n 20 --verdict-only --json",
        "free-choice.rules trapped.rules choice-with-gap.rules -n 1..5 --json",
        "random.rules trapped.rules -n 4 --choices random --expected --json",
    ] {
        let plain = shell.run(&format!("verify {line}"));
        let paged = shell.run(&format!("verify {line} --html page.html"));
        assert!(plain.status < 2, "{plain:?}");
        assert_eq!((paged.status, paged.out, paged.err), (plain.status, plain.out, plain.err));
    }
}

/// The engine of each report on the page, and whether it has a histogram.
fn histograms(line: &str) -> Value {
    let shell = Shell::new();
    shell.run(&format!("verify {line} --html page.html")).says(0, "proved");
    let data = data(&read(&shell, "page.html"));
    let entries = data["entries"].as_array().unwrap().iter();
    entries.map(|entry| json!([entry["report"]["engine"], entry["histogram"].is_array()])).collect()
}

#[test]
fn the_page_has_a_histogram_where_the_explicit_engine_ran_and_forces_no_engine() {
    assert_eq!(histograms("chiba -n 10..11"), json!([["explicit", true], ["symbolic", false]]));
}

#[test]
#[ignore = "walks 3 billion states"]
fn the_page_has_a_histogram_when_the_symbolic_engine_gave_way() {
    assert_eq!(histograms("slow.rules -n 11"), json!([["explicit", true]]));
}

#[test]
fn a_comment_stays_text_whatever_it_holds() {
    let shell = Shell::new();
    let text = "# </script><!-- <script> \u{2028} \0 {data} &lt;\n* * * : any\n";
    shell.write("a&b.rules", text);
    shell.run("verify a&b.rules -n 3 --html page.html").says(1, "a&b is refuted");
    let page = read(&shell, "page.html");
    assert_eq!(data(&page)["policies"][0]["text"], text);
    assert_eq!((page.matches("</script").count(), page.contains("<!--")), (3, false));
    assert!(page.contains("<pre>a&amp;b is refuted"));
}

#[test]
fn the_same_command_writes_the_same_page() {
    let shell = Shell::new();
    shell.run("verify free-choice.rules -n 3..6 --html one.html --threads 1");
    shell.run("verify free-choice.rules -n 3..6 --html two.html --threads 2");
    assert!(read(&shell, "one.html") == read(&shell, "two.html"));
}

#[test]
fn a_bad_path_fails_before_the_run_starts() {
    let shell = Shell::new();
    let too_long = "x".repeat(5000);
    for path in ["nowhere/page.html", ".", "new/", "new/.", "-", "slow.rules/page", &too_long] {
        shell.run(&format!("{RUN_OF_HOURS} --html {path}")).says(2, "cannot write the page");
    }
}

#[test]
fn a_page_never_replaces_one_of_its_policies() {
    let shell = Shell::new();
    let before = read(&shell, "slow.rules");
    fs::hard_link(shell.path("slow.rules"), shell.path("alias")).unwrap();
    for path in ["slow.rules", "./slow.rules", "alias"] {
        shell.run(&format!("verify fzy slow.rules -n 3 --html {path}")).says(2, "of the policies");
    }
    let mut redirected = shell.command("verify - -n 3 --html slow.rules");
    redirected.stdin(fs::File::open(shell.path("slow.rules")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    assert_eq!(read(&shell, "slow.rules"), before);
}

#[test]
fn a_page_replaces_only_a_page_or_an_empty_file() {
    let shell = Shell::new();
    shell.write("mine.html", "<!doctype html>\n<title>Conway Immobilizer</title>\n<p>My notes");
    shell.write("quoted.md", format!("A page begins:\n{OLD_PAGE}"));
    for name in ["slow.rules", "mine.html", "quoted.md"] {
        let before = read(&shell, name);
        let outcome = shell.run(&format!("verify -n 3 --html {name} trapped.rules"));
        assert_eq!((outcome.says(2, "is not a page").out, read(&shell, name)), ("".into(), before));
    }
    for (name, text) in [("empty", ""), ("old.html", OLD_PAGE)] {
        shell.write(name, text);
        for cards in [3, 4] {
            shell.run(&format!("verify fzy -n {cards} --html {name}")).says(0, "proved");
            assert_eq!(data(&read(&shell, name))["entries"][0]["report"]["cards"], cards);
        }
    }
}

#[test]
fn an_undecided_run_still_has_its_page_and_leaves_no_other_file() {
    let shell = Shell::new();
    let before = files(&shell);
    shell.run(&format!("{RUN_OF_HOURS} --timeout 0.05 --html page.html")).says(3, "undecided");
    assert_eq!(data(&read(&shell, "page.html"))["entries"][0]["report"]["verdict"], "undecided");
    assert_eq!(files(&shell), before + 1);
}

#[test]
#[cfg(unix)]
fn a_write_that_runs_out_of_room_leaves_the_old_page() {
    let shell = Shell::new();
    shell.write("page.html", OLD_PAGE);
    let before = files(&shell);
    let script = r#"trap "" XFSZ; ulimit -f 8; exec "$0" verify fzy -n 4 --html page.html"#;
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", script, env!("CARGO_BIN_EXE_immobilizer")]).current_dir(shell.path("."));
    let output = limited.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write the page page.html"));
    assert_eq!((read(&shell, "page.html").as_str(), files(&shell)), (OLD_PAGE, before));
}

#[test]
#[cfg(unix)]
fn a_new_page_has_ordinary_permissions_and_an_old_one_keeps_its_own_and_its_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let shell = Shell::new();
    let mode = |name| fs::metadata(shell.path(name)).unwrap().permissions().mode() & 0o777;
    shell.write("old.html", OLD_PAGE);
    shell.run("verify fzy -n 3 --html new.html").says(0, "proved");
    assert_eq!(mode("new.html"), mode("old.html"));

    fs::set_permissions(shell.path("old.html"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("old.html", shell.path("link.html")).unwrap();
    shell.run("verify fzy -n 3 --html link.html").says(0, "proved");
    assert!(shell.path("link.html").is_symlink());
    assert!(read(&shell, "old.html") == read(&shell, "new.html"));
    assert_eq!(mode("old.html"), 0o640);
}
