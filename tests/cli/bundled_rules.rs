//! Boards with no rules file: `--rules`, Sokoban's endings, and `use` of an example.

use std::process::Command;

use serde_json::{Value, json};

use crate::harness::*;

/// It takes three moves, of which two are pushes.
const SHED: &str = "; shed\n#######\n#@ $ .#\n#######\n";
const LEVEL: &str = "level \"shed\" {\ngrid \"\"\"\n#######\n#@ $ .#\n#######\n\"\"\"\n}\n";

fn maze_in(folder: &Folder, args: &[&str], input: &str) -> Run {
    run(Command::new(MAZE).args(args).current_dir(folder.root()), input.as_bytes())
}

#[track_caller]
fn costs(folder: &Folder, args: &[&str]) -> Value {
    let args = [&["solve", "--json"], args].concat();
    maze_in(folder, &args, SHED).exits(0).column("result", "cost")
}

#[test]
fn a_sokoban_ending_implies_the_rules_in_every_command() {
    let folder = Folder::new();
    folder.write("a.sok", SHED);
    folder.write("B.XSB", SHED);
    folder.write(
        "c.slc",
        "<SokobanLevels><Level><L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>",
    );
    assert_eq!(costs(&folder, &["B.XSB"]), json!([3]));
    assert_eq!(costs(&folder, &["c.slc"]), json!([1]));
    let commands: [(&[&str], &str); 5] = [
        (&["check", "a.sok", "B.XSB"], "2 files with 2 levels"),
        (&["test", "a.sok", "c.slc"], "2 passed"),
        (&["analyze", "a.sok"], "shed"),
        (&["verify", "a.sok", "--moves", "rRR"], "which is the best"),
        (&["draw", "a.sok"], "Push every box"),
    ];
    for (args, output) in commands {
        maze_in(&folder, args, "").exits(0).prints(output);
    }
}

#[test]
fn rules_come_from_an_example_or_a_file() {
    let folder = Folder::new();
    folder.write("a.sok", SHED);
    folder.write("rush.txt", "ooooooooBoooAABoooooBooooooooooooooo\n");
    folder.write("open.txt", "..\n");
    folder.write("own.maze", format!("{WALKER}def end = 1\nstart (1, 1)\ngoal (1, end)\n"));
    assert_eq!(costs(&folder, &["a.sok", "--rules", "sokoban-pushes"]), json!([2]));
    assert_eq!(costs(&folder, &["-", "--rules", "sokoban.maze"]), json!([3]));
    assert_eq!(costs(&folder, &["rush.txt", "--rules", "rush-hour", "--width", "6"]), json!([2]));
    assert_eq!(costs(&folder, &["open.txt", "--rules", "own.maze", "--set", "end=2"]), json!([1]));
}

#[test]
fn a_file_wins_over_the_example_of_its_name() {
    let folder = Folder::new();
    folder.write("a.sok", SHED);
    folder.write("bare.maze", format!("use \"sokoban\"\n{LEVEL}"));
    folder.write("full.maze", format!("use \"sokoban.maze\"\n{LEVEL}"));
    let ways: [&[&str]; 4] =
        [&["a.sok"], &["a.sok", "--rules", "sokoban"], &["bare.maze"], &["full.maze"]];
    for args in ways {
        assert_eq!(costs(&folder, args), json!([3]), "{args:?}");
    }
    folder.write("sokoban.maze", read("examples/sokoban-pushes.maze"));
    for args in ways {
        assert_eq!(costs(&folder, args), json!([2]), "{args:?}");
    }
    maze_in(&folder, &["solve", "a.sok"], "").complains("the rules are those of `sokoban.maze`");
}

#[test]
fn a_file_may_use_the_example_that_it_is_named_after() {
    let folder = Folder::new();
    let text = format!("use \"sokoban.maze\"\n{LEVEL}");
    let path = folder.write("sokoban.maze", &text);
    assert_eq!(costs(&folder, &["sokoban.maze"]), json!([3]));
    assert_eq!(mazelang::Puzzle::load(path).unwrap().levels().len(), 1);
    assert_eq!(mazelang::Puzzle::parse("text", &text).levels().len(), 1);
}

#[test]
fn a_use_that_nearly_names_an_example_is_an_error_that_names_it() {
    let folder = Folder::new();
    for path in ["sokobn.maze", "rules/sokoban.maze"] {
        maze_in(&folder, &["check", "-"], &format!("use \"{path}\"\n"))
            .exits(1)
            .complains("for the bundled example, write `sokoban.maze`");
    }
}

#[test]
fn boards_without_rules_are_told_what_to_add() {
    let folder = Folder::new();
    folder.write("a.txt", SHED);
    folder.write("a.csv", "0,1\n1,0\n");
    folder.write("a.png", b"\x89PNG\r\n\x1a\n\0\0");
    for file in ["a.txt", "a.csv", "a.png", "-"] {
        let run = maze_in(&folder, &["solve", file], SHED)
            .exits(1)
            .complains("add `--rules NAME`");
        assert_eq!(run.err.matches("error[").count(), 1, "{file}");
    }
    folder.write("rules.txt", format!("{WALKER}???\n"));
    maze_in(&folder, &["check", "rules.txt"], "")
        .exits(1)
        .complains("???");
}

#[test]
fn generate_is_not_told_to_add_options_that_it_lacks() {
    let folder = Folder::new();
    folder.write("a.txt", SHED);
    folder.write("rules.maze", WALKER);
    for (file, hint) in [("a.txt", "put a board in a `level`"), ("rules.maze", "add a `grid`")] {
        let run = maze_in(&folder, &["generate", file], "").exits(1).complains(hint);
        assert!(!run.err.contains("--rules") && !run.err.contains("--grids"), "{}", run.err);
    }
}

#[test]
fn options_that_do_not_fit_together_are_wrong_usage() {
    let folder = Folder::new();
    folder.write("a.sok", SHED);
    let mistakes: [(&[&str], &str); 8] = [
        (&["solve", "a.sok", "--rules", "sokobn"], "did you mean `sokoban`?"),
        (&["solve", "a.maze", "--rules", "sokoban"], "`--rules` is for a file of boards"),
        (&["solve", "a.sok", "--grids", "a.sok"], "give only one"),
        (&["solve", "a.txt", "--width", "6"], "add `--rules NAME` or `--grids FILE`"),
        (&["solve", "-", "--rules", "-"], "cannot both come from standard input"),
        (&["verify", "a.sok", "--rules", "-"], "give the moves"),
        (&["draw", "a.sok", "--format", "text", "-o", "a.sok"], "a file that is being read"),
        (&["generate", "a.sok", "--vary", "# ", "--append"], "needs a .maze file"),
    ];
    for (args, message) in mistakes {
        maze_in(&folder, args, "").exits(2).complains(message);
    }
    assert_eq!(read(folder.path("a.sok")), SHED);
}
