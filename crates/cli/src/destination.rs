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

/// A kind of file that the command writes.
#[derive(Clone, Copy)]
pub(crate) struct FileKind {
    /// What one is called, such as `page`.
    pub(crate) noun: &'static str,
    /// The option that names one.
    pub(crate) option: &'static str,
    /// A name to suggest.
    pub(crate) example: &'static str,
    /// Whether a file that starts with this text is one.
    pub(crate) is_head: fn(&str) -> bool,
}

/// A file is known by this many bytes of its start.
const HEAD_BYTES: u64 = 1024;

pub(crate) struct Destination {
    kind: FileKind,
    /// As the user wrote it.
    name: String,
    /// Absolute, and past any symbolic link to an existing file.
    path: PathBuf,
}

impl Destination {
    /// Checks that `path` can be written and is none of `inputs`, and leaves nothing behind.
    pub(crate) fn new(kind: FileKind, path: &Path, inputs: &[PathBuf]) -> Result<Destination> {
        let name = printable(&path.to_string_lossy());
        let path = resolve(kind, path, inputs).map_err(|error| cannot_write(kind, &name, error))?;
        scratch_beside(&path).map_err(|error| cannot_write(kind, &name, error))?;
        Ok(Destination { kind, name, path })
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<()> {
        let write = || -> Result<()> {
            let mut scratch = scratch_beside(&self.path)?;
            let file = scratch.as_file_mut();
            if let Ok(old) = fs::metadata(&self.path) {
                // The run may have taken hours since the last look.
                ensure_replaceable(self.kind, &self.path)?;
                file.set_permissions(old.permissions())?;
            }
            file.write_all(bytes)?;
            file.sync_all()?;
            Ok(scratch.persist(&self.path).map(drop)?)
        };
        write().map_err(|error| cannot_write(self.kind, &self.name, error))
    }
}

fn cannot_write(kind: FileKind, name: &str, cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("cannot write the {} {name}: {cause}", kind.noun)
}

fn resolve(kind: FileKind, path: &Path, inputs: &[PathBuf]) -> Result<PathBuf> {
    let name_a_file = format!("name a file, such as {}", kind.example);
    ensure!(path.as_os_str() != "-", "standard output is for the report; {name_a_file}");
    let existing = match fs::metadata(path) {
        Ok(existing) => existing,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let written = path.as_os_str().as_encoded_bytes();
            let named = path.file_name().is_some_and(|n| written.ends_with(n.as_encoded_bytes()));
            ensure!(named, "it names a folder; {name_a_file}");
            return Ok(path::absolute(path)?);
        }
        Err(error) => bail!(error),
    };
    ensure!(!existing.is_dir(), "it is a folder; {name_a_file}");
    ensure!(existing.is_file(), "it is not an ordinary file; {name_a_file}");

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
    ensure_replaceable(kind, path)?;
    Ok(fs::canonicalize(path)?)
}

/// Fails unless the file is of this kind, or is empty as one from `mktemp` is.
fn ensure_replaceable(kind: FileKind, path: &Path) -> Result<()> {
    let mut head = vec![];
    fs::File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    let head = String::from_utf8_lossy(&head);
    let FileKind { noun, option, example, is_head } = kind;
    ensure!(
        is_head(&head) || head.is_empty(),
        "it exists, and is not a {noun} that immobilizer wrote; \
         put the {noun}'s own name after {option}, such as {example}, or remove the file"
    );
    Ok(())
}

/// A temporary file with the permissions of any new file, not the private ones usual for its kind.
fn scratch_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    tempfile::Builder::new().prefix(".immobilizer-").make_in(folder, |at| fs::File::create_new(at))
}
