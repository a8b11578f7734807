//! A file that is written whole or not at all.
//!
//! The bytes go to a temporary file beside it, which then takes its name. That step replaces
//! whatever is there, so everything that must not be replaced is refused first.

use std::{
    fs,
    io::{self, ErrorKind, Read, Write},
    path::{self, Path, PathBuf},
};

use anyhow::{Result, anyhow, bail, ensure};
use immobilizer_report::printable;
use same_file::Handle;
use tempfile::NamedTempFile;

/// What the head of every page holds, whichever release wrote it.
const MARKS: [&str; 2] = [
    "style-src 'unsafe-inline'; script-src 'unsafe-inline' data:; img-src data:",
    "<title>Conway Immobilizer</title>",
];

/// The marks lie within this many bytes of a page's start.
const HEAD_BYTES: u64 = 1024;

pub(super) struct Destination {
    /// As the user wrote it.
    name: String,
    /// Absolute, and past any symbolic link to an existing file.
    path: PathBuf,
}

impl Destination {
    /// Checks that `path` can be written and is none of `inputs`, and leaves nothing behind.
    pub(super) fn new(path: &Path, inputs: &[PathBuf]) -> Result<Destination> {
        let name = printable(&path.to_string_lossy());
        let path = resolve(path, inputs).map_err(|error| cannot_write(&name, error))?;
        scratch_beside(&path).map_err(|error| cannot_write(&name, error))?;
        Ok(Destination { name, path })
    }

    pub(super) fn write(&self, bytes: &[u8]) -> Result<()> {
        let write = || -> Result<()> {
            let mut scratch = scratch_beside(&self.path)?;
            let file = scratch.as_file_mut();
            if let Ok(old) = fs::metadata(&self.path) {
                // The run may have taken hours since the last look.
                ensure_replaceable(&self.path)?;
                file.set_permissions(old.permissions())?;
            }
            file.write_all(bytes)?;
            file.sync_all()?;
            Ok(scratch.persist(&self.path).map(drop)?)
        };
        write().map_err(|error| cannot_write(&self.name, error))
    }
}

fn cannot_write(name: &str, cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("cannot write the page {name}: {cause}")
}

fn resolve(path: &Path, inputs: &[PathBuf]) -> Result<PathBuf> {
    const NAME_A_FILE: &str = "name a file, such as page.html";
    ensure!(path.as_os_str() != "-", "standard output is for the report; {NAME_A_FILE}");
    let existing = match fs::metadata(path) {
        Ok(existing) => existing,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let written = path.as_os_str().as_encoded_bytes();
            let named = path.file_name().is_some_and(|n| written.ends_with(n.as_encoded_bytes()));
            ensure!(named, "it names a folder; {NAME_A_FILE}");
            return Ok(path::absolute(path)?);
        }
        Err(error) => bail!(error),
    };
    ensure!(!existing.is_dir(), "it is a folder; {NAME_A_FILE}");
    ensure!(existing.is_file(), "it is not an ordinary file; {NAME_A_FILE}");

    let target = Handle::from_path(path)?;
    let is_target = |other: io::Result<Handle>| other.is_ok_and(|other| other == target);
    // A policy may be a pipe, and opening that again would wait for a writer.
    let holds_policy = |input: &PathBuf| match input.as_os_str() == "-" {
        true => is_target(Handle::stdin()),
        false => input.is_file() && is_target(Handle::from_path(input)),
    };
    ensure!(!inputs.iter().any(holds_policy), "it is one of the policies; name another file");
    ensure!(!is_target(Handle::stdout()), "standard output goes there; name another file");
    ensure!(!existing.permissions().readonly(), "it is read-only");
    ensure_replaceable(path)?;
    Ok(fs::canonicalize(path)?)
}

/// Fails unless the file is a page, or is empty as one from `mktemp` is.
fn ensure_replaceable(path: &Path) -> Result<()> {
    let mut head = vec![];
    fs::File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    let head = String::from_utf8_lossy(&head);
    let is_page = head.starts_with("<!doctype html>") && MARKS.iter().all(|m| head.contains(m));
    ensure!(
        is_page || head.is_empty(),
        "it exists, and is not a page that immobilizer wrote; \
         put the page's own name after --html, such as page.html, or remove the file"
    );
    Ok(())
}

/// A temporary file with the permissions of any new file, not the private ones usual for its kind.
fn scratch_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    tempfile::Builder::new().prefix(".immobilizer-").make_in(folder, |at| fs::File::create_new(at))
}
