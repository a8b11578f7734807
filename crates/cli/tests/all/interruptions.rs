//! Signals, limits set by the shell, a closed pipe and a full disk.

use std::{
    io::{BufRead, BufReader, Read},
    os::unix::process::ExitStatusExt,
    process::{Child, Command, ExitStatus},
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process};

use crate::shell::Shell;

/// Refutes one policy at once, and then takes hours.
const REFUTE_THEN_HOURS: &str =
    "verify ping-pong.rules fzy -n 15 --engine explicit --verdict-only --json";

/// A shell whose commands ignore no signal, even if the tests run under `nohup` or `&`. A child inherits
/// an ignored signal, but not a handled one.
fn interruptible_shell() -> Shell {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let always = Arc::new(AtomicBool::new(true));
        signal_hook::flag::register_conditional_default(signal.as_raw(), always).unwrap();
    }
    Shell::new()
}

/// Signals `child` as its parent.
fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// Sends SIGINT from another process than the parent.
fn press_ctrl_c(child: &Child) {
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
}

/// Interrupts [`REFUTE_THEN_HOURS`] after its first report, and checks that the second is printed.
fn cancelled(mut command: Command, interrupt: impl FnOnce(&Child)) -> ExitStatus {
    let mut child = command.spawn().unwrap();
    let (mut out, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    out.read_line(&mut text).unwrap();
    interrupt(&child);
    out.read_to_string(&mut text).unwrap();
    assert!(text.contains(r#""verdict":"undecided","reason":"cancelled""#), "{text}");
    child.wait().unwrap()
}

#[test]
fn a_parents_signal_keeps_the_reports_and_their_status() {
    let shell = interruptible_shell();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        // `timeout` sends its signal twice.
        let twice = |child: &Child| (0..2).for_each(|_| send(child, signal));
        let status = cancelled(shell.command(REFUTE_THEN_HOURS), twice);
        assert_eq!(status.code(), Some(1), "the refutation stands after {signal:?}");
    }
}

#[test]
fn after_ctrl_c_it_prints_and_then_dies_of_it() {
    let shell = interruptible_shell();
    let status = cancelled(shell.command(REFUTE_THEN_HOURS), press_ctrl_c);
    assert_eq!(status.signal(), Some(Signal::INT.as_raw()));
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let shell = interruptible_shell();
    let status = cancelled(shell.command_after("trap '' INT", REFUTE_THEN_HOURS), |child| {
        press_ctrl_c(child);
        send(child, Signal::TERM);
    });
    assert_eq!(status.code(), Some(1));
}

#[test]
fn a_second_ctrl_c_ends_a_command_that_cannot_print() {
    let shell = interruptible_shell();
    let mut child = shell.command("graph fzy -n 5").spawn().unwrap();
    // The picture is larger than a pipe holds.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    while child.try_wait().unwrap().is_none() {
        press_ctrl_c(&child);
        std::thread::sleep(Duration::from_millis(50));
    }
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
}

#[test]
#[cfg(target_os = "linux")]
fn the_default_memory_limit_is_within_each_ulimit() {
    let (shell, line) = (Shell::new(), "verify random.rules -n 12 --choices random --threads 1");
    for ulimit in ["ulimit -d 500000", "ulimit -v 500000"] {
        let text = String::from_utf8(shell.command_after(ulimit, line).output().unwrap().stdout);
        assert!(text.as_ref().unwrap().contains(" MiB; raise it"), "{text:?}");
    }
}

#[test]
fn an_undecided_command_says_how_far_it_got() {
    let shell = Shell::new();
    shell.run("simulate chiba -n 5000 --runs 1000000000 --timeout 1").says(3, "starts, 0% done)");
    let outcome = shell.run("count -n 3 --class table --memory 100K").says(3, "");
    assert!(outcome.err.starts_with("stopped at: 3 cards: "), "{outcome:?}");
}

#[test]
fn progress_for_a_log_is_plain_lines_and_changes_no_result() {
    let shell = Shell::new();
    let (quiet, logged) = (shell.run("verify fzy -n 8"), shell.run("verify fzy -n 8 --progress"));
    assert_eq!((logged.out, quiet.err), (quiet.out, String::new()));
    assert!(logged.err.ends_with('\n') && !logged.err.contains(['\r', '\x1b']), "{}", logged.err);
    assert!(logged.err.lines().all(|line| line.starts_with("progress: fzy, 8 cards: ")));
}

/// Sends SIGINT as soon as the command has taken it over, and gives the exit status.
#[cfg(target_os = "linux")]
fn interrupted(shell: &Shell, line: &str) -> Option<i32> {
    let mut child = shell.command(line).stdout(std::process::Stdio::null()).spawn().unwrap();
    let status = format!("/proc/{}/status", child.id());
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(&status).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        if u64::from_str_radix(caught.trim(), 16).unwrap() & 2 != 0 {
            send(&child, Signal::INT);
            break;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    child.wait().unwrap().code()
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_every_long_command() {
    use immobilizer::{Count, State};

    let shell = interruptible_shell();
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
