//! Builds the product and the peers with cargo, and learns from it where they are.

use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, ensure};
use serde_json::{Deserializer, Value};

/// The repository's root.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The release build of the `immobilizer` binary.
pub fn product() -> anyhow::Result<PathBuf> {
    build(Path::new(ROOT), "immobilizer-cli", "immobilizer", "release")
}

/// The release build of the `peers` binary.
pub fn peers() -> anyhow::Result<PathBuf> {
    own("peers", "release")
}

/// Another binary of this package.
pub fn own(binary: &str, profile: &str) -> anyhow::Result<PathBuf> {
    build(Path::new(env!("CARGO_MANIFEST_DIR")), env!("CARGO_PKG_NAME"), binary, profile)
}

fn build(workspace: &Path, package: &str, binary: &str, profile: &str) -> anyhow::Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"))
        .args(["build", "--profile", profile, "--message-format=json-render-diagnostics"])
        .args(["--package", package, "--bin", binary, "--manifest-path"])
        .arg(workspace.join("Cargo.toml"))
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start cargo")?;
    let messages = Deserializer::from_reader(cargo.stdout.take().expect("the output is piped"));
    let executable = messages
        .into_iter::<Value>()
        .map_while(Result::ok)
        .filter_map(|message| message["executable"].as_str().map(PathBuf::from))
        .last();
    ensure!(cargo.wait()?.success(), "cannot build {binary}");
    executable.with_context(|| format!("cargo named no executable for {binary}"))
}
