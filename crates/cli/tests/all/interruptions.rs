//! Ctrl-C, a closed pipe and a full disk.

use std::{
    io::{BufRead, BufReader, Read},
    process::{Child, Command},
};

use crate::shell::Shell;

fn press_ctrl_c(child: &Child) {
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
}

#[test]
fn ctrl_c_ends_a_run_of_hours_as_undecided() {
    let shell = Shell::new();
    let line = "verify ping-pong.rules fzy -n 15 --engine explicit --verdict-only --json";
    let mut child = shell.command(line).spawn().unwrap();
    let (mut out, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    out.read_line(&mut text).unwrap();
    press_ctrl_c(&child);
    out.read_to_string(&mut text).unwrap();
    assert!(text.contains(r#""verdict":"undecided","reason":"cancelled""#), "{text}");
    assert_eq!(child.wait().unwrap().code(), Some(1), "the refutation stands");
}

/// Sends Ctrl-C as soon as the command has taken it over, and gives the exit status.
#[cfg(target_os = "linux")]
fn interrupted(shell: &Shell, line: &str) -> Option<i32> {
    let mut child = shell.command(line).stdout(std::process::Stdio::null()).spawn().unwrap();
    let status = format!("/proc/{}/status", child.id());
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(&status).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        if u64::from_str_radix(caught.trim(), 16).unwrap() & 2 != 0 {
            press_ctrl_c(&child);
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.wait().unwrap().code()
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_every_long_command() {
    use immobilizer::{Count, State};

    let shell = Shell::new();
    let cards: Vec<_> = (0..5000).map(|at| (at * 2003 % 5000 + 1).to_string()).collect();
    let start = format!("{} | - | -", cards.join(" "));
    let mut endless = shell.run("verify fzy -n 4 --json").json();
    (endless["cards"], endless["states"]) = (5000.into(), Count::states(5000).to_string().into());
    endless["moves"] =
        serde_json::json!({"worst": 1 << 29, "worst_start": start.parse::<State>().unwrap()});
    shell.write("endless.json", endless.to_string());
    for line in [
        "verify conway -n 60",
        "verify conway -n 20..100 --verdict-only",
        "verify random.rules -n 11 --choices random",
        "check chiba endless.json",
        &format!("trace chiba --from \"{start}\""),
        "simulate chiba -n 5000",
        "components random.rules -n 11",
        "count -n 1..9 --class comparison",
    ] {
        assert_eq!(interrupted(&shell, line), Some(3), "{line:.50}");
    }
    for class in ["-n 6 --class table --timeout 9999", "-n 1..12 --class comparison"] {
        let status = interrupted(&shell, &format!("search {class}"));
        assert!(matches!(status, Some(0 | 3)), "the best so far, or none: {class}");
    }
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
