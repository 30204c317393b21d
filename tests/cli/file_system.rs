//! What is written, and what is found through links, leaves the user's files as they were.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::harness::*;

const ROUGH: &str = "def  a=1";
const TIDY: &str = "def a = 1\n";

fn with_example() -> Folder {
    let folder = Folder::new();
    folder.write("a.maze", read("examples/keys.maze"));
    folder
}

#[test]
fn drawing_to_an_open_stream_keeps_what_is_in_it() {
    let folder = with_example();
    let script = "echo first > log; maze draw a.maze -o /dev/stdout >> log; maze draw a.maze -o /dev/fd/3 3>> log; cat log";
    let log = shell(script, &folder).exits(0).out;
    assert!(log.starts_with("first\nlevel") && log.matches("level").count() == 2, "{log}");
}

#[test]
fn a_write_that_fails_leaves_no_part_of_a_file() {
    let folder = with_example();
    for prelude in ["", "echo old > a.svg;", "ln a.svg twin;"] {
        shell(&format!("{prelude} ulimit -f 1; maze draw a.maze -o a.svg"), &folder)
            .exits(1)
            .complains("the system allows no file of that size");
        let left = fs::read_to_string(folder.path("a.svg")).ok();
        assert_eq!(left.as_deref(), (!prelude.is_empty()).then_some("old\n"));
    }
    assert_eq!(shell("ls -A", &folder).out, "a.maze\na.svg\ntwin\n");
}

#[test]
fn links_stay_links() {
    let folder = with_example();
    folder.write("b.maze", ROUGH);
    shell("ln b.maze twin; maze fmt b.maze", &folder).exits(0);
    assert_eq!(read(folder.path("twin")), TIDY);
    let script =
        "umask 022; ln -s new.txt out; maze draw a.maze -o out; test -L out && stat -c %a new.txt";
    assert_eq!(shell(script, &folder).exits(0).out, "644\n");
    shell("ln a.maze same.txt; maze draw a.maze -o same.txt", &folder).exits(2);
}

/// Only root can act as two users. For anyone else, the file is their own and read-only.
#[test]
fn a_file_is_changed_only_by_those_who_may_write_it_and_keeps_its_owner() {
    let folder = Folder::new();
    let file = folder.write("a.maze", ROUGH);
    let binary = folder.path("maze");
    let is_root = fs::metadata(&file).unwrap().uid() == 0;
    shell(&format!("cp '{MAZE}' maze; chmod 777 . maze"), &folder).exits(0);
    let format = |mode| {
        fs::set_permissions(&file, Permissions::from_mode(mode)).unwrap();
        let mut command = Command::new(&binary);
        if is_root {
            chown(&file, Some(1001), Some(100)).unwrap();
            command.uid(1002).gid(100);
        }
        run(command.args(["fmt", &file]), b"")
    };
    format(if is_root { 0o644 } else { 0o444 })
        .exits(1)
        .complains("permission is denied");
    assert_eq!(read(&file), ROUGH);
    let owner = fs::metadata(&file).unwrap().uid();
    format(0o664).exits(0);
    assert_eq!(read(&file), TIDY);
    assert_eq!(fs::metadata(&file).unwrap().uid(), owner);
}

#[test]
fn a_used_file_is_found_beside_a_link_or_its_target_in_any_folder() {
    let folder = Folder::new();
    folder.write("rules.maze", WALKER);
    folder.write("both.maze", "use \"rules.maze\"");
    folder.write("a.maze", "use \"both.maze\"\ngrid 1 x 3 of '.'; start (1, 1); goal (1, 3)");
    let script = r#"set -e; odd=$(printf 'caf\351'); mkdir "$odd" near; mv *.maze "$odd"; maze test "$odd/a.maze"
        ln -s "../$odd/a.maze" near; maze test near/a.maze
        echo 'def = ' > near/both.maze; ! maze test near/a.maze"#;
    let out = shell(script, &folder).exits(0).complains("near/both.maze").out;
    assert_eq!(out.matches("cost 2").count(), 2);
}

#[test]
fn a_checkout_converts_no_line_ends() {
    let script = format!(
        "set -e; cp -r '{ROOT}/.gitattributes' '{ROOT}/docs' '{ROOT}/tests/judge' .; git init -q; git add -A
        git -c core.autocrlf=true checkout-index -a --prefix=copy/; diff -r docs copy/docs; diff -r judge copy/judge"
    );
    shell(&script, &Folder::new()).exits(0);
}
