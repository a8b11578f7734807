//! Makes the inputs that a job's `@` words stand for.

use std::{
    ffi::OsString,
    fs::{self, File},
    path::Path,
    process::Command,
};

use anyhow::ensure;

use crate::{build::Binaries, job::Job};

/// The job's words, with `@page`, `@start`, `@report` and each `@POLICY` made in `folder`.
pub fn words(job: &Job, binaries: &Binaries, folder: &Path) -> anyhow::Result<Vec<OsString>> {
    let (mut words, cards) = (Vec::<OsString>::new(), job.cards.to_string());
    for word in job.arguments.split_whitespace() {
        let Some(name) = word.strip_prefix('@') else {
            words.push(word.into());
            continue;
        };
        let path = folder.join(name);
        let make = |command: &mut Command| {
            let status = command.stdout(File::create(&path)?).output()?.status;
            ensure!(matches!(status.code(), Some(0 | 1)), "cannot make {word} for {job}");
            Ok(())
        };
        match name {
            "page" => {}
            "report" => make(
                binaries.product().arg("verify").arg(&words[1]).args(["-n", &cards, "--json"]),
            )?,
            "start" => make(Command::new(&binaries.calls).args(["start", &cards]))?,
            policy => make(Command::new(&binaries.calls).args(["rules", policy, &cards]))?,
        }
        words.push(if name == "start" { fs::read_to_string(path)?.into() } else { path.into() });
    }
    Ok(words)
}
