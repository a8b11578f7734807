//! Runs the `console` blocks of the README and the manual, and compares what they print.

use std::{fs, path::Path};

use crate::shell::Shell;

/// Whether `text` is `pattern`, in which `...` stands for any text, and on a line alone for any lines.
fn matches(pattern: &str, text: &str) -> bool {
    let pattern = format!("\n{pattern}").replace("\n...\n", "\0\n").replace("...", "\0");
    let (text, mut pieces) = (format!("\n{text}"), pattern.split('\0'));
    let Some(rest) = text.strip_prefix(pieces.next().unwrap()) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    let after = pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1));
    after.is_some_and(|rest| rest.ends_with(last))
}

/// Runs a page's commands in order, in one folder, and returns how many there were.
fn run_page(page: &Path) -> usize {
    let (shell, text) = (Shell::new(), fs::read_to_string(page).unwrap().replace('\r', ""));
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let entries: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for entry in &entries {
        let entry = format!("{entry}\n");
        let (line, expected) = entry.split_once('\n').unwrap();
        if let Some(file) = line.strip_prefix("cat ") {
            shell.write(file, expected);
            continue;
        }
        let (line, file) =
            line.split_once(" > ").map_or((line, None), |(line, file)| (line, Some(file)));
        let mut printed = String::new();
        for command in line.strip_prefix("immobilizer ").unwrap().split(" | immobilizer ") {
            let outcome = shell.pipe(&printed, command);
            printed = if outcome.status == 2 { outcome.err } else { outcome.out };
        }
        file.into_iter().for_each(|file| shell.write(file, std::mem::take(&mut printed)));
        assert!(matches(expected, &printed), "{}: `{line}` printed\n{printed}", page.display());
    }
    entries.len()
}

#[test]
fn every_command_in_the_manual_prints_what_it_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let commands: usize = pages.chain([root.join("README.md")]).map(|page| run_page(&page)).sum();
    assert!(commands > 20, "only {commands} commands were found");
}

#[test]
fn a_pattern_does_not_match_everything() {
    assert!(matches("a ...\n...\nd\n", "a b\nc\nd\n") && matches("a\n...\n", "a\n"));
    assert!(
        !matches("a\n", "a\nb\n") && !matches("...\nc\n", "a\nb\n") && !matches("b ...\n", "a b\n")
    );
}
