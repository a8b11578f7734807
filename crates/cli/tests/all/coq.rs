//! The folder that `prove --coq` writes. The tests that run Coq on it are in `coq_checks`.

use std::fs;

use crate::shell::Shell;

fn listing(shell: &Shell, folder: &str) -> Vec<String> {
    let files = fs::read_dir(shell.path(folder)).unwrap();
    let mut names: Vec<_> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn read(shell: &Shell, file: &str) -> String {
    fs::read_to_string(shell.path(file)).unwrap()
}

#[test]
fn the_project_lists_every_source_in_the_folder() {
    let shell = Shell::new();
    shell.run("prove fzy --coq proof/").says(0, "proved");
    let project = read(&shell, "proof/_CoqProject");
    let mut listed: Vec<_> = project.lines().filter(|line| line.ends_with(".v")).collect();
    listed.push("_CoqProject");
    listed.sort();
    assert_eq!(listing(&shell, "proof"), listed);
}

#[test]
fn each_rule_stands_under_its_line_with_its_guard_as_written() {
    let shell = Shell::new();
    let rule = "x 7 z if z == x - 1 or not 2 < x % 3 != -n : L -> M | R -> M # (* \"why *)";
    shell.write("mine.rules", format!("{}{rule}\n", immobilizer::catalog::fzy().source()));
    shell.run("prove mine.rules --coq proof").says(0, "proved");
    let wanted = "
  (* x 7 z if z == x - 1 or not 2 < x % 3 != -n : L -> M | R -> M # ( * \"\"why * ) *)
  if (a >? 0) && (b =? 7) && (c >? 0) && ((c =? a - 1) || negb ((2 <? a mod 3) && \
     negb (a mod 3 =? (- n)))) then [(L, M); (R, M)] else
  [].
";
    let policy = read(&shell, "proof/Policy.v");
    assert!(policy.ends_with(wanted), "{policy}");
}

#[test]
fn a_second_export_changes_only_the_policy_and_its_certificate() {
    let shell = Shell::new();
    shell.run("prove fzy --coq proof").says(0, "proved");
    shell.write("proof/Notes.v", "mine");
    let date = || fs::metadata(shell.path("proof/Check.v")).unwrap().modified().unwrap();
    let first = date();
    shell.run("prove chiba --coq proof").says(0, "proved");
    assert!(read(&shell, "proof/Policy.v").contains("Chiba"));
    assert_eq!((date(), &read(&shell, "proof/Notes.v")[..]), (first, "mine"));
}

#[test]
fn a_file_of_the_users_is_never_replaced() {
    for name in ["Policy.v", "Puzzle.v", "_CoqProject"] {
        let (shell, path) = (Shell::new(), format!("proof/{name}"));
        fs::create_dir(shell.path("proof")).unwrap();
        shell.write(&path, "(* mine *)");
        shell.run("prove fzy --coq proof").says(2, "is not a proof that immobilizer wrote");
        assert_eq!(listing(&shell, "proof"), [name]);
        assert_eq!(read(&shell, &path), "(* mine *)");
    }
}

#[test]
fn nothing_is_written_without_a_proof_or_a_place_for_it() {
    let shell = Shell::new();
    let before = listing(&shell, ".");
    let refuted = shell.run("prove fails-at-4 --coq proof").says(1, "refuted");
    assert!(refuted.err.contains("no Coq folder is written"));
    shell.run("prove fzy chiba --coq proof").says(2, "for one policy");
    shell.run("prove fzy --coq slow.rules").says(2, "it is a file");
    shell.run("prove fzy --coq -").says(2, "name a folder");
    assert!(shell.run("prove fzy --coq no/such").says(2, "cannot write the proof").out.is_empty());
    assert_eq!(listing(&shell, "."), before);
}
