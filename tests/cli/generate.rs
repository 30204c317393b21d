//! `generate`.

use crate::harness::*;

fn generate(rules: &str, level: &str, more: &[&str]) -> Run {
    let folder = Folder::new();
    folder.write("rules.maze", read(format!("examples/{rules}.maze")));
    let path = folder.write("a.maze", format!("use \"rules.maze\"\nlevel \"new\" {{\n{level}\n}}"));
    maze(&[&["generate", &path, "--tries", "3000"], more].concat())
}

/// The file stands alone, is formatted and meets its own `expect` lines. Returns its analysis.
fn judged(run: Run) -> serde_json::Value {
    let text = run.exits(0).out;
    maze_with(&["fmt", "--check", "-"], &text).exits(0);
    maze_with(&["test", "-"], &text).exits(0);
    let analysis = maze_with(&["analyze", "--json", "-"], &text).records("analysis").remove(0);
    assert_eq!(analysis["solutions"], "1");
    analysis
}

const OPEN: &str = "grid 4 x 4 of '+'; start (1, 1); goal (4, 4)";
const DOORS: &str = "+-|^>v<URDL*";

#[test]
fn symbols_signs_and_walls_can_each_vary() {
    let cost = |run| judged(run)["cost"].as_u64().unwrap();
    assert!(cost(generate("theseus", OPEN, &["--vary", DOORS])) >= 25);
    assert!(
        cost(generate(
            "abbott",
            "grid 4 x 4 of '.'; start (4, 1) leaving N; goal (4, 4)",
            &["--vary", "turns"]
        )) >= 15
    );
    assert!(cost(generate("theseus", OPEN, &["--vary", "walls"])) >= 12);
}

#[test]
fn it_aims_at_a_cost_and_can_forbid_traps() {
    let level = "grid 4 x 4 of '.'; start (4, 1) leaving N; goal (4, 4)";
    let analysis =
        judged(generate("abbott", level, &["--vary", "turns", "--cost", "11", "--no-traps"]));
    assert_eq!((analysis["cost"].as_u64(), analysis["traps"].as_u64()), (Some(11), Some(0)));
}

#[test]
fn the_seed_decides_the_level() {
    let [first, again, other] = ["5", "5", "6"]
        .map(|seed| generate("theseus", OPEN, &["--vary", DOORS, "--seed", seed]).out);
    assert!(first == again && first != other);
}

#[test]
fn an_unknown_symbol_and_a_hopeless_search_are_told() {
    generate("theseus", OPEN, &["--vary", "+x"]).exits(2).complains("'x'");
    generate("theseus", "grid 2 x 2 of '*'; start (1, 1); goal (2, 2)", &["--vary", "*"])
        .exits(1)
        .complains("found no solvable level");
}

#[test]
fn a_board_does_not_lose_its_last_column_to_blanks() {
    let text = "tile ' ', '.'; tile '#' wall; piece p; move walk(d: dir) { step p d }\ngrid \"\"\"\n. #\n  #\n  #\n\"\"\"\nstart (1, 1); goal (3, 1); at (2, 1), (2, 2) wall";
    let widened = text.replace(" #\n", "  #\n");
    maze_with(&["generate", "-", "--vary", " #", "--tries", "500"], text)
        .exits(1)
        .complains("no solvable level");
    maze_with(&["generate", "-", "--vary", " #", "--tries", "500"], widened)
        .exits(0)
        .prints("expect cost 6");
}

#[test]
fn a_board_of_nothing_but_blanks_is_a_candidate() {
    let text = "tile ' '; tile '#' wall; piece p; move walk(d: dir) { step p d }\n\
        grid 1 x 3 of ' '; start (1, 1); goal (1, 3)";
    maze_with(&["generate", "-", "--vary", " #", "--tries", "50"], text)
        .exits(0)
        .prints("grid 1 x 3 of ' '")
        .prints("expect cost 2");
}
