//! Runs what the README and the manual show.

use std::path::{Path, PathBuf};

use crate::harness::*;

fn pages() -> Vec<PathBuf> {
    files("docs", "md")
        .into_iter()
        .chain([Path::new(ROOT).join("README.md")])
        .collect()
}

/// The words after each opening fence, and the block's text.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("\n```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap())
        .collect()
}

/// Standard error is mixed into the output, as on a terminal.
fn shown(script: &str, folder: &Folder) -> String {
    shell(&format!("exec 2>&1\n{script}"), folder).out
}

/// A block marked `maze` must pass `maze test` with no warning, unless it is also marked `wrong`.
/// Any block is saved under the name that follows, for the `console` blocks after it, whose output
/// must be as shown.
#[test]
fn every_block_runs_as_shown() {
    let mut checked = 0;
    for page in pages().iter().filter(|page| !page.ends_with("diagnostics.md")) {
        let text = read(page);
        let folder = Folder::new();
        for (info, block) in blocks(&text) {
            let words: Vec<&str> = info.split(' ').collect();
            let name = words.iter().find(|word| word.contains('.')).unwrap_or(&"a.maze");
            let path = folder.write(name, format!("{block}\n"));
            if words[0] == "maze" {
                let is_wrong = words.contains(&"wrong");
                assert!(
                    maze(&["test", &path]).exits(is_wrong.into()).err.is_empty() != is_wrong,
                    "{page:?}:\n{block}"
                );
                checked += 1;
            }
            for session in format!("\n{block}")
                .split("\n$ ")
                .skip(1)
                .filter(|_| words[0] == "console")
            {
                let (command, wanted) = session.split_once('\n').unwrap_or((session, ""));
                assert_eq!(
                    shown(command, &folder).trim_end(),
                    wanted.trim_end(),
                    "{page:?}: {command}"
                );
            }
        }
    }
    assert!(checked >= 5);
}

#[test]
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
        let [wrong, mended] = [0, 1].map(|index| {
            let folder = Folder::new();
            let (kind, text) = blocks(entry)[index];
            folder.write("a.maze", text);
            shown(if kind == "maze" { "maze test a.maze" } else { text }, &folder)
        });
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
        for link in text
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
            .filter(|link| !link.contains(':'))
        {
            assert!(page.with_file_name(link).exists() || link.is_empty(), "{page:?}: {link}");
        }
    }
}
