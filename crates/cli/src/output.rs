//! Results go to standard output, remarks to standard error, and the verdict to the exit status.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
};

use anyhow::{Result, anyhow};
use immobilizer::Verdict;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Yes = 0,
    No = 1,
    BadInput = 2,
    Undecided = 3,
}

impl Status {
    /// One no outweighs everything, and one undecided outweighs every yes.
    pub(crate) fn of_all(statuses: impl IntoIterator<Item = Status>) -> Status {
        let weight = |status: &Status| (*status == Status::No, *status as u8);
        statuses.into_iter().max_by_key(weight).unwrap_or(Status::Yes)
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Status {
        match verdict {
            Verdict::Proved => Status::Yes,
            Verdict::Refuted => Status::No,
            Verdict::Undecided => Status::Undecided,
        }
    }
}

/// Writes to standard output. A reader that has gone away is no error: the exit status still tells.
pub(crate) fn write(contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match contents(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(anyhow!("cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
}

pub(crate) fn print(text: impl Display) -> Result<()> {
    write(|out| writeln!(out, "{text}"))
}

/// Writes a line to standard error, if anyone is there to read it.
pub(crate) fn remark(label: &str, text: impl Display) {
    let _ = writeln!(io::stderr(), "{label}: {text}");
}
