//! What needs a real pseudo-terminal: `play`, progress and Ctrl-C.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::harness::*;

/// Only a hung program waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// The escape sequence that leaves the alternate screen.
const LEAVES_SCREEN: &str = "\x1b[?1049l";

/// A program that runs in a pseudo-terminal.
struct Terminal {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    /// Output that has come, and that no call of `press` has yet gone past.
    unread: Vec<u8>,
    /// The terminal's settings before the program started.
    modes: String,
}

impl Terminal {
    fn run(args: &[&str]) -> Self {
        Self::start(MAZE, &[args, &["--color", "never"]].concat())
    }

    fn start(program: &str, args: &[&str]) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize { rows: 30, cols: 100, ..PtySize::default() })
            .unwrap();
        let mut command = CommandBuilder::new(program);
        let modes = format!("{:?}", pair.master.get_termios());
        command.args(args);
        command.env("TERM", "xterm");
        command.cwd(ROOT);
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                if sender.send(buffer[..count].to_vec()).is_err() {
                    break;
                }
            }
        });
        let child = pair.slave.spawn_command(command).unwrap();
        let keys = pair.master.take_writer().unwrap();
        Self { master: pair.master, child, keys, output, unread: Vec::new(), modes }
    }

    /// Types some keys, and reads on until `text` has been shown.
    #[track_caller]
    fn press(&mut self, keys: &str, text: &str) -> String {
        self.keys.write_all(keys.as_bytes()).unwrap();
        loop {
            let found = self
                .unread
                .windows(text.len())
                .position(|bytes| bytes == text.as_bytes());
            if let Some(at) = found {
                let shown = self.unread.drain(..at + text.len());
                return String::from_utf8_lossy(shown.as_slice()).into();
            }
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.unread.extend(bytes),
                Err(_) => panic!("no {text:?} in {:?}", String::from_utf8_lossy(&self.unread)),
            }
        }
    }

    /// Asserts that the program exits with this code, and leaves the settings as it found them.
    #[track_caller]
    fn ends_restored(mut self, code: u32) {
        assert_eq!(self.child.wait().unwrap().exit_code(), code);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}

#[test]
fn a_level_is_played_to_a_win_with_arrows_undo_and_a_hint() {
    let mut game = Terminal::run(&["play", "examples/theseus.maze", "--level", "1"]);
    game.press("", "0 moves");
    game.press("", "Walk Theseus to the green ring.");
    game.press("", "[ ] theseus (you)");
    game.press("\x1b[A", "That cell has no door on its north side.");
    game.press("  ", "2 moves");
    game.press("u", "1 move");
    game.press("r", "0 moves");
    game.press("h", "Hint: press. Press Enter. You can win in 4 moves.");
    game.press("\r  \x1b[B", "You win in 4 moves, the best there is");
    game.press("q", LEAVES_SCREEN);
    game.press("", "press x3 walk(S)");
    game.ends_restored(0);
}

#[test]
fn arrows_that_go_on_with_a_slide_make_one_move() {
    let folder = Folder::new();
    let rules = "tile '.'; piece car; grid 1 x 5 of '.'; start (1, 5); goal (1, 1)
        move slide(d: {E, W}, n: 1..3) { repeat n { step car d } }";
    let mut game = Terminal::run(&["play", &folder.write("a.maze", rules)]);
    game.press("", "0 moves");
    game.press(
        "\x1b[D\x1b[D\x1b[Dh",
        "Hint: slide west 1. Press ← or Enter. You can win in 1 move.",
    );
    game.press("u", "0 moves");
    game.press("\x1b[D\x1b[D\x1b[D\x1b[D", "You win in 2 moves, the best there is");
    game.press("q", LEAVES_SCREEN);
    game.press("", "slide(W, 3) slide(W, 1)");
    game.ends_restored(0);
}

#[test]
fn a_file_of_boards_is_played_by_the_rules_that_are_implied_or_named() {
    let folder = Folder::new();
    let boards = folder.write("a.sok", "#######\n#@ $ .#\n#######\n");
    let mut game = Terminal::run(&["play", &boards]);
    game.press("", "0 moves");
    game.press("\x1b[C\x1b[C\x1b[C", "You win in 3 moves");
    game.press("q", LEAVES_SCREEN);
    game.ends_restored(0);

    let mut game = Terminal::run(&["play", &boards, "--rules", "sokoban-pushes"]);
    game.press("", "0 moves");
    game.press("\x1b[C\x1b[C", "You win in 2 moves");
    game.press("q", LEAVES_SCREEN);
    game.ends_restored(0);
}

#[test]
fn a_lost_game_is_noticed_unless_that_is_switched_off() {
    let mut game = Terminal::run(&["play", "examples/sokoban.maze"]);
    game.press("", "0 moves");
    game.press("\x1b[C\x1b[A", "You can no longer win");
    assert!(!game.press("w", "is off").contains("no longer"));
    game.press("\x03", LEAVES_SCREEN);
    game.ends_restored(3);
}

#[test]
fn tab_chooses_a_piece_and_a_signal_restores_the_terminal() {
    let mut game = Terminal::run(&["play", "examples/rush-hour.maze"]);
    game.press("", "chosen: car C");
    game.press("\t", "chosen: car");
    std::process::Command::new("sh")
        .args(["-c", &format!("kill {}", game.child.process_id().unwrap())])
        .status()
        .unwrap();
    game.press("", LEAVES_SCREEN);
    game.ends_restored(0);
}

#[test]
fn each_of_several_pieces_is_told_where_to_go_in_turn() {
    let folder = Folder::new();
    let source = "tile '.'; piece ada solid; piece bob solid; def near(c: cell) = around(c) + {c}
        move tick(a: near(ada), b: near(bob)) { together { ada = a; bob = b } }
        grid 1 x 3 of '.'; start ada at (1, 1); start bob at (1, 2); goal ada == (1, 2)";
    let mut game = Terminal::run(&["play", &folder.write("a.maze", source)]);
    game.press("", "ada: where to?");
    game.press("\x1b[C\r", "bob: where to?");
    game.press("\x1b[D\r", "Two pieces would pass through each other.");
    game.press("\x1b[C\x1b[C", "Enter: tick ada east, bob east.");
    game.press("\r", "You win in 1 move");
    game.press("q", LEAVES_SCREEN);
    game.ends_restored(0);
}

#[test]
fn a_long_search_shows_progress_and_ctrl_c_reports_how_far_it_got() {
    let folder = Folder::new();
    let mut search = Terminal::run(&["solve", &folder.write("a.maze", crate::limits::BOUNDLESS)]);
    search.press("", "searching: ");
    search.press("\x03", "interrupted: no solution costs");
    search.ends_restored(3);
    assert_eq!(
        maze(&["solve", &folder.path("a.maze"), "--timeout", "0.8"])
            .exits(3)
            .err,
        ""
    );
}

#[test]
fn ctrl_c_stops_a_hint_and_then_the_game() {
    let folder = Folder::new();
    let file = folder.write("a.maze", crate::limits::BOUNDLESS);
    let mut game = Terminal::run(&["play", &file, "--no-notice", "--timeout", "1000"]);
    game.press("", "0 moves");
    game.press("h", "Looking for a hint");
    game.press("\x03", "No hint: interrupted");
    game.press("1", "1 move");
    game.press("\x03", LEAVES_SCREEN);
    game.ends_restored(3);
}

#[test]
fn piped_rules_can_be_played() {
    let script = "\"$0\" example keys | \"$0\" play - --color never";
    let mut game = Terminal::start("sh", &["-c", script, MAZE]);
    game.press("", "0 moves");
    game.press("\x1b[C", "1 move");
    game.press("q", LEAVES_SCREEN);
    game.ends_restored(0);
}

#[test]
fn closing_the_terminal_ends_the_game() {
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(MAZE);
    command.args(["play", &format!("{ROOT}/examples/keys.maze")]);
    let mut child = pair.slave.spawn_command(command).unwrap();
    // `q quit` is the last thing shown before the game waits for a key.
    let screen = std::io::BufReader::new(pair.master.try_clone_reader().unwrap());
    assert!(std::io::BufRead::split(screen, b'q').nth(1).is_some());
    drop(pair);
    let mut killer = child.clone_killer();
    let (sender, ended) = channel();
    std::thread::spawn(move || sender.send(child.wait()));
    if ended.recv_timeout(PATIENCE).is_err() {
        _ = killer.kill();
        panic!("the game has outlived its terminal");
    }
}

#[test]
fn a_game_shows_the_signs_and_offers_no_piece_that_cannot_move() {
    Terminal::run(&["play", "examples/abbott.maze"]).press("", "at (2, 1) turns N: F, S: L, W: R");
    Terminal::run(&["play", "examples/klotski.maze"]).press("", "chosen: block H");
}

#[test]
fn the_cursor_taps_cells_and_sends_what_it_has_chosen() {
    let mut lamps = Terminal::run(&["play", "examples/lights-out.maze"]);
    lamps.press("", "»O«");
    lamps.press("\x1b[B", "Enter: press (2, 2).");
    lamps.press("\r", "1 move");
    let mut tubes = Terminal::run(&["play", "examples/water-sort.maze"]);
    tubes.press("", "0 moves");
    tubes.press("\r\x1b[C\r", "That tube is full.");
    tubes.press("\x1b[C\x1b[C\x1b[C", "Enter: pour column 1 to column 5.");
    tubes.press("\r", "1 move");
}

#[test]
fn an_unsolvable_level_says_so_and_a_because_is_told() {
    Terminal::run(&["play", "examples/theseus.maze", "--level", "2"])
        .press("", "This level cannot be won.");
    let mut alice = Terminal::run(&["play", "examples/alice.maze"]);
    alice.press("", "stride: 1");
    alice.press("\x1b[B", "No arrow points that way.");
}
