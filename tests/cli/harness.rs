//! Runs the binary from the root of the package, and asserts on what it did.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const MAZE: &str = env!("CARGO_BIN_EXE_maze");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A player who walks, on a board that a test must still give.
pub const WALKER: &str = "tile '.'\ntile '#' wall\npiece p\nmove walk(d: dir) { step p d }\n";

/// What a process did.
#[derive(Debug)]
pub struct Run {
    /// The exit code, or `None` if a signal ended the process.
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn maze(args: &[&str]) -> Run {
    maze_with(args, "")
}

/// Runs the binary with this on its standard input.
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
            .current_dir(folder.root()),
        b"",
    )
}

/// Gives a command its input, and waits for its end.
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
    Run {
        code: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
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

    /// Asserts that standard output has this text.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in:\n{}{}", self.out, self.err);
        self
    }

    /// Asserts that standard error has this text.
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

    /// One field of each record of a type, as a JSON array. Each record must have it.
    pub fn column(&self, kind: &str, name: &str) -> Value {
        self.records(kind)
            .iter()
            .map(|record| field(record, name).clone())
            .collect()
    }
}

/// A field that the record must have. Indexing gives `null` for a missing field too.
#[track_caller]
pub fn field<'r>(record: &'r Value, name: &str) -> &'r Value {
    let Some(value) = record.get(name) else { panic!("no `{name}` in {record}") };
    value
}

/// Fails if the field is missing, which a comparison of options might let pass.
#[track_caller]
pub fn number(field: &Value) -> u64 {
    field.as_u64().expect("the record has this number")
}

/// A temporary folder, which is deleted when this is dropped.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    /// The path of a file in the folder.
    pub fn path(&self, name: &str) -> String {
        self.root().join(name).to_str().unwrap().into()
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

/// The text of a file. A relative path starts at the root of the package.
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
