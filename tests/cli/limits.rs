//! Limits on a search, and on input.

use serde_json::json;

use crate::harness::*;

/// The fifteen puzzle, far from solved. It has a solution, so no invariant ends its search.
pub const HUGE: &str = "tile '.'\ntile other holds tiles\npieces tiles solid\nmove slide(t: tiles, d: dir) { step t d }\n\
    grid \"\"\"\nfedc\nba98\n7654\n312.\n\"\"\"\ngoal grid \"\"\"\n1234\n5678\n9abc\ndef.\n\"\"\"\n";

/// It has no solution, since the number is prime, and no search can find that out.
pub const BOUNDLESS: &str =
    "board none; var a: 0..99999 = 0; var b: 0..99999 = 0; var c: 0..99999 = 0
    move x { a += 1 }; move y { b += 1 }; move z { c += 1 }
    goal a * b * c == 999999999989\n";

#[test]
fn each_limit_is_reported_as_a_limit() {
    for (flag, value, name) in [
        ("--max-states", "1000", "states"),
        // An unoptimised binary alone is over a much lower limit, even before it reads the file.
        ("--max-memory", "24M", "memory"),
        ("--timeout", "0.05", "time"),
    ] {
        let record = &maze_with(&["solve", "--json", "-", flag, value], HUGE)
            .exits(3)
            .records("result")[0];
        assert_eq!(record["status"], "limit");
        assert_eq!(*field(record, "cost"), json!(null));
        assert_eq!(record["limit"], name);
    }
    maze_with(&["solve", "-", "--max-states", "1000"], HUGE)
        .exits(3)
        .prints("no solution costs 8 or less; 1,100 states seen");
    for command in ["test", "analyze"] {
        maze_with(&[command, "-", "--max-states", "1000"], HUGE).exits(3);
    }
}

#[test]
fn an_error_outranks_a_limit() {
    maze_with(
        &["solve", "-", "--max-states", "9"],
        format!("{HUGE}level \"a\" {{ }}\nlevel \"b\" {{ goal 1 }}"),
    )
    .exits(1)
    .prints("state limit");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "long"]
fn the_default_memory_limit_follows_the_process_limit() {
    let folder = Folder::new();
    folder.write("a.maze", HUGE);
    for flag in ["-v", "-d"] {
        shell(&format!("ulimit {flag} 300000; exec maze solve a.maze"), &folder)
            .exits(3)
            .prints("memory limit: no solution costs");
    }
}

#[test]
fn a_limit_accepts_its_very_value() {
    let board = format!("{WALKER}grid 1 x 2 of '.'; start (1, 1); goal (1, 2)\n");
    let solve = |rule: String| maze_with(&["solve", "-"], format!("{board}{rule}"));
    for open in ["(", "abs(", "(1 + "] {
        let nested = |count| format!("lose {}p.row{} < 0", open.repeat(count), ")".repeat(count));
        solve(nested(200)).exits(0);
        solve(nested(201)).exits(1).complains("nested more than 200");
    }
    let blocks = |count: usize| {
        format!(
            "after {}{}",
            "{ if p.row > 0 ".repeat(count - 1),
            "{ require true }".to_owned() + &" }".repeat(count - 1)
        )
    };
    solve(blocks(200)).exits(0);
    solve(blocks(201)).exits(1).complains("nested more than 200");
    let sum = |terms: usize| format!("lose {}p.row < 0", "p.col + ".repeat(terms - 1));
    solve(sum(390)).exits(0);
    assert!(
        !solve(sum(500))
            .exits(1)
            .complains("operators in a row")
            .err
            .contains("nested")
    );

    let levels: String = (0..8)
        .map(|n| format!("level \"{n}\" {{ grid 4096 x 8192 of '.' }}\n"))
        .collect();
    maze_with(&["check", "-"], format!("{board}{levels}")).exits(0);
    maze_with(&["check", "-"], format!("{board}{levels}level \"one more\" {{ }}"))
        .exits(1)
        .complains("268,435,456");
}

#[test]
#[ignore = "long"]
fn absurd_input_gets_a_short_diagnostic() {
    let board = format!("{WALKER}grid 1 x 2 of '.'; start (1, 1); goal (1, 2)\n");
    let doubling: String = (0..60).map(|n| format!("def d{} = d{n} + d{n}\n", n + 1)).collect();
    let cases: [(Vec<u8>, &str); 9] = [
        ("tile '.'; goal true; grid 999999999 x 999999999 of '.'".into(), "too-large"),
        (
            format!("{board}move m(n: 1..1000000000000) {{ repeat n {{ step p E }} }}").into(),
            "too-many-moves",
        ),
        (format!("def a = {}1{}", "(".repeat(100_000), ")".repeat(100_000)).into(), "too-deep"),
        (format!("def a = 1{}", " + 1".repeat(2_500_000)).into(), "too-"),
        ("x".repeat(10_000_000).into(), "error["),
        ("def = 1\n".repeat(100_000).into(), "more than 100 errors"),
        (
            (0..100_000)
                .map(|n| format!("def a{n} = b{n}\n"))
                .collect::<String>()
                .into(),
            "more than 100 errors",
        ),
        (format!("{board}def d0 = p.row\n{doubling}lose d60 < 0").into(), "too-large"),
        (
            (0..100_000u32)
                .map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8)
                .collect(),
            "bad-encoding",
        ),
    ];
    for (bytes, wanted) in cases {
        let run = maze_with(&["solve", "-"], bytes).exits(1).complains(wanted);
        assert!(
            run.err.lines().all(|line| line.chars().count() < 400)
                && run.err.lines().count() < 1000,
            "{wanted}"
        );
    }
}

#[test]
fn the_deepest_legal_nesting_runs() {
    let chain: String = (0..95)
        .map(|n| format!("def d{} = abs(d{n} + 1) - 1\n", n + 1))
        .collect();
    let text = format!(
        "{WALKER}def d0 = p.row\n{chain}lose d95 < 0\nlevel \"a\" {{ }}\nlevel \"b\" {{ }}\ngrid 40 x 40 of '.'; start (1, 1); goal (1, 2)"
    );
    maze_with(&["solve", "-", "--threads", "2"], text).exits(0);
}
