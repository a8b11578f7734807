//! The folder that `search --proof` writes.
//!
//! Only an earlier export is replaced. Not every checker takes comments in a proof, so the formula's
//! first line vouches for both files: it names the writer, and gives the size of the proof.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
};

use anyhow::{Result, anyhow, ensure};
use immobilizer::search::table_search::Proof;
use immobilizer_report::printable;

const FORMULA: &str = "formula.cnf";
const DRAT: &str = "proof.drat";
const MARK: &str = "c Written by immobilizer search.";

pub(super) struct ProofFolder<'a>(&'a Path);

impl<'a> ProofFolder<'a> {
    /// Makes the folder, and checks before the search that the files can be written.
    pub(super) fn new(path: &'a Path) -> Result<ProofFolder<'a>> {
        let folder = ProofFolder(path);
        folder.attempt(|| {
            fs::create_dir_all(path)?;
            tempfile::tempfile_in(path)?;
            folder.ensure_replaceable()
        })?;
        Ok(folder)
    }

    pub(super) fn write(&self, proof: &Proof) -> Result<()> {
        self.attempt(|| {
            // The search may have taken hours since the last look.
            self.ensure_replaceable()?;
            let formula = first_line(proof.drat.len() as u64) + &proof.formula;
            fs::write(self.0.join(FORMULA), formula)?;
            Ok(fs::write(self.0.join(DRAT), &proof.drat)?)
        })
    }

    fn attempt(&self, job: impl FnOnce() -> Result<()>) -> Result<()> {
        let name = printable(&self.0.to_string_lossy());
        job().map_err(|error| anyhow!("cannot write the proof to {name}: {error}"))
    }

    fn ensure_replaceable(&self) -> Result<()> {
        for name in [FORMULA, DRAT] {
            let Ok(file) = fs::symlink_metadata(self.0.join(name)) else { continue };
            let mark = if name == DRAT { first_line(file.len()) } else { MARK.into() };
            ensure!(
                file.is_file() && self.formula_begins_with(&mark),
                "its {name} is not one that immobilizer wrote; name another folder, or remove the file"
            );
        }
        Ok(())
    }

    fn formula_begins_with(&self, text: &str) -> bool {
        let mut head = vec![0; text.len()];
        let read = File::open(self.0.join(FORMULA)).and_then(|mut file| file.read_exact(&mut head));
        read.is_ok() && head == text.as_bytes()
    }
}

fn first_line(drat_bytes: u64) -> String {
    format!("{MARK} Its proof is {DRAT}, of {drat_bytes} bytes.\n")
}
