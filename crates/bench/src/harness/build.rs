//! Builds the product and the peers with cargo, and learns from it where they are.

use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, ensure};
use serde_json::{Deserializer, Value};

/// The repository's root.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// What the jobs run.
pub struct Binaries {
    product: PathBuf,
    pub peers: PathBuf,
    pub calls: PathBuf,
    pub unoptimised_calls: PathBuf,
}

impl Binaries {
    /// Builds them all, but for a `product` that is given.
    pub fn build(product: Option<PathBuf>) -> anyhow::Result<Binaries> {
        let here = Path::new(env!("CARGO_MANIFEST_DIR"));
        let own = |binary, profile| build(here, env!("CARGO_PKG_NAME"), binary, profile);
        let product = match product {
            Some(path) => path.canonicalize().with_context(|| format!("no {}", path.display()))?,
            None => build(Path::new(ROOT), "immobilizer-cli", "immobilizer", "release")?,
        };
        Ok(Binaries {
            product,
            peers: own("peers", "release")?,
            calls: own("calls", "release")?,
            unoptimised_calls: own("calls", "dev")?,
        })
    }

    /// The `immobilizer` command, in the repository's root.
    pub fn product(&self) -> Command {
        let mut command = Command::new(&self.product);
        command.current_dir(ROOT);
        command
    }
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
