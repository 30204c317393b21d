//! The figure on graphs that are small enough to work out by hand, and what holds of every graph.

use fastrand::Rng;

use super::*;
use crate::base::limits::MemoryPool;
use crate::compile::compact_world;
use crate::solve::explore;
use crate::tests::fixtures::level_of;
use crate::tests::scale::cases;

/// Each edge is `(from, to)`. State 0 is the start.
fn rated(edges: &[(StateId, StateId)], goal: StateId) -> Option<f64> {
    let mut edges: Vec<_> = edges.iter().map(|&(from, to)| Edge { from, to }).collect();
    edges.sort_by_key(|edge| edge.to);
    let states = edges.last().map_or(1, |edge| edge.to as usize + 1);
    rate(states, &edges, vec![goal], &Limits::default()).unwrap()
}

#[track_caller]
fn assert_rated(edges: &[(StateId, StateId)], goal: StateId, wanted: f64) {
    let found = rated(edges, goal).unwrap();
    assert!((found - wanted).abs() < 1e-5, "{found} is not {wanted}");
}

/// How likely a wrong move is, beside a right one, so many moves from the goal.
fn lapse(distance: u32) -> f64 {
    f64::from(distance) / f64::from(distance + 25)
}

fn of_text(text: &str, limits: &Limits) -> Result<Option<f64>, Limit> {
    let level = level_of(text).unwrap();
    let world = compact_world(&level);
    let explored = explore(&world, limits).map_err(|stopped| stopped.limit)?;
    explored.map_or(Ok(None), |explored| difficulty_of(&world, &explored, limits))
}

/// An empty room, to be crossed from corner to corner by these moves.
fn room(rows: u32, cols: u32, moves: &str) -> String {
    format!(
        "tile '.'\npiece hero\n{moves}\n\
         grid {rows} x {cols} of '.'\nstart (1, 1)\ngoal ({rows}, {cols})\n"
    )
}

const WALK: &str = "move walk(d: dir) { step hero d }";

#[test]
fn a_won_start_takes_no_moves() {
    assert_eq!(rated(&[], 0), Some(0.0));
}

#[test]
fn a_corridor_takes_its_length() {
    let length = 100_000;
    let forward = (0..length).map(|state| (state, state + 1));
    let backward = (1..length).map(|state| (state, state - 1));
    let edges: Vec<_> = forward.chain(backward).collect();
    assert_eq!(rated(&edges, length), Some(f64::from(length)));
}

#[test]
fn equally_good_moves_waste_nothing() {
    assert_eq!(rated(&[(0, 1), (0, 2), (1, 0), (2, 0), (1, 3), (2, 3)], 3), Some(2.0));
}

#[test]
fn a_blind_alley_takes_what_a_random_walk_would() {
    // With p for the chance of the wrong move, x = (1 - p) + p (2 + x).
    let chance = lapse(1) / (1.0 + lapse(1));
    assert_rated(&[(0, 1), (0, 2), (2, 0)], 1, (1.0 + chance) / (1.0 - chance));

    let deeper = [(0, 1), (0, 2), (2, 0), (2, 3), (3, 2)];
    assert_rated(&deeper, 1, 1.0 + lapse(1) * (2.0 + lapse(2) * 2.0));
}

#[test]
fn a_move_that_gains_nothing_is_one_move() {
    assert_rated(&[(0, 1), (0, 2), (2, 1)], 1, 1.0 + lapse(1));
}

#[test]
fn more_right_moves_make_a_wrong_one_rarer() {
    let edges = [(0, 1), (0, 2), (1, 3), (2, 3), (0, 4)];
    assert_rated(&edges, 3, 2.0 + lapse(2) * 2.0 / 2.0);
}

#[test]
fn a_trap_is_searched_and_undone() {
    // State 2 is a trap with two ways on, of which one goes further and then round in a circle.
    let edges = [(0, 1), (0, 2), (2, 3), (2, 4), (4, 5), (5, 2)];
    let search = 0.9 * (2.0 + 2.0 + 0.9 * 2.0);
    assert_rated(&edges, 1, 1.0 + lapse(1) * (2.0 + search));
}

#[test]
fn the_entrances_of_a_trap_share_it() {
    let edges = [(0, 1), (1, 2), (0, 3), (1, 3), (3, 4)];
    let detour = 2.0 + 0.9 * 2.0 / 2.0;
    assert_rated(&edges, 2, 2.0 + (lapse(2) + lapse(1)) * detour);
}

#[test]
fn idle_and_repeated_moves_do_not_count() {
    let plain = [(0, 1), (0, 2), (2, 0)];
    let wordy = [(0, 1), (0, 0), (0, 2), (0, 1), (2, 2), (0, 2), (2, 0), (0, 2)];
    assert_eq!(rated(&wordy, 1), rated(&plain, 1));
}

#[test]
fn one_way_moves_do_not_make_it_exponential() {
    // Three corridors lead to the goal, and each state may slip one step back in any of them.
    let length: StateId = 1000;
    let goal = 3 * length;
    let mut edges = Vec::new();
    for state in 0..goal {
        edges.push((state, goal.min(state + 3)));
        if let Some(behind) = (state / 3).checked_sub(1) {
            edges.extend((0..3).map(|corridor| (state, 3 * behind + corridor)));
        }
    }
    let figure = rated(&edges, goal).unwrap();
    assert!(figure < f64::from(length) * 2.0 * edges.len() as f64, "{figure}");
}

#[test]
fn the_numbers_of_the_states_do_not_matter() {
    for seed in cases(2000) {
        let mut rng = Rng::with_seed(seed);
        let goal = rng.u32(2..60);
        let mut edges: Vec<_> = (1..=goal).map(|state| (rng.u32(..state), state)).collect();
        for _ in 0..rng.u32(..3 * goal) {
            edges.push((rng.u32(..goal), rng.u32(..=goal)));
        }
        let figure = rated(&edges, goal).unwrap();

        let mut numbers: Vec<StateId> = (0..=goal).collect();
        rng.shuffle(&mut numbers[1..]);
        for (from, to) in &mut edges {
            *from = numbers[*from as usize];
            *to = numbers[*to as usize];
        }
        rng.shuffle(&mut edges);
        assert_eq!(rated(&edges, numbers[goal as usize]), Some(figure), "seed {seed}");
    }
}

#[test]
fn an_empty_room_is_easier_than_a_corridor_of_half_its_cells() {
    let figure = of_text(&room(10, 10, WALK), &Limits::default()).unwrap().unwrap();
    assert!((18.0..25.0).contains(&figure), "{figure}");
    assert_eq!(of_text(&room(1, 50, WALK), &Limits::default()), Ok(Some(49.0)));
}

#[test]
fn costs_do_not_matter() {
    let plain = of_text(&room(4, 5, WALK), &Limits::default());
    let unequal = "move across(d: {E, W}) cost 0 { step hero d }\n\
                   move along(d: {N, S}) cost 1000 { step hero d }";
    assert_eq!(of_text(&room(4, 5, unequal), &Limits::default()), plain);
}

#[test]
fn the_step_that_leaves_the_start_counts() {
    let text = room(1, 5, WALK).replace("start (1, 1)", "start (1, 1) leaving E");
    let figure = of_text(&text, &Limits::default()).unwrap().unwrap();
    assert!((4.0..5.0).contains(&figure), "{figure}");
}

#[test]
fn an_unsolvable_level_has_no_figure() {
    let text = room(2, 2, "move walk { step hero E }");
    assert_eq!(of_text(&text, &Limits::default()), Ok(None));
}

#[test]
fn a_limit_is_reported_as_one() {
    let few_states = Limits::default().at_most_states(10);
    assert_eq!(of_text(&room(10, 10, WALK), &few_states), Err(Limit::States));

    let no_memory = Limits { memory: Some(MemoryPool::new(1)), ..Limits::default() };
    assert_eq!(rate(1, &[], vec![0], &no_memory), Err(Limit::Memory));
}
