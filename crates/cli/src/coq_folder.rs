//! The folder that `prove --coq` writes. It replaces no file but an earlier export's.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail, ensure};
use immobilizer::{Certificate, Rules};
use immobilizer_report::printable;

use crate::destination::{Destination, FileKind};

const SOURCE: FileKind = FileKind {
    noun: "proof",
    option: "--coq",
    example: "proof",
    is_head: immobilizer_coq::is_exported,
};

pub(crate) struct CoqFolder<'a> {
    path: &'a Path,
    inputs: &'a [PathBuf],
}

impl<'a> CoqFolder<'a> {
    /// Checks that a proof can be written at `path` without harm to `inputs`, and leaves nothing behind.
    pub(crate) fn new(path: &'a Path, inputs: &'a [PathBuf]) -> Result<Self> {
        let folder = CoqFolder { path, inputs };
        if folder.exists().map_err(|error| folder.cannot_write(error))? {
            folder.destinations()?;
        } else {
            // Whether a file could be made here tells whether a folder can.
            Destination::new(SOURCE, &path.components().collect::<PathBuf>(), inputs)?;
        }
        Ok(folder)
    }

    pub(crate) fn write(&self, rules: &Rules, certificate: &Certificate) -> Result<()> {
        fs::create_dir_all(self.path).map_err(|error| self.cannot_write(error))?;
        let files = immobilizer_coq::export(rules, certificate);
        for (file, destination) in files.iter().zip(self.destinations()?) {
            // A file that is left alone keeps its date, so `make` does not build it again.
            if !fs::read(self.path.join(file.name)).is_ok_and(|old| old == file.text.as_bytes()) {
                destination.write(file.text.as_bytes())?;
            }
        }
        Ok(())
    }

    fn exists(&self) -> Result<bool> {
        let name_a_folder = format!("name a folder, such as {}", SOURCE.example);
        ensure!(self.path.as_os_str() != "-", "standard output is for the report; {name_a_folder}");
        match fs::metadata(self.path) {
            Ok(existing) if existing.is_dir() => Ok(true),
            Ok(_) => bail!("it is a file; {name_a_folder}"),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            Err(error) => bail!(error),
        }
    }

    /// One for each file. All are checked before any is written.
    fn destinations(&self) -> Result<Vec<Destination>> {
        let destination = |name| Destination::new(SOURCE, &self.path.join(name), self.inputs);
        immobilizer_coq::file_names().map(destination).collect()
    }

    fn cannot_write(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        anyhow!("cannot write the proof {}: {cause}", printable(&self.path.to_string_lossy()))
    }
}
