//! `generate`.

use crate::harness::*;

/// Generates from one level, under the rules of the example of this name.
fn generate(rules: &str, level: &str, more: &[&str]) -> Run {
    let folder = Folder::new();
    folder.write("rules.maze", read(format!("examples/{rules}.maze")));
    let path = folder.write("a.maze", format!("use \"rules.maze\"\nlevel \"new\" {{\n{level}\n}}"));
    maze(&[&["generate", &path, "--tries", "3000"], more].concat())
}

/// Checks that the file stands alone, is formatted and meets its own `expect` lines. Returns its analysis.
fn judged(run: Run) -> serde_json::Value {
    let text = run.exits(0).out;
    maze_with(&["fmt", "--check", "-"], &text).exits(0);
    maze_with(&["test", "-"], &text).exits(0);
    let analysis = maze_with(&["analyze", "--json", "-"], &text)
        .records("analysis")
        .remove(0);
    assert_eq!(analysis["solutions"], "1");
    analysis
}

const OPEN: &str = "grid 4 x 4 of '+'; start (1, 1); goal (4, 4)";
const DOORS: &str = "+-|^>v<URDL*";

#[test]
#[ignore = "long"]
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
    assert_eq!(analysis["cost"], 11);
    assert_eq!(analysis["traps"], 0);
}

#[test]
#[ignore = "long"]
fn the_seed_decides_the_level() {
    let with_seed = |seed| generate("theseus", OPEN, &["--vary", DOORS, "--seed", seed]).out;
    let first = with_seed("5");
    assert_eq!(first, with_seed("5"));
    assert_ne!(first, with_seed("6"));
}

#[test]
fn an_unknown_symbol_and_a_hopeless_search_are_told() {
    generate("theseus", OPEN, &["--vary", "+x"]).exits(2).complains("'x'");
    let walled = "grid 2 x 2 of '*'; start (1, 1); goal (2, 2); at (1, 2), (2, 1) wall";
    generate("theseus", walled, &["--vary", "*"])
        .exits(2)
        .complains("two or more symbols");
    generate("theseus", walled, &["--vary", "*+"])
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

const YARD: &str = "grid \"\"\"\n#######\n#@    #\n# $   #\n#   * #\n#  .  #\n#######\n\"\"\"";

/// How many cells of the last grid have one of these symbols.
fn drawn(text: &str, symbols: &str) -> usize {
    text.rsplit("\"\"\"")
        .nth(1)
        .unwrap()
        .chars()
        .filter(|&char| symbols.contains(char))
        .count()
}

#[test]
#[ignore = "long"]
fn pieces_move_and_keep_their_number_and_their_ground() {
    for more in [&[][..], &["--vary", "# "], &["--vary", "$ "]] {
        let args = [&["--vary", "boxes", "--vary", "keeper"], more].concat();
        let run = generate("sokoban", YARD, &args);
        assert_eq!(
            ["$*", ".*+", "@+"].map(|symbols| drawn(&run.out, symbols)),
            [2, 2, 1],
            "{}",
            run.out
        );
        assert!(judged(run)["cost"].as_u64().unwrap() > 10);
    }
    let cars =
        generate("rush-hour", "grid \"\"\"\n...B\nAA.B\n.CC.\n....\n\"\"\"", &["--vary", "cars"])
            .exits(0)
            .out;
    assert_eq!(["A", "B", "C"].map(|symbols| drawn(&cars, symbols)), [2, 2, 2]);
    let full = "tile 'a'..'d' holds gems; pieces gems; move trade(p: gems) { let q = first(q in gems: q == p + E); p += E; q += W }
        grid \"\"\"\nabdc\n\"\"\"; goal grid \"\"\"\nabcd\n\"\"\"";
    maze_with(&["generate", "-", "--vary", "gems", "--tries", "300"], full)
        .exits(0)
        .prints("dcba");
    generate("sokoban", YARD, &["--vary", "boxs"])
        .exits(2)
        .complains("did you mean `boxes`?");
}

#[test]
fn a_piece_that_a_line_places_moves_too() {
    let text =
        format!("{WALKER}start (1, 3) facing E\nlevel \"a\" {{ grid 1 x 6 of '.'; goal (1, 1) }}");
    maze_with(&["generate", "-", "--vary", "p", "--tries", "200"], text)
        .exits(0)
        .prints("    start (1, 6) facing E\n");
    let members = "tile '.'; pieces ps; move go(p: ps) { step p W }; grid 1 x 5 of '.'; start ps at (1, 2); goal all(p in ps: p.col == 1)";
    let run = maze_with(&["generate", "-", "--vary", "ps", "--tries", "200"], members)
        .exits(0)
        .prints("start ps at (1, 5)");
    assert_eq!(run.out.matches("start ps").count(), 1);
}

#[test]
fn a_needed_move_is_needed() {
    let analysis =
        judged(generate("theseus", OPEN, &["--vary", "+-|", "--cost", "7", "--need", "press"]));
    assert_eq!(
        analysis["without"][1],
        serde_json::json!({"move": "press", "status": "unsolvable", "cost": null})
    );
    generate("theseus", OPEN, &["--vary", "+*", "--need", "press"])
        .exits(1)
        .complains("that needs `press`");
    generate("theseus", OPEN, &["--vary", "+*", "--need", "jump"])
        .exits(2)
        .complains("`walk` or `press`");
}

#[test]
#[ignore = "long"]
fn aiming_at_decisions_gives_more_of_them() {
    let decisions = |aim| {
        let text = format!("{WALKER}grid 6 x 6 of '.'; start (1, 1); goal (6, 6)");
        let run =
            maze_with(&["generate", "-", "--vary", "walls", "--tries", "3000", "--aim", aim], text);
        judged(run)["decisions"].as_u64().unwrap()
    };
    assert!(decisions("decisions") > decisions("cost") + 3);
}

#[test]
fn append_adds_a_level_and_changes_no_byte() {
    let rules = format!("// Mine.\n{WALKER}goal   (3, 3)\n");
    let levels = [
        format!(
            "{rules}level \"a\" {{ grid 5 x 5 of '.'; start (1, 1) }}  // ends with no line end"
        ),
        format!("maze \"a\"\n{rules}grid 5 x 5 of '.'; start (1, 1); expect cost 4\n"),
    ];
    let utf16 = |text: &str| {
        "\u{feff}"
            .encode_utf16()
            .chain(text.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    for saved in levels
        .iter()
        .flat_map(|text| [text.replace('\n', "\r\n").into_bytes(), utf16(text)])
    {
        let folder = Folder::new();
        let path = folder.write("a.maze", &saved);
        let append = |seed| {
            maze(&[
                "generate", &path, "--vary", "walls", "--tries", "300", "--seed", seed, "--append",
            ])
        };
        for (name, seed) in [("a 2", "1"), ("a 3", "2")] {
            let run = append(seed);
            assert_eq!(run.exits(0).complains(&format!("added level \"{name}\"")).out, "");
        }
        append("2").exits(1).complains("no new level");
        assert!(std::fs::read(&path).unwrap().starts_with(&saved));
        let tested = maze(&["test", "--json", &path]).exits(0);
        assert_eq!(tested.column("test", "level"), serde_json::json!(["a", "a 2", "a 3"]));
        let costs = tested
            .records("test")
            .into_iter()
            .map(|test| test["cost"].as_u64().unwrap());
        assert_eq!(costs.map(|cost| cost > 4).collect::<Vec<_>>(), [false, true, true]);
    }
    maze_with(&["generate", "-", "--vary", "walls", "--append"], &levels[0]).exits(2);
}

#[test]
fn a_run_that_is_cut_short_says_so() {
    let text = format!("{WALKER}grid 3 x 3 of '.'; start (1, 1); goal (3, 3)");
    let endless = ["generate", "-", "--vary", "#.", "--tries", "1000000000", "--json"];
    let run = with_enough_time(|seconds| {
        let run = maze_with(&[&endless[..], &["--timeout", seconds]].concat(), &text).exits(3);
        let has_made_a_level = !run.records("source").is_empty();
        has_made_a_level.then_some(run)
    });
    let run = run.complains("of 1,000,000,000 tries; the time limit cut the run short");
    assert_eq!(run.records("source")[0]["limit"], "time");
}

/// Each further step between the player and the goal multiplies its states.
fn counting_rules() -> String {
    let row = "..............\n";
    format!(
        "tile '.'; tile '#' wall; tile 'S' holds you; tile 'X' is home; piece you
        var a: 0..4000000 = 0
        move walk(d: dir) {{ step you d; a = (a * 5 + you.row * 3 + you.col) % 3999971 }}
        goal home
        grid \"\"\"\n{}SX............\n{}\"\"\"",
        row.repeat(4),
        row.repeat(3)
    )
}

fn counting(text: &str, more: &[&str]) -> Run {
    let args = ["generate", "-", "--json", "--vary", ".#", "--vary", "you", "--tries", "60"];
    maze_with(&[&args, more].concat(), text)
}

#[test]
#[ignore = "an unoptimised binary alone is over this memory limit"]
fn a_candidate_that_meets_the_memory_limit_ends_the_run_with_the_best_level_so_far() {
    let run = counting(&counting_rules(), &["--max-memory", "1M"]).exits(3);
    let run = run.complains("the memory limit cut the run short");
    let source = &run.records("source")[0];
    assert_eq!(source["limit"], "memory");
    maze_with(&["test", "-"], source["text"].as_str().unwrap()).exits(0);
}

#[test]
#[ignore = "an unoptimised binary alone is over this memory limit"]
fn a_limit_before_any_level_is_a_record_too() {
    let unsolvable = counting_rules().replace("goal home", "goal you in home and a < 0");
    let run = counting(&unsolvable, &["--max-memory", "1M"])
        .exits(3)
        .complains("in 0 of 60 tries");
    assert_eq!(run.column("limit", "limit"), serde_json::json!(["memory"]));
    let run = counting(&unsolvable, &["--max-states", "1"])
        .exits(3)
        .complains("at the state limit");
    assert_eq!(run.column("limit", "limit"), serde_json::json!(["states"]));
}

#[test]
fn candidates_at_the_state_limit_are_counted_and_the_machine_does_not_show() {
    let run_with = |memory, threads| {
        let more = ["--max-states", "2000", "--max-memory", memory, "--threads", threads];
        counting(&counting_rules(), &more).exits(0)
    };
    let first = run_with("50M", "1");
    let second = run_with("2G", "3");
    assert_eq!(first.out, second.out);
    let skipped = first.records("source")[0]["skipped"].as_u64().unwrap();
    first.complains(&format!("skipped {skipped} candidates at the state limit"));
}
