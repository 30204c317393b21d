//! `generate`: sets, samples, tidy levels, and what is asked of them.

use serde_json::{Value, json};

use crate::harness::*;

/// A walker must pick up every shell, and may push barrels into the water to cross it.
const BEACH: &str = r#"
tile '.', '='
tile '#' wall
tile '~' is water
tile 's' is shell
tile 'X' is hut
tile 'o' holds barrels
tile '@' holds you

piece you solid
pieces barrels solid

move walk(d: dir) {
    for barrel in barrels where barrel == you + d {
        step barrel d
        if barrel in water { barrel.symbol = '='; remove barrel }
    }
    step you d
    require you not in water
    if you in shell { you.symbol = '.' }
}

goal you in hut and count(shell) == 0

grid """
    #######
    #@.o~.#
    #...~s#
    #.s.~.#
    #...~X#
    #######
    """
"#;

/// It lacks a `tile` for the water.
const PLANKS: &str = r#"
tile 'o' is stump
tile '=' is plank
tile 'S' { is stump; holds hiker }
tile 'X' { is stump, camp }
piece hiker
var carrying: bool = false
move walk(d: dir) {
    require hiker + d in plank
    step hiker d
    step hiker d
    require hiker in stump
}
move lift(d: dir) {
    require not carrying and hiker + d in plank
    (hiker + d).symbol = '~'
    carrying = true
}
move lay(d: dir) {
    require carrying and (hiker + d).symbol == '~' and hiker + d + d in stump
    (hiker + d).symbol = '='
    carrying = false
}
goal camp
grid """
    S=o~o~o
    ~~~~~~~
    o~o=o~o
    ~~~~~~~
    o~o~o~X
    """
"#;

const YARD: &str = "tile '.'; tile '#' wall; piece p; move walk(d: dir) { step p d }
    grid \"\"\"\n#######\n#.....#\n#.....#\n#.....#\n#.....#\n#######\n\"\"\"\nstart (2, 2); goal (5, 6)";

fn generate(text: &str, options: &str) -> Run {
    let options: Vec<&str> = options.split(' ').collect();
    maze_with(&[&["generate", "-"], &options[..]].concat(), text)
}

/// Checks that a file is formatted and passes its tests, and gives the analysis of each level.
fn analyses(text: &str) -> Vec<Value> {
    maze_with(&["fmt", "--check", "-"], text).exits(0);
    maze_with(&["test", "-"], text).exits(0);
    maze_with(&["analyze", "--json", "-"], text)
        .exits(0)
        .records("analysis")
}

fn figures(text: &str, name: &str) -> Vec<u64> {
    analyses(text)
        .iter()
        .map(|analysis| number(field(analysis, name)))
        .collect()
}

/// The rows of each grid.
fn grids(text: &str) -> Vec<Vec<&str>> {
    let fenced = text.split("grid \"\"\"\n").skip(1);
    let rows = |rest| {
        str::lines(rest)
            .map(str::trim)
            .take_while(|&row| row != "\"\"\"")
            .collect()
    };
    fenced.map(rows).collect()
}

fn has_whole_outer_wall(rows: &[&str]) -> bool {
    let is_wall = |row: &str| row.chars().all(|symbol| symbol == '#');
    is_wall(rows[0])
        && is_wall(rows[rows.len() - 1])
        && rows.iter().all(|row| row.starts_with('#') && row.ends_with('#'))
}

#[test]
fn a_set_rises_through_its_range_at_the_wanted_size() {
    let run = generate(YARD, "--count 4 --cost 6..21 --size 8x9 --tries 3000").exits(0);
    assert!(!run.err.contains("missed"), "{}", run.err);
    let costs = figures(&run.out, "cost");
    assert_eq!(costs.iter().map(|cost| (cost - 6) / 4).collect::<Vec<_>>(), [0, 1, 2, 3]);
    for rows in grids(&run.out) {
        assert_eq!([rows.len(), rows[0].len()], [8, 9]);
        assert!(has_whole_outer_wall(&rows), "{rows:#?}");
    }
}

#[test]
fn a_set_without_costs_leads_up_to_the_highest() {
    let costs = figures(&generate(YARD, "--count 3 --tries 1000").exits(0).out, "cost");
    assert!(costs[0] < costs[1] && costs[1] < costs[2], "{costs:?}");
}

#[test]
fn levels_of_one_cost_still_differ() {
    let text = generate(YARD, "--count 5 --cost 7 --tries 1000").exits(0).out;
    let mut routes: Vec<String> = maze_with(&["solve", "--json", "-"], text)
        .records("result")
        .iter()
        .map(|result| result["path"].to_string())
        .collect();
    routes.sort();
    routes.dedup();
    assert_eq!(routes.len(), 5);
}

#[test]
fn the_threads_do_not_show() {
    for options in [
        "--count 4 --cost 8..16 --need barrels --tries 300",
        "--count 3 --aim difficulty --tries 150",
        "--random 6 --max-states 150",
    ] {
        let with_threads = |threads| generate(BEACH, &format!("{options} --threads {threads}"));
        let alone = with_threads(1);
        assert!(alone.out.contains("level \"2\""), "{options}: {}", alone.err);
        for threads in [2, 5] {
            let shared = with_threads(threads);
            assert_eq!([&shared.out, &shared.err], [&alone.out, &alone.err], "{options}");
        }
    }
}

#[test]
fn a_set_that_aims_at_difficulty_rises_in_that() {
    let run =
        generate(BEACH, "--count 3 --cost 8..20 --aim difficulty --tries 300 --json").exits(0);
    let source = &run.records("source")[0];
    let measured = figures(source["text"].as_str().unwrap(), "difficulty");
    assert!(measured.is_sorted(), "{measured:?}");
    let levels = source["levels"].as_array().unwrap();
    let reported: Vec<u64> = levels.iter().map(|level| number(&level["difficulty"])).collect();
    assert_eq!(reported, measured);
}

/// Holds the generator's word against the solver's, by taking each thing away in turn.
#[test]
fn nothing_can_be_taken_from_a_tidy_level() {
    let solution = |text: &str| {
        let run = maze_with(&["analyze", "--json", "--level", "1", "-"], text);
        let analysis = run.records("analysis").remove(0);
        [analysis["cost"].clone(), analysis["solutions"].clone()]
    };
    let options = "--vary .#~s --vary barrels --cost 18 --tries 1500";
    let text = generate(BEACH, options).exits(0).out;
    let whole = solution(&text);
    let rows = grids(&text).remove(0);
    assert!(has_whole_outer_wall(&rows), "{text}");

    let mut things = 0;
    for (row, symbols) in rows.iter().enumerate().take(rows.len() - 1).skip(1) {
        for (col, symbol) in symbols.char_indices().take(symbols.len() - 1).skip(1) {
            let is_open = |row: usize, col: usize| !rows[row][col..].starts_with('#');
            let is_in_view = is_open(row - 1, col)
                || is_open(row + 1, col)
                || is_open(row, col - 1)
                || is_open(row, col + 1);
            if "#~so".contains(symbol) && is_in_view {
                let mut lesser: Vec<String> = rows.iter().map(|&row| row.into()).collect();
                lesser[row].replace_range(col..=col, ".");
                let before = &BEACH[..BEACH.find("grid").unwrap()];
                let lesser = format!("{before}grid \"\"\"\n{}\n\"\"\"", lesser.join("\n"));
                assert_ne!(solution(&lesser), whole, "row {row}, column {col} of\n{text}");
                things += 1;
            }
        }
    }
    assert!(things >= 2, "{text}");
}

#[test]
fn planks_over_water_are_tidied_though_the_rules_have_no_floor() {
    for (water, size) in [("is _water", "5x7"), ("wall", "5x7"), ("wall", "7x9")] {
        let text =
            generate(&format!("tile '~' {water}{PLANKS}"), &format!("--size {size} --tries 100"))
                .exits(0)
                .out;
        let (rules, level) = text.split_at(text.find("grid").unwrap());
        let picture = &level[..level.find("expect").unwrap()];
        for (at, _) in picture.match_indices(['o', '=']) {
            let lesser = format!("{rules}{}~{}", &level[..at], &level[at + 1..]);
            maze_with(&["test", "-"], &lesser).exits(1);
        }
    }
}

#[test]
fn without_tidying_the_outer_wall_may_go() {
    let text = generate(YARD, "--vary .# --no-tidy --tries 2000").exits(0).out;
    assert!(!has_whole_outer_wall(&grids(&text)[0]), "{text}");
}

#[test]
fn a_group_or_a_tag_can_be_needed_and_the_file_tests_that() {
    for name in ["barrels", "hut"] {
        let text = generate(BEACH, &format!("--count 2 --cost 9..14 --need {name} --tries 500"));
        let text = text.exits(0).out;
        assert_eq!(text.matches(&format!("expect needs {name}\n")).count(), 2);
        analyses(&text);
    }
    generate(BEACH, "--need barels")
        .exits(2)
        .complains("did you mean `barrels`?");
    generate(BEACH, "--need shell --tries 200")
        .exits(1)
        .complains("obstacle");
}

#[test]
fn a_mechanic_that_does_not_matter_is_remarked_on() {
    let dry = BEACH.replace("#...~X#", "#....X#").replace("#@.o~.#", "#@..~o#");
    generate(&dry, "--vary .s --cost 9 --tries 300")
        .exits(0)
        .complains("`barrels` makes no difference to the cost");
    generate(&dry, "--vary barrels --tries 1")
        .exits(0)
        .complains("`barrels` has gone from the level");
}

#[test]
fn a_condition_is_met_even_if_the_sketch_is_far_from_it() {
    for (condition, shells) in [("count(shell)==6", 6), ("count(shell)<=1", 1)] {
        let text = generate(BEACH, &format!("--vary .s --keep {condition} --tries 400"));
        let text = text.exits(0).out;
        assert_eq!(grids(&text)[0].concat().matches('s').count(), shells, "{text}");
    }
    generate(BEACH, "--keep count(shel)<3")
        .exits(1)
        .complains("did you mean `shell`?");
    generate(BEACH, "--keep false --tries 50")
        .exits(1)
        .complains("within `--keep`");
}

#[test]
fn a_run_that_misses_its_aim_says_so() {
    generate(YARD, "--cost 500..600 --tries 200")
        .exits(0)
        .complains("missed its aim: cost")
        .complains("is the nearest to 500..600 that was found");
    let corridor = format!("{WALKER}grid 1 x 3 of '.'; start (1, 1); goal (1, 3)");
    let run = generate(&corridor, "--vary p --count 5 --tries 100 --json").exits(1);
    let source = &run.records("source")[0];
    assert_eq!(figures(source["text"].as_str().unwrap(), "cost"), [1, 2]);
    assert!(
        source["missed"][0]
            .as_str()
            .unwrap()
            .contains("2 of 5 different levels")
    );
}

#[test]
fn samples_are_solvable_different_and_within_the_costs() {
    let text = generate(BEACH, "--random 12 --cost 4..9").exits(0).out;
    let costs = figures(&text, "cost");
    assert!(costs.iter().all(|cost| (4..=9).contains(cost)), "{costs:?}");
    let mut boards = grids(&text);
    assert!(boards.iter().all(|rows| has_whole_outer_wall(rows)));
    boards.sort();
    boards.dedup();
    assert_eq!(boards.len(), 12);
    generate(YARD, "--random 2 --cost 900 --tries 50")
        .exits(1)
        .complains("at cost 900");
}

#[test]
fn a_puzzle_without_a_board_gets_other_start_values() {
    let cards = "board none
        var stack: list of 1..5 = [2, 1, 3, 4, 5]
        move trade(n: 1..4) { let top = stack[n]; stack[n] = stack[n + 1]; stack[n + 1] = top }
        goal stack == [1, 2, 3, 4, 5]";
    let text = generate(cards, "--count 3 --cost 2..4 --tries 300").exits(0).out;
    assert_eq!(figures(&text, "cost"), [2, 3, 4]);
}

#[test]
fn a_set_is_appended_under_free_names() {
    let folder = Folder::new();
    let rules = format!("{WALKER}start (1, 1); goal (4, 4)\n");
    let levels = "level \"a\" { grid 4 x 4 of '.' }\nlevel \"a 3\" { grid 5 x 5 of '.' }\n";
    let path = folder.write("a.maze", rules + levels);
    maze(&["generate", &path, "--count", "2", "--vary", "walls", "--tries", "300", "--append"])
        .exits(0)
        .complains("added levels \"a 2\" to \"a 4\"");
    let tested = maze(&["test", "--json", &path]).exits(0);
    assert_eq!(tested.column("test", "level"), json!(["a", "a 3", "a 2", "a 4"]));
}

#[test]
fn a_level_is_not_appended_again_with_other_comments() {
    let folder = Folder::new();
    let text = "board none; var n: 0..2 = 0; move up { require n < 2; n += 1 }; goal n == 2
        level \"a\" {\nvar n = 2 // The start.\n}\n";
    let path = folder.write("a.maze", text);
    let append = || {
        maze(&["generate", &path, "--count", "2", "--cost", "1..2", "--tries", "50", "--append"])
    };
    append().exits(0);
    append().exits(1).complains("no new level");
}

#[test]
fn wrong_numbers_are_refused_at_once() {
    for (options, complaint) in [
        ("--cost 9..3", "the lower cost first"),
        ("--cost 3-9", "such as 30 or 10..40"),
        ("--count 0", "1..=1000"),
        ("--size 7", "such as 7x9"),
        ("--count 2 --random 2", "cannot be used with"),
    ] {
        generate(YARD, options).exits(2).complains(complaint);
    }
}
