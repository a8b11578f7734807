//! Finds the policies, reports and certificates that the command line names.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Result, anyhow, bail, ensure};
use bytesize::ByteSize;
use immobilizer::{Certificate, Limits, Rules, catalog};
use immobilizer_policy::decode_text;
use immobilizer_report::{ParsedReport, printable};

/// The largest report file. The largest report that `verify` writes is well under this.
const MAX_REPORT_BYTES: u64 = 256 << 20;

/// About the memory that a report takes for each of its keys and counts.
const BYTES_PER_STRING: u64 = 96;

pub(crate) const POLICY_HELP: &str = "A catalogue name, a rule file, or - for standard input";

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Fails if standard input is named more than once.
pub(crate) fn one_stdin(paths: &[impl AsRef<Path>]) -> Result<()> {
    let readers = paths.iter().filter(|path| is_stdin(path.as_ref())).count();
    ensure!(readers <= 1, "standard input can be read only once; name a file for the other `-`");
    Ok(())
}

pub(crate) fn policy(word: &Path) -> Result<Rules> {
    let name = shown(word);
    match catalog::get(&name) {
        Some(_) if word.is_file() => bail!(
            "`{name}` is both a catalogue policy and a file here; \
             write `./{name}` for the file, or rename it to use the catalogue's"
        ),
        Some(rules) => Ok(rules),
        None if is_stdin(word) => Ok(Rules::from_reader(io::stdin().lock(), "standard input")?),
        None if word.try_exists().is_ok_and(|exists| !exists) => {
            let names: Vec<_> = catalog::entries().iter().map(|entry| entry.name).collect();
            bail!("there is no file `{name}`, and the catalogue has only {}", names.join(", "))
        }
        None => Ok(Rules::from_path(word)?),
    }
}

pub(crate) fn policies(words: &[impl AsRef<Path>]) -> Result<Vec<Rules>> {
    one_stdin(words)?;
    words.iter().map(|word| policy(word.as_ref())).collect()
}

/// What `check` can be given.
pub(crate) enum Evidence {
    Reports(Vec<ParsedReport>),
    Certificate(Certificate),
}

/// Whether `json` has a format that starts with `name`. In a report's strings the quotes would be escaped.
fn has_format(json: &str, name: &str) -> bool {
    let values =
        json.split("\"format\"").skip(1).filter_map(|rest| rest.trim_start().strip_prefix(':'));
    values.take(1).any(|value| {
        value.trim_start().strip_prefix('"').is_some_and(|value| value.starts_with(name))
    })
}

pub(crate) fn is_certificate(json: &str) -> bool {
    has_format(json, "certificate-")
}

pub(crate) fn evidence(path: &Path) -> Result<Evidence> {
    let mut bytes = vec![];
    let mut read = |from: &mut dyn Read| from.take(MAX_REPORT_BYTES + 1).read_to_end(&mut bytes);
    let size = match is_stdin(path) {
        true => read(&mut io::stdin().lock()),
        false => File::open(path).and_then(|mut file| read(&mut file)),
    };
    let name = if is_stdin(path) { "standard input".into() } else { shown(path) };
    let size = size.map_err(|error| anyhow!("cannot read {name}: {error}"))?;
    let limit = ByteSize(MAX_REPORT_BYTES);
    ensure!(size as u64 <= MAX_REPORT_BYTES, "{name} is too large: a report has at most {limit}");
    let strings = bytes.iter().filter(|&&byte| byte == b'"').count() as u64 / 2;
    let room = Limits::default().start().reserve(strings * BYTES_PER_STRING).map(drop);
    room.map_err(|stop| anyhow!("{name} is too large to read here: {stop}"))?;
    let text = decode_text(&bytes);
    ensure!(
        !has_format(&text, "every-n-"),
        "{name} is an answer of `prove`, which holds no evidence; write that with `prove --certificate FILE`"
    );
    let evidence = match is_certificate(&text) {
        true => Certificate::from_json(&text)
            .map(Evidence::Certificate)
            .map_err(|error| error.to_string()),
        false => {
            ParsedReport::read_all(&text).map(Evidence::Reports).map_err(|error| error.to_string())
        }
    };
    evidence.map_err(|error| {
        anyhow!("{name} is {}", printable(&error.chars().take(300).collect::<String>()))
    })
}
