//! Times a feature of the language beside another way to write a puzzle of the same size.

#[path = "../boards/mod.rs"]
#[expect(dead_code, reason = "this benchmark has no corridor")]
mod boards;

use std::time::{Duration, Instant};

use mazelang::{Limits, Outcome, Puzzle};

/// How often each puzzle is solved. The best time counts, since noise only adds time.
const RUNS: usize = 5;

const LIGHTS_AS_TILES: &str = "tile 'O' is lit; tile '.'
    move press(c: cell) {
        for lamp in cell where distance(lamp, c) <= 1 {
            lamp.symbol = if lamp in lit then '.' else 'O'
        }
    }
    grid 4 x 5 of 'O'; goal lit == {}";

const LIGHTS_AS_A_SET: &str = "tile 'O' is lamp
    var lit: set of cell = lamp
    move press(c: cell) {
        let near = {c, c + N, c + E, c + S, c + W}
        let lamps = near - (near - lamp)
        lit = (lit - lamps) + (lamps - lit)
    }
    grid 4 x 5 of 'O'; goal lit == {}";

/// A million cells, a fifth of them walls, in square floors that are `side` cells wide.
fn maze(board: &str, side: usize, start: &str, goal: &str) -> String {
    let mut cells = boards::random(1000, b"....#");
    // Clear the start and every goal, and a way out of each.
    for line in [0..2, 499..501, 998..1000] {
        cells[line.start * 1000..line.end * 1000].fill(b'.');
    }
    let floors: Vec<String> = cells
        .chunks(side * side)
        .map(|floor| boards::drawn(floor, side))
        .collect();
    format!(
        "board {board}; tile '.'; tile '#' wall; piece p; move walk(d: dir) {{ step p d }}
        start {start}; goal {goal}; grid \"\"\"\n{}\n\"\"\"",
        floors.join("\n\n")
    )
}

/// Sokoban by pushes, in one room that has so many cells of wall on each side.
fn room_in_a_margin(margin: usize) -> String {
    const ROOM: [&str; 6] =
        ["@   #   ", " $    $ ", "  # $ # ", " $  #.. ", "     .. ", "#       "];
    let wall = "#".repeat(margin);
    let mut rows = vec!["#".repeat(ROOM[0].len() + 2 * margin); ROOM.len() + 2 * margin];
    for (row, inside) in rows[margin..].iter_mut().zip(ROOM) {
        *row = format!("{wall}{inside}{wall}");
    }
    format!(
        "tile '#' wall; tile ' '; tile '.' is target; tile '$' holds boxes; tile '@' holds keeper
        piece keeper solid; pieces boxes solid; goal all(b in boxes: b in target)
        move push(b: boxes, d: dir) {{
            require b - d in reach(keeper)
            let behind = b.cell
            step b d
            keeper = behind
        }}
        grid \"\"\"\n{}\n\"\"\"",
        rows.join("\n")
    )
}

fn main() {
    let flat = maze("square", 1000, "(1, 1)", "(1000, 1000)");
    let floors = maze("floors", 100, "(1, 1, 1)", "(100, 100, 100)");
    let torus = maze("wrap", 1000, "(1, 1)", "(501, 501)");
    let by_lines = maze("square", 1000, "(1, 1)", "p.row == rows and p.col == cols");
    let wide_margin = room_in_a_margin(20);
    let thin_margin = room_in_a_margin(1);
    let pairs = [
        ("Lights Out, 4 x 5: tiles beside a set", LIGHTS_AS_TILES, LIGHTS_AS_A_SET),
        ("100 x 100 x 100 beside 1000 x 1000", &floors, &flat),
        ("1000 x 1000: wrapped beside flat", &torus, &flat),
        ("1000 x 1000: a row test beside a cell", &by_lines, &flat),
        ("`reach`: a wide margin beside a thin one", &wide_margin, &thin_margin),
    ];
    for (name, ours, other) in pairs {
        let mut our_best = Duration::MAX;
        let mut other_best = Duration::MAX;
        // The two take turns, so that a change in the machine's load falls on both.
        for _ in 0..RUNS {
            our_best = our_best.min(timed(ours));
            other_best = other_best.min(timed(other));
        }
        let ours = our_best.as_secs_f64() * 1000.0;
        let other = other_best.as_secs_f64() * 1000.0;
        println!("{name:42}{ours:7.1} ms{other:7.1} ms{:6.2} times the time", ours / other);
    }
}

/// How long it takes to get from the text to the route.
fn timed(source: &str) -> Duration {
    let started = Instant::now();
    let puzzle = Puzzle::parse("bench.maze", source);
    let [level] = puzzle.levels() else { panic!("{:?}", puzzle.diagnostics()) };
    assert!(matches!(level.solve(Limits::default()), Outcome::Solved(_)));
    started.elapsed()
}
