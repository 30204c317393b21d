//! Runs what the README and the manual show.

use std::path::{Path, PathBuf};

use crate::harness::*;

fn pages() -> Vec<PathBuf> {
    files("docs", "md")
        .into_iter()
        .chain([Path::new(ROOT).join("README.md")])
        .collect()
}

/// A fenced block of a page.
struct Block<'p> {
    /// The words after the opening fence, of which the first is the language.
    info: Vec<&'p str>,
    text: &'p str,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let mut blocks = Vec::new();
    // Every second stretch between fences is prose.
    for fenced in page.split("\n```").skip(1).step_by(2) {
        let (info, text) = fenced.split_once('\n').unwrap();
        blocks.push(Block { info: info.split(' ').collect(), text });
    }
    blocks
}

/// Standard error is mixed into the output, as on a terminal.
fn shown(script: &str, folder: &Folder) -> String {
    shell(&format!("exec 2>&1\n{script}"), folder).out
}

/// Runs each command of a `console` block, and compares its output with the lines after it.
fn assert_session_as_shown(page: &Path, session: &str, folder: &Folder) {
    for exchange in format!("\n{session}").split("\n$ ").skip(1) {
        let (command, wanted) = exchange.split_once('\n').unwrap_or((exchange, ""));
        assert_eq!(shown(command, folder).trim_end(), wanted.trim_end(), "{page:?}: {command}");
    }
}

/// What `maze test` says of a block marked `maze`, or what any other prints as a script.
fn outcome_of(block: &Block) -> String {
    let folder = Folder::new();
    folder.write("a.maze", block.text);
    let script = if block.info == ["maze"] { "maze test a.maze" } else { block.text };
    shown(script, &folder)
}

/// A block marked `maze` must pass `maze test` with no warning, unless it is also marked `wrong`.
/// One that is marked `part` needs only to have no syntax errors.
/// Any block is saved under the name that follows, for the `console` blocks after it, whose output
/// must be as shown.
#[test]
fn every_block_runs_as_shown() {
    let mut checked = 0;
    for page in pages().iter().filter(|page| !page.ends_with("diagnostics.md")) {
        let text = read(page);
        let folder = Folder::new();
        for Block { info, text } in blocks(&text) {
            let name = info.iter().find(|word| word.contains('.')).unwrap_or(&"a.maze");
            let path = folder.write(name, format!("{text}\n"));
            match info[0] {
                "maze" if info.contains(&"part") => {
                    maze(&["fmt", &path]).exits(0);
                }
                "maze" => {
                    let is_wrong = info.contains(&"wrong");
                    let run = maze(&["test", &path]).exits(is_wrong.into());
                    let has_complained = !run.err.is_empty();
                    assert_eq!(has_complained, is_wrong, "{page:?}:\n{text}");
                    checked += 1;
                }
                "console" => assert_session_as_shown(page, text, &folder),
                _ => {}
            }
        }
    }
    assert!(checked >= 5);
}

#[test]
#[ignore = "long"]
fn each_codes_wrong_example_raises_it_and_the_mended_one_does_not() {
    let manual = read("docs/diagnostics.md");
    let listed = maze(&["explain"]).exits(0).out;
    assert_eq!(listed.lines().count(), manual.matches("\n## ").count());
    for code in listed.lines().map(|line| line.split(' ').next().unwrap()) {
        maze(&["explain", code]).exits(0).prints("Mended:");
        let entry = manual
            .split("\n## ")
            .find(|entry| entry.starts_with(&format!("{code}\n")))
            .unwrap();
        let examples = blocks(entry);
        let wrong = outcome_of(&examples[0]);
        let mended = outcome_of(&examples[1]);
        assert!(wrong.contains(&format!("[{code}]")), "{code} is not raised:\n{wrong}");
        // A level that is cut down to the point may have no way to its goal.
        let others = mended
            .replace("error[failed-expect]", if code == "failed-expect" { "error[" } else { "" });
        assert!(
            !others.contains(&format!("[{code}]")) && !others.contains("error["),
            "{code} is not mended:\n{mended}"
        );
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let text = read(&page);
        for rest in text.split("](").skip(1) {
            let link = rest.split([')', '#']).next().unwrap();
            // The others lead to the web, or to a heading of the same page.
            let names_a_file = !link.contains(':') && !link.is_empty();
            if names_a_file {
                assert!(page.with_file_name(link).exists(), "{page:?}: {link}");
            }
        }
    }
}
