//! Runs the binary from the root of the package, and asserts on what it did.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const MAZE: &str = env!("CARGO_BIN_EXE_maze");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A player who walks, on a board that a test must still give.
pub const WALKER: &str = "tile '.'\ntile '#' wall\npiece p\nmove walk(d: dir) { step p d }\n";

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn maze(args: &[&str]) -> Run {
    maze_with(args, "")
}

pub fn maze_with(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(Command::new(MAZE).args(args).current_dir(ROOT), input.as_ref())
}

/// Runs a script in a folder, with the binary as `maze`.
#[cfg(unix)]
pub fn shell(script: &str, folder: &Folder) -> Run {
    let beside = Path::new(MAZE).parent().unwrap().display();
    let path = format!("{beside}:{}", std::env::var("PATH").unwrap());
    run(
        Command::new("sh")
            .args(["-c", script])
            .env("PATH", path)
            .current_dir(&folder.0),
        b"",
    )
}

pub fn run(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.to_vec();
    // The command may end without reading all of it.
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code(), out, err }
}

/// Tries ever longer values of `--timeout` until one gives a result, so that a test which needs
/// some work done before the limit does not depend on the machine's speed.
pub fn with_enough_time<T>(attempt: impl FnMut(&str) -> Option<T>) -> T {
    let timeouts = ["0.25", "1", "4", "16"];
    timeouts
        .into_iter()
        .find_map(attempt)
        .expect("no timeout was long enough")
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in:\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no {text:?} in:\n{}", self.err);
        self
    }

    /// The JSON records of one type.
    pub fn records(&self, kind: &str) -> Vec<Value> {
        let all = self
            .out
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        all.filter(|record| record["type"] == kind).collect()
    }

    /// One field of each record of a type, as a JSON array.
    pub fn column(&self, kind: &str, field: &str) -> Value {
        self.records(kind)
            .iter()
            .map(|record| record[field].clone())
            .collect()
    }
}

/// A temporary folder.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    /// Returns the file's path.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }
}

/// The files with this ending in a folder of the package, in order. There must be some.
pub fn files(folder: &str, ending: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(Path::new(ROOT).join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut paths: Vec<PathBuf> = entries
        .filter(|path| path.extension().is_some_and(|own| own == ending))
        .collect();
    paths.sort();
    assert!(!paths.is_empty(), "no .{ending} file in {folder}");
    paths
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// What each `text` element of an SVG says. It must be well formed.
pub fn texts_of(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name("text"));
    elements
        .map(|node| node.text().unwrap_or_default().to_owned())
        .collect()
}
