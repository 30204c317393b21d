//! Random rules: bit planes against brute force, on every shape of board.

use fastrand::Rng;

use super::generators::random_rules::{Cast, program};
use super::generators::shapes::{Shape, Size};
use super::oracle::Oracle;
use super::*;
use crate::base::limits::MemoryPool;
use crate::compile::planes::PlaneRules;
use crate::language::eval::Machine;
use crate::solve::Storage;

/// How many programs are written for each shape, and how many of those must run on planes.
const ROUNDS: u64 = 50;
const FLOOR: u64 = 15;
const MOST_STATES: usize = 4000;

/// Returns whether planes took the rules.
fn hold_planes(level: &Level) -> bool {
    let world = world_of(level);
    if crate::compile::planes(&world, &world.start(), PLANES, u64::MAX).is_none() {
        return false;
    }
    let Some(oracle) = Oracle::new(level, MOST_STATES) else { return false };
    let planes = run(&world, PLANES, Request::ROUTE);
    let plain = run(&world, PLAIN, Request::ROUTE);
    assert_eq!(planes.outcome.route().map(texts), oracle.truth(1).first());
    assert_eq!(planes.outcome.status(), plain.outcome.status());
    assert_eq!(planes.outcome.cost(), plain.outcome.cost());
    assert_eq!(planes.stats.states, plain.stats.states);
    matches!(planes.stats.storage, Storage::Planes { .. })
}

#[test]
fn planes_agree_wherever_they_take_the_rules() {
    for (shape, number) in Shape::with_cells().into_iter().zip(0..) {
        let is_on_planes = |&round: &u64| {
            let cast = if round % 4 == 0 { Cast::Alone } else { Cast::Relative };
            let seed = round * 100 + number;
            with_level(seed, &program(seed, shape, cast), hold_planes) == Some(true)
        };
        let on_planes = cases(ROUNDS).filter(is_on_planes).count() as u64;
        assert_coverage(
            on_planes >= floor(FLOOR),
            &format!("{on_planes} on planes with {}", shape.declaration()),
        );
    }
}

/// A board of several blocks with some walls, whose goal asks for the piece's coordinates.
fn with_a_goal_of_coordinates(rng: &mut Rng, shape: Shape) -> String {
    let floors = if shape.has_floors { rng.usize(1..4) } else { 1 };
    let size = Size { floors, rows: rng.usize(1..20), cols: rng.usize(1..20) };
    // With many letters, tiles are selected cell by cell, and with few by their digits.
    let last_letter = if rng.bool() { 'c' } else { 'z' };
    let mut symbols: Vec<char> = (0..size.area())
        .map(|_| if rng.u8(..5) == 0 { '#' } else { rng.char('a'..=last_letter) })
        .collect();
    let start = rng.usize(..size.area());
    symbols[start] = 'a';

    let coordinates = if shape.has_floors { &["row", "col", "floor"][..] } else { &["row", "col"] };
    let mut comparison = || {
        let test = ["==", ">=", "<", "!=", ">"][rng.usize(..5)];
        let cell = shape.cell(size, rng.usize(..size.area()));
        let [a, b] = [(); 2].map(|()| format!("p.{}", coordinates[rng.usize(..coordinates.len())]));
        let mut numbers = vec![
            format!("{a} + n"),
            format!("{a} % 9"),
            format!("{a} + {b} - n"),
            format!("abs({a} - 2 * {b} + 5)"),
            format!("({a} - 7) * (9 - {b})"),
            format!("max({a}, -{b} + 12) - min({a}, {b})"),
            format!("({a} - 9) * 5 / {b} + sign({b} - {a})"),
            format!("({a} + 3 * {b}) % 7"),
        ];
        // Across a joined edge, neither rises nor falls with the piece's coordinates.
        if !shape.wraps_across && !shape.wraps_down {
            numbers.push(format!("distance(p, {cell})"));
            numbers.push(format!("(p - {cell}).row + (p + {cell}).col"));
        }
        format!("{} {test} {}", numbers[rng.usize(..numbers.len())], rng.usize(..15))
    };
    let goal =
        format!("{} and {} or not ({}) and n == 2", comparison(), comparison(), comparison());
    format!(
        "{}\ntile '#' wall\ntile 'a'\ntile 'b' is mud\ntile 'c'..'z'\npiece p\nvar n: 0..2 = 0
        move walk(d: dir) {{ step p d; if p in mud {{ n = (n + 1) % 3 }} }}
        grid {}\nstart {}\ngoal {goal}",
        shape.declaration(),
        shape.picture(size, &symbols),
        shape.cell(size, start),
    )
}

/// A route shows only the nearest goal, so this asks the evaluator on every open cell.
fn hold_goals(world: &World, rules: &PlaneRules) {
    let board = &world.level.board;
    let mut machine = Machine::new(world);
    for mode in &rules.modes {
        let mut state = mode.sample.clone();
        for (_, cell) in board.cells().filter(|&(_, cell)| !board.is_wall(cell)) {
            state.move_to(0, cell);
            let (block, bit) = rules.blocks.locate(cell);
            assert_eq!(Ok(mode.goal[block] & bit != 0), machine.is_goal(&state), "on {cell}");
        }
    }
}

#[test]
fn planes_take_goals_that_ask_for_rows_columns_and_floors() {
    let mut on_planes = 0;
    for seed in cases(1000) {
        let text = with_a_goal_of_coordinates(&mut Rng::with_seed(seed), Shape::for_seed(seed));
        let tested = with_level(seed, &text, |level| {
            let world = world_of(level);
            // A few goals need more boxes than their modes may have together.
            let Some(rules) = crate::compile::planes(&world, &world.start(), PLANES, u64::MAX)
            else {
                return;
            };
            on_planes += 1;
            let planes = run(&world, PLANES, Request::ROUTE);
            let plain = run(&world, PLAIN, Request::ROUTE);
            assert!(matches!(planes.stats.storage, Storage::Planes { .. }));
            assert_eq!(planes.outcome.route().map(texts), plain.outcome.route().map(texts));
            assert_eq!(planes.stats.states, plain.stats.states);
            hold_goals(&world, &rules);
        });
        assert!(tested.is_some(), "seed {seed} has an error:\n{text}");
    }
    assert_coverage(on_planes >= floor(900), &format!("{on_planes} goals on planes"));
}

#[test]
fn a_level_whose_planes_do_not_fit_in_the_memory_is_solved_on_packed_states() {
    for goal in ["(5, 4)", "distance(p, (5, 5)) <= 1"] {
        let text = format!(
            "tile '.'; piece p facing E; move go(t: turn) {{ step p p.heading + t }}
             grid 1000 x 1000 of '.'; start (1, 1); goal {goal}"
        );
        let level = level_of(&text).unwrap();
        let world = world_of(&level);
        let is_on_planes = |bytes| {
            let limits = Limits { memory: Some(MemoryPool::new(bytes)), ..Limits::default() };
            let answer = solve(&world, Request::ROUTE, &limits);
            assert_eq!(answer.outcome.cost(), Some(7), "with {bytes} bytes");
            matches!(answer.stats.storage, Storage::Planes { .. })
        };
        // Each of 16,003 blocks has an item of 64 bytes, and 16 gates that count as much each.
        let at_start = 16_003 * 17 * 64;
        assert!(!is_on_planes(at_start - 1));
        assert!(is_on_planes(at_start + 10_000));
    }
}

#[test]
fn a_limit_on_states_stops_planes_in_a_corridor_where_it_stops_packed_states() {
    let text = "tile '.'; piece p; move walk(d: dir) { step p d }
        grid 1 x 100 of '.'; start (1, 1); goal (1, 100)";
    let level = level_of(text).unwrap();
    let world = world_of(&level);
    for most in 1..100 {
        let limits = Limits { states: Some(most), ..Limits::default() };
        let [planes, plain] = [PLANES, PLAIN].map(|thresholds| {
            match solve(&world, Request { thresholds, ..Request::ROUTE }, &limits).outcome {
                Outcome::Stopped(stopped) => Some((stopped.states, stopped.ruled_out)),
                _ => None,
            }
        });
        assert_eq!(planes, plain);
    }
}
