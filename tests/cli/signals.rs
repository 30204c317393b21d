//! Ctrl-C gives the exit code 3, and no signal leaves a file half written or a temporary one behind.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::Signal::{self, SIGHUP, SIGINT, SIGTERM};
use nix::sys::signal::kill;
use nix::unistd::Pid;

use crate::harness::*;

fn start(args: &[&str], folder: &Folder) -> Child {
    let mut command = Command::new(MAZE);
    command.args(args).current_dir(folder.root());
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    command.spawn().unwrap()
}

fn send(signal: Signal, child: &Child) {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
}

fn names_in(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.root()).unwrap().flatten();
    let mut names: Vec<_> = entries
        .map(|entry| entry.file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn every_command_that_reads_a_file_exits_with_3_on_ctrl_c() {
    let commands: [&[&str]; 11] = [
        &["check"],
        &["fmt"],
        &["import", "cf676d"],
        &["judge", "cf676d"],
        &["solve"],
        &["test"],
        &["analyze"],
        &["verify", "--moves", "E"],
        &["draw"],
        &["play"],
        &["generate", "--vary", "walls"],
    ];
    for command in commands {
        let folder = Folder::new();
        shell("mkfifo never", &folder).exits(0);
        let mut child = start(&[command, &["never"]].concat(), &folder);
        // This waits until the command has opened the other end.
        let _pipe = File::create(folder.path("never")).unwrap();
        send(SIGINT, &child);
        assert_eq!(child.wait().unwrap().code(), Some(3), "{command:?}");
    }
}

/// Runs a command that rewrites `a.maze`, and sends it signals for as long as it has a temporary file.
fn assert_survives(args: &[&str], links: &str, signal: Signal) {
    // Large enough that writing it takes far longer than a look at the folder.
    let comment = "x".repeat(8 << 20);
    let old = format!("{WALKER}grid  3 x 3 of '.'; start (1, 1); goal (1, 3)\n// {comment}\n");
    let undisturbed = Folder::new();
    undisturbed.write("a.maze", &old);
    assert!(start(args, &undisturbed).wait().unwrap().success());
    let new = read(undisturbed.path("a.maze"));
    assert!(new != old);

    let folder = Folder::new();
    folder.write("a.maze", &old);
    shell(links, &folder).exits(0);
    let names = names_in(&folder);
    let mut child = start(args, &folder);
    let mut is_signalled = false;
    while child.try_wait().unwrap().is_none() {
        if names_in(&folder) != names {
            send(signal, &child);
            is_signalled = true;
        }
    }

    assert_eq!(names_in(&folder), names, "{signal} after `{links}`");
    for name in names {
        assert!(read(folder.path(&name)) == new, "{name}: {signal} after `{links}`");
    }
    // A signal may also come too late, to a process that is already ending.
    let status = child.wait().unwrap();
    let is_stopped = match signal {
        SIGINT => status.code() == Some(3),
        _ => status.signal() == Some(signal as i32),
    };
    assert!(status.success() || is_signalled && is_stopped, "{status} for {signal}");
}

#[test]
#[ignore = "long"]
fn a_file_that_is_being_formatted_is_finished_first() {
    for links in ["true", "ln a.maze twin", "mv a.maze real; ln -s real a.maze"] {
        for signal in [SIGINT, SIGTERM] {
            assert_survives(&["fmt", "a.maze"], links, signal);
        }
    }
}

#[test]
#[ignore = "long"]
fn so_is_one_that_gets_a_generated_level() {
    let args = ["generate", "a.maze", "--vary", "walls", "--tries", "300", "--append"];
    assert_survives(&args, "ln a.maze twin", SIGHUP);
}

#[test]
fn a_picture_that_ctrl_c_cuts_short_does_not_replace_a_whole_one() {
    let folder = Folder::new();
    let easy = "level \"easy\" { goal true }";
    // Its error is reported once the first level is drawn, and before the last one can be.
    let faulty = "level \"faulty\" { move m(t: tiles) { require 1 / (t.row - 1) > 0 } }";
    let levels = format!("{easy}\n{faulty}\nlevel \"hard\" {{ }}");
    folder.write("a.maze", format!("{}{levels}", crate::limits::HUGE));
    folder.write("a.svg", "old");
    let mut command = Command::new(MAZE);
    command.args(["draw", "a.maze", "--solution", "--blind", "-o", "a.svg"]);
    let mut child = command
        .current_dir(folder.root())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut complaints = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(complaints.any(|line| line.contains("division-by-zero")));

    send(SIGINT, &child);

    assert!(complaints.any(|line| line == "interrupted: `a.svg` is not written"));
    child.wait().unwrap();
    assert_eq!(read(folder.path("a.svg")), "old");
}
