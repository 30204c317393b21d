//! Times a feature of the language beside another way to write a puzzle of the same size.

#[path = "../boards/mod.rs"]
#[expect(dead_code, reason = "this benchmark has no corridor")]
mod boards;

use std::time::{Duration, Instant};

use mazelang::{Limits, Outcome, Puzzle};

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

/// A million cells, a fifth of them walls, to cross from the first to the given goal.
fn maze(board: &str, [rows, cols]: [usize; 2], (start, goal): (&str, &str)) -> String {
    let mut cells = boards::random(1000, b"....#");
    // Both ends, and a way out of each.
    for line in [0..2, 499..501, 998..1000] {
        cells[line.start * 1000..line.end * 1000].fill(b'.');
    }
    let floors: Vec<String> = cells
        .chunks(rows * cols)
        .map(|floor| boards::drawn(floor, cols))
        .collect();
    format!(
        "board {board}; tile '.'; tile '#' wall; piece p; move walk(d: dir) {{ step p d }}
        start {start}; goal {goal}; grid \"\"\"\n{}\n\"\"\"",
        floors.join("\n\n")
    )
}

fn main() {
    let flat = maze("square", [1000, 1000], ("(1, 1)", "(1000, 1000)"));
    let floors = maze("floors", [100, 100], ("(1, 1, 1)", "(100, 100, 100)"));
    let torus = maze("wrap", [1000, 1000], ("(1, 1)", "(501, 501)"));
    let pairs = [
        ("Lights Out, 4 x 5: tiles beside a set", LIGHTS_AS_TILES, LIGHTS_AS_A_SET),
        ("100 x 100 x 100 beside 1000 x 1000", &floors, &flat),
        ("1000 x 1000: wrapped beside flat", &torus, &flat),
    ];
    for (name, ours, other) in pairs {
        let mut best = [Duration::MAX; 2];
        for _ in 0..RUNS {
            best = [best[0].min(timed(ours)), best[1].min(timed(other))];
        }
        let [ours, other] = best.map(|time| time.as_secs_f64() * 1000.0);
        println!("{name:40}{ours:7.1} ms{other:7.1} ms{:6.2} times the time", ours / other);
    }
}

/// From the text to the route.
fn timed(source: &str) -> Duration {
    let started = Instant::now();
    let puzzle = Puzzle::parse("bench.maze", source);
    let [level] = puzzle.levels() else { panic!("{:?}", puzzle.diagnostics()) };
    assert!(matches!(level.solve(Limits::default()), Outcome::Solved(_)));
    started.elapsed()
}
