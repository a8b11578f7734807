//! Ctrl-C, a closed pipe and a full disk.

use std::{
    io::{BufRead, BufReader, Read},
    process::Command,
};

use crate::shell::Shell;

#[test]
fn ctrl_c_ends_a_run_of_hours_as_undecided() {
    let shell = Shell::new();
    let line = "verify ping-pong.rules fzy -n 15 --engine explicit --verdict-only --json";
    let mut child = shell.command(line).spawn().unwrap();
    let (mut out, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    out.read_line(&mut text).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    out.read_to_string(&mut text).unwrap();
    assert!(text.contains(r#""verdict":"undecided","reason":"cancelled""#), "{text}");
    assert_eq!(child.wait().unwrap().code(), Some(1), "the refutation stands");
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_status() {
    let (shell, (reader, writer)) = (Shell::new(), std::io::pipe().unwrap());
    drop(reader);
    let output = shell.command("verify fails-at-4 -n 4").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(1), 0));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = Shell::new().command("verify fzy -n 4").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
}
