//! Reads a file of cases, and runs each through the binary. `README.md` has the format.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

const DEFAULT_COMMAND: &str = "maze check main.maze";
/// Every case may `use "walker.maze"`.
const WALKER: &str = "tile '.'\ntile '#' wall\npiece p\nmove walk(d: dir) { step p d }\n";

/// What a command wrote to standard error, and its exit code.
pub struct Complaint {
    pub text: String,
    pub exit_code: i32,
}

/// Each case of `cases` as it is written, with what `maze` says of it below.
pub fn transcript(cases: &str) -> String {
    let cases = format!("\n{cases}");
    let reports = cases.split("\n=== ").skip(1).map(|case| {
        let case = case.trim_end();
        let Complaint { text, exit_code } = run_case(case);
        assert!(!text.is_empty(), "nothing is reported for: {case}");
        format!("=== {case}\n\n{}\n\n[exit {exit_code}]\n", text.trim_end())
    });
    reports.collect::<Vec<_>>().join("\n")
}

/// A file that a case needs in its folder.
struct CaseFile<'c> {
    name: &'c str,
    bytes: Vec<u8>,
}

/// Writes a case's files into a new folder, and runs its command there.
fn run_case(case: &str) -> Complaint {
    // The first line is the case's title.
    let mut lines = case.lines().skip(1).peekable();
    let command = lines
        .next_if(|line| line.starts_with("$ "))
        .map(|line| &line["$ ".len()..]);
    let mut files = vec![
        CaseFile { name: "walker.maze", bytes: WALKER.into() },
        CaseFile { name: "main.maze", bytes: Vec::new() },
    ];
    for line in lines {
        match line.strip_prefix("--- ") {
            Some(name) => files.push(CaseFile { name, bytes: Vec::new() }),
            None => files.last_mut().unwrap().bytes.extend(expanded(&format!("{line}\n"))),
        }
    }
    let folder = tempfile::tempdir().unwrap();
    for CaseFile { name, bytes } in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    run(command.unwrap_or(DEFAULT_COMMAND), folder.path())
}

/// Runs a command line in `folder`. Double quotes hold an argument together.
pub fn run(command: &str, folder: &Path) -> Complaint {
    let mut words = Vec::new();
    for (index, part) in command.split('"').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            words.push(part);
        } else {
            words.extend(part.split_whitespace());
        }
    }
    let output = Command::new(env!("CARGO_BIN_EXE_maze"))
        .args(&words[1..])
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let text = String::from_utf8(output.stderr).unwrap();
    assert!(command.contains("--color") || !text.contains('\x1b'), "a raw escape in {text:?}");
    Complaint {
        text: text.replace('\x1b', "␛"),
        exit_code: output.status.code().expect("no signal ends the command"),
    }
}

/// The bytes of `text`, with each `«...»` written out.
fn expanded(text: &str) -> Vec<u8> {
    let Some((before, rest)) = text.split_once('«') else { return text.into() };
    let mut depth = 1;
    let closes = |char| {
        depth += i32::from(char == '«') - i32::from(char == '»');
        depth == 0
    };
    let (inside, after) = rest.split_once(closes).expect("each `«` is closed");
    let middle = if let Some((count, repeated)) = inside.split_once(" × ") {
        expanded(repeated).repeat(count.parse().unwrap())
    } else if let Some(digits) = inside.strip_prefix("U+") {
        let code_point = u32::from_str_radix(digits, 16).unwrap();
        char::from_u32(code_point).unwrap().to_string().into()
    } else {
        vec![u8::from_str_radix(inside.trim_start_matches("0x"), 16).unwrap()]
    };
    [before.into(), middle, expanded(after)].concat()
}
