//! `judge` and `import`.

use crate::harness::*;

#[test]
fn every_answer_is_the_judges_byte_for_byte_and_survives_import() {
    for format in ["cf676d", "uva816"] {
        for input in files(&format!("tests/judge/{format}"), "in") {
            let path = input.to_str().unwrap();
            let wanted = read(input.with_extension("out"));
            assert_eq!(maze(&["judge", format, path]).exits(0).out, wanted, "{path}");
            let source = maze(&["import", format, path]).exits(0).out;
            maze_with(&["fmt", "--check", "-"], &source).exits(0);
            let solved = maze_with(&["solve", "--json", "-"], &source)
                .exits(0)
                .records("result");
            assert_eq!(
                solved,
                maze(&["judge", "--json", format, path]).records("result"),
                "{path}"
            );
        }
    }
}

#[test]
fn bad_input_is_pointed_at_and_never_answered() {
    let cases = [
        ("cf676d", "2 2\n++\n+\n1 1\n2 2\n", "row 2 has 1 cell", (3, 1)),
        ("cf676d", "2 2\n++\n+x\n1 1\n2 2\n", "`x` is not a kind of block", (3, 2)),
        ("cf676d", "2 2\n++\n1 1\n2 2\n", "row 2 is missing", (3, 1)),
        ("cf676d", "1 2\n++\n1 1\n1 3\n", "`3` cannot be the column of the goal", (4, 3)),
        ("cf676d", "99999 99999\n", "`99999` cannot be the number of columns", (1, 7)),
        ("cf676d", "", "the input ends before the number of rows", (1, 1)),
        ("uva816", "A\n1 1 E 1 2\nEND\n", "`END` cannot be a row or the closing `0`", (3, 1)),
        ("uva816", "A\n1 1 e 1 2\n0\n", "`e` cannot be the first heading", (2, 5)),
        ("uva816", "A\n1 1 E 1 2\n1 2 EX *\n0\n", "`X` is not a turn", (3, 6)),
        (
            "uva816",
            "A\n1 1 E 1 2\n0\nB\n0 1 E 1 2\n0\n",
            "`0` cannot be the row of the start",
            (5, 1),
        ),
    ];
    for (format, input, message, (line, column)) in cases {
        assert_eq!(maze_with(&["judge", format], input).exits(1).complains(message).out, "");
        let found = &maze_with(&["import", format, "--json"], input)
            .exits(1)
            .records("diagnostic")[0];
        assert_eq!(found["line"], line, "{input}");
        assert_eq!(found["column"], column, "{input}");
    }
}

#[test]
fn a_maze_after_the_end_gets_a_warning_and_prose_does_not() {
    let one = "A\n1 1 E 1 2\n0\nEND\n";
    for command in ["judge", "import"] {
        maze_with(&[command, "uva816"], one.repeat(2))
            .exits(0)
            .complains("stands after `END`");
        assert_eq!(
            maze_with(&[command, "uva816"], format!("{one}Figure 1\n"))
                .exits(0)
                .err,
            ""
        );
    }
}

#[test]
fn a_limit_is_not_an_answer() {
    let run = maze_with(&["judge", "cf676d", "--max-states", "1"], "1 4\n++++\n1 1\n1 4\n")
        .exits(3)
        .complains("state limit");
    assert_eq!(run.out, "");
}
