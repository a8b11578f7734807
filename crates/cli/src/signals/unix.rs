//! Ctrl-C, SIGTERM and SIGHUP cancel the work, so that the command prints what it has.
//!
//! A shell stops a script or a loop only if its child dies of Ctrl-C, so after printing, the command
//! does. A parent that sent the signal itself needs no telling, and gets the verdict's status.

use std::{
    ffi::c_int,
    os::unix::process::parent_id,
    process,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use immobilizer::Cancel;
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM},
    iterator::{SignalsInfo, exfiltrator::WithOrigin},
    low_level::{self, siginfo::Origin},
};

use crate::output::Status;

/// A signal that a process sends this soon after the first repeats it: `timeout` signals its child,
/// and then its whole group.
const ECHO: Duration = Duration::from_millis(250);

static DIES_OF_SIGINT: AtomicBool = AtomicBool::new(false);

/// Sets `cancel` at the first signal, and ends the process at the second.
pub(crate) fn take_over(cancel: Cancel) {
    // The thread comes first: if it cannot start, a signal must still end the process.
    let (listening, wait) = mpsc::channel::<()>();
    let _ = thread::Builder::new().spawn(move || {
        let wanted = [SIGHUP, SIGTERM, SIGINT].into_iter().filter(|&signal| !is_ignored(signal));
        let signals = SignalsInfo::<WithOrigin>::new(wanted);
        drop(listening);
        signals.into_iter().for_each(|mut signals| listen(signals.forever(), &cancel));
    });
    let _ = wait.recv();
}

/// Dies of SIGINT if Ctrl-C was pressed. Call it when all is printed.
pub(crate) fn pass_on() {
    if DIES_OF_SIGINT.load(SeqCst) {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
}

fn listen(signals: impl Iterator<Item = Origin>, cancel: &Cancel) {
    let mut first: Option<Instant> = None;
    for Origin { signal, process: sender, .. } in signals {
        let by_parent = sender.is_some_and(|sender| sender.pid as u32 == parent_id());
        // The first process of a container cannot die of its own signal.
        DIES_OF_SIGINT.fetch_or(signal == SIGINT && !by_parent && process::id() != 1, SeqCst);
        let is_ctrl_c = signal == SIGINT && sender.is_none();
        if first.is_some_and(|first| is_ctrl_c || first.elapsed() >= ECHO) {
            pass_on();
            low_level::exit(Status::Undecided as c_int);
        }
        first.get_or_insert_with(Instant::now);
        cancel.cancel();
    }
}

/// Whether the parent chose to have `signal` ignored, as `nohup` and a script's `&` do.
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads the current
    // one. No safe wrapper reads it without changing it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
