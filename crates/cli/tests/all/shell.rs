//! Runs the command in a scratch folder that holds the fixture policies.

use std::{
    fs,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

use immobilizer_testkit::fixture_path;
use tempfile::TempDir;

pub(crate) struct Shell(TempDir);

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Shell {
    pub(crate) fn new() -> Shell {
        let shell = Shell(tempfile::tempdir().unwrap());
        for file in fs::read_dir(fixture_path("policies")).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), shell.0.path().join(file.file_name())).unwrap();
        }
        shell
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// The command with these words; double quotes keep spaces within a word.
    pub(crate) fn command(&self, line: &str) -> Command {
        self.with_words(Command::new(env!("CARGO_BIN_EXE_immobilizer")), line)
    }

    /// [`command`](Self::command), in place of a shell that has run `setup`.
    #[cfg(unix)]
    pub(crate) fn command_after(&self, setup: &str, line: &str) -> Command {
        let (mut shell, script) = (Command::new("sh"), format!(r#"{setup}; exec "$0" "$@""#));
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_immobilizer")]);
        self.with_words(shell, line)
    }

    fn with_words(&self, mut command: Command, line: &str) -> Command {
        for (at, part) in line.split('"').enumerate() {
            if at % 2 == 1 {
                command.arg(part)
            } else {
                command.args(part.split_whitespace())
            };
        }
        command.current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn pipe(&self, input: &str, line: &str) -> Outcome {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code().unwrap(), out, err }
    }

    pub(crate) fn run(&self, line: &str) -> Outcome {
        self.pipe("", line)
    }
}

impl Outcome {
    /// Asserts the exit status, and that the output or else the error holds `words`.
    #[track_caller]
    pub(crate) fn says(self, status: i32, words: &str) -> Outcome {
        let stream = if status == 2 { &self.err } else { &self.out };
        assert!(
            self.status == status && stream.contains(words),
            "wanted {status}, {words:?}: {self:#?}"
        );
        self
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
