//! A scratch folder to run the program in. It holds the shipped levels and one small room.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A block stands on one side of the room, and leaves a gap of 3 on the other.
pub const ROOM: &str = r#"{
    "floors": [[[-10, 0], [10, 0], [10, 10], [-10, 10]]],
    "obstacles": [[[-2, 0], [2, 0], [2, 7], [-2, 7]]]
}"#;

pub struct Sandbox(TempDir);

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        fs::create_dir(sandbox.path("levels")).unwrap();
        for level in fs::read_dir(repository().join("levels")).unwrap().map(Result::unwrap) {
            fs::copy(level.path(), sandbox.path("levels").join(level.file_name())).unwrap();
        }
        sandbox.write("room.json", ROOM);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn names(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        names.sort();
        names
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_navcircle"));
        command.args(words.split_whitespace()).current_dir(self.0.path());
        command
    }

    /// Checks the exit status, and returns standard output and standard error.
    #[track_caller]
    pub fn exits(&self, code: i32, words: &str) -> (String, String) {
        let Output { status, stdout, stderr } = self.command(words).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(status.code(), Some(code), "navcircle {words}\n{stdout}{stderr}");
        (stdout, stderr)
    }

    /// The output of a command that succeeds without a warning.
    #[track_caller]
    pub fn run(&self, words: &str) -> String {
        let (stdout, stderr) = self.exits(0, words);
        assert_eq!(stderr, "", "navcircle {words}");
        stdout
    }

    #[track_caller]
    pub fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{words} --json"))).unwrap()
    }

    /// The rows of a trace, as `[time, agent, joint, x, y]`.
    pub fn trace(&self, name: &str) -> Vec<[f64; 5]> {
        let text = self.text(name);
        let rows = text.strip_prefix("time,agent,joint,x,y\n").unwrap().lines();
        let numbers = |row: &str| Vec::from_iter(row.split(',').map(|cell| cell.parse().unwrap()));
        rows.map(|row| numbers(row).try_into().unwrap()).collect()
    }
}

#[track_caller]
pub fn assert_near(found: &Value, right: f64) {
    let is_near = found.as_f64().is_some_and(|found| (found - right).abs() < 1e-4);
    assert!(is_near, "{found}, not {right}");
}
