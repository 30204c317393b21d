//! The count of essentially different solutions, against a list of all the best ones.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::generators::random_rules::{Cast, program};
use super::generators::shapes::Shape;
use super::*;
use crate::language::eval::Machine;
use crate::language::model::{Move, State};
use crate::search::WholeGraph;
use crate::search::algorithm::StateId;
use crate::solve::explore;
use crate::tools::analysis::{DistinctCount, distinct_solutions, distinct_solutions_within};

const MOST_STATES: u64 = 1500;
const MOST_SOLUTIONS: usize = 200;

/// Rules in which many moves commute, each with the symbols to strew on its board.
const PUZZLES: [(&str, &str); 5] = [
    ("piece p; move walk(d: dir) { step p d }; start (1, 1); goal (4, 5)", "......#"),
    (
        "piece p; move walk(d: dir) cost if d == E then 2 else 0 { step p d }; start (1, 1); goal p.col == 5",
        ".....#",
    ),
    (
        "tile 'o' holds g; pieces g solid; move go(m: g, d: dir) { step m d }; goal count(m in g: m.row == 4) == 2",
        "......###o",
    ),
    (
        "tile 'o' holds g; pieces g; move go(m: g, d: {E, S}) { step m d }; goal count(m in g: m.col == 5) == 2",
        ".......#o",
    ),
    (
        "tile 'o' holds g; piece p solid; pieces g solid; move go(d: dir) { step p d pushing g }; start (1, 1); goal (4, 5)",
        ".......#o",
    ),
];

fn strewn_puzzle(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let (rules, symbols) = PUZZLES[seed as usize % PUZZLES.len()];
    let mut text = format!("tile '.'; tile '#' wall\n{rules}\ngrid \"\"\"\n");
    for _ in 0..4 {
        text.extend((0..5).map(|_| char::from(symbols.as_bytes()[rng.usize(..symbols.len())])));
        text.push('\n');
    }
    text + "\"\"\""
}

/// The states that some moves pass through, if they can all be made.
fn path_of(world: &World, graph: &WholeGraph, moves: &[Move]) -> Option<Vec<StateId>> {
    let mut machine = Machine::new(world);
    let mut state: State = world.start();
    let mut path = Vec::new();
    for choice in moves {
        let successors = machine.successors(&state).ok()?;
        (_, _, state) = successors.into_iter().find(|(own, ..)| own == choice)?;
        path.push(graph.id_of(&state)?);
    }
    Some(path)
}

/// Exchanges each two neighbours of each route, and counts the classes that this leaves.
fn count_classes(world: &World, graph: &WholeGraph, routes: &[Route]) -> u64 {
    let moves_of = |route: &Route| route.moves().map(|taken| taken.choice.clone()).collect();
    let lists: Vec<Vec<Move>> = routes.iter().map(moves_of).collect();
    let paths: Vec<_> = lists
        .iter()
        .map(|moves| path_of(world, graph, moves).unwrap())
        .collect();
    let mut classes: HashMap<&Vec<StateId>, usize> = paths.iter().zip(0..).collect();
    for (moves, path) in lists.iter().zip(&paths) {
        for second in 1..moves.len() {
            let mut exchanged = moves.clone();
            exchanged.swap(second - 1, second);
            if !lists.iter().any(|list| list.starts_with(&exchanged[..=second])) {
                continue;
            }
            // Interchangeable pieces may have changed places, so the rest is known by its states.
            let mut other = path_of(world, graph, &exchanged[..=second]).unwrap();
            if other[second] != path[second] {
                continue;
            }
            other.extend(&path[second + 1..]);
            let kept = classes[path];
            let merged = classes[&other];
            for class in classes.values_mut().filter(|class| **class == merged) {
                *class = kept;
            }
        }
    }
    classes.into_values().collect::<BTreeSet<_>>().len() as u64
}

/// Returns whether the level has several classes, and more routes than that.
fn hold_count(level: &Level, world: &World) -> Option<bool> {
    let limits = Limits::default().at_most_states(MOST_STATES);
    let explored = explore(world, &limits).ok()??;
    let graph = &explored.graph;
    let request = Request { list: MOST_SOLUTIONS, ..Request::ROUTE };
    let Outcome::Solved(solution) = solve(world, request, &limits).outcome else { return None };
    // A new member has no identity that a list of moves could keep.
    let adds = level.fresh_names.iter().any(Option::is_some);
    if solution.listed.len() == MOST_SOLUTIONS || graph.fault.is_some() || adds {
        return None;
    }
    let count = count_classes(world, graph, &solution.listed);
    assert_eq!(
        distinct_solutions(world, graph, &limits),
        Ok(DistinctCount { count, is_exact: true })
    );

    let cramped = distinct_solutions_within(world, graph, 0, &limits).unwrap();
    assert!(if cramped.is_exact { cramped.count == count } else { cramped.count <= count });
    Some(1 < count && count < solution.listed.len() as u64)
}

#[test]
fn distinct_solutions_agree_with_brute_force() {
    let mut mixed = 0;
    for seed in cases(600) {
        let random = program(seed, Shape::for_seed(seed), Cast::Crowd);
        for text in [strewn_puzzle(seed), random] {
            let held = with_level(seed, &text, |level| hold_count(level, &world_of(level)));
            mixed += u64::from(held.flatten() == Some(true));
        }
    }
    assert_coverage(
        mixed > floor(20),
        &format!("only {mixed} levels had classes of several routes"),
    );
}
