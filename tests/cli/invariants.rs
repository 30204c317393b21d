//! Levels that are unsolvable by an invariant, and the reasons that `solve` gives.

use serde_json::json;

use crate::harness::*;

const CHAMELEONS: &str = "board none
    var red: 0..45000 = 13000; var green: 0..45000 = 15000; var blue: 0..45000 = 17000
    move to_red { green -= 1; blue -= 1; red += 2 }
    move to_green { red -= 1; blue -= 1; green += 2 }
    move to_blue { red -= 1; green -= 1; blue += 2 }
    goal red == 45000 or green == 45000 or blue == 45000";

/// Lights Out, on a board whose rows are given.
fn lamps(rows: &[&str]) -> String {
    format!(
        "tile 'O' is lit; tile '.'; goal lit == {{}}\ngrid \"\"\"\n{}\n\"\"\"
        move press(c: cell) {{
            for lamp in cell where distance(lamp, c) <= 1 {{ lamp.symbol = if lamp in lit then '.' else 'O' }}
        }}",
        rows.join("\n")
    )
}

#[test]
fn a_remainder_ends_a_search_that_no_limit_would_let_finish() {
    maze_with(&["solve", "--stats", "--max-states", "1000000", "-"], CHAMELEONS)
        .exits(0)
        .prints("unsolvable")
        .prints("`red + green + blue` is 45000 at the start")
        .prints("more than a multiple of 3")
        .prints("the start is dead, by 2 invariants");
    maze_with(&["solve", "--blind", "--max-states", "300000", "-"], CHAMELEONS).exits(3);
}

#[test]
fn the_lamps_of_which_every_press_switches_an_even_number_are_marked() {
    maze_with(&["solve", "-"], lamps(&["O....", ".....", ".....", ".....", "....."]))
        .exits(0)
        .prints("(O)")
        .prints("( ) marked")
        .prints("The number of marked cells that show `O` is odd at the start");
}

#[test]
fn json_has_the_marked_cells() {
    let mut rows = ["........."; 9];
    rows[0] = "O........";
    let run = maze_with(&["solve", "--json", "-"], lamps(&rows)).exits(0);
    let invariant = &run.records("result")[0]["invariants"][0];
    assert_eq!(invariant["modulus"], 2);
    assert_eq!(invariant["marks"][0]["weight"], 1);
    assert_eq!(invariant["marks"][0]["cells"][0], json!([1, 1]));
}

#[test]
fn a_level_that_was_searched_to_its_end_gets_its_reason_too() {
    let text = "tile '.'; tile '1'..'5' holds tiles; pieces tiles solid
        move slide(t: tiles, d: dir) { step t d }
        grid \"\"\"\n213\n45.\n\"\"\"\ngoal grid \"\"\"\n123\n45.\n\"\"\"";
    maze_with(&["solve", "-"], text)
        .exits(0)
        .prints("Exchanging two of `tiles`");
}
