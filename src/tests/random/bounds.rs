//! Bounds, with every table built at once: each must be consistent, and none may depend on a wording.

use std::collections::HashMap;
use std::sync::Arc;

use super::generators::random_rules::{Cast, program};
use super::generators::shapes::Shape;
use super::*;
use crate::compile;
use crate::language::eval::Machine;
use crate::language::model::State;
use crate::prove::{Prover, SearchProgress};
use crate::search::algorithm::SearchBudget;
use crate::search::{DEAD, Estimator};
use crate::solve::leave;

/// How often the prover is asked for a better heuristic.
const PAUSES: usize = 4;

/// Some of a level's states, the start first, and the moves between them.
#[derive(Default)]
pub struct Graph {
    pub states: Vec<State>,
    /// The goals, and the states in which the rules have an error.
    ends: Vec<usize>,
    edges: Vec<Edge>,
}

/// A move between two of a graph's states.
struct Edge {
    from: usize,
    cost: u64,
    to: usize,
}

impl Graph {
    pub fn new(world: &World, most_states: usize) -> Option<Graph> {
        let start = leave(world, &world.start()).ok()?.state;
        let mut numbers = HashMap::from([(start.clone(), 0)]);
        let mut machine = Machine::new(world);
        let mut graph = Graph { states: vec![start], ..Graph::default() };
        for from in 0..most_states {
            let Some(state) = graph.states.get(from).cloned() else { break };
            let Ok(is_goal) = machine.is_goal(&state) else {
                graph.ends.push(from);
                continue;
            };
            let Ok(successors) = machine.successors(&state) else {
                graph.ends.push(from);
                continue;
            };
            if is_goal {
                graph.ends.push(from);
            }
            for (_, cost, next) in successors {
                let to = *numbers.entry(next).or_insert_with_key(|next| {
                    graph.states.push(next.clone());
                    graph.states.len() - 1
                });
                graph.edges.push(Edge { from, cost, to });
            }
        }
        Some(graph)
    }

    /// The estimate of each state by each heuristic that is selected, once that is seen to be consistent.
    pub fn estimates(&self, world: &World) -> Vec<Vec<u32>> {
        let limits = Limits::default();
        let rules =
            compile::compile(world, &self.states[0], BOUNDED, compile::Horizon::None, &limits);
        let samples: Vec<u64> = self
            .states
            .iter()
            .flat_map(|state| rules.layout.packed(state))
            .collect();
        let Some(task) = rules.factored_task(world) else { return Vec::new() };
        let mut prover = Prover::new(Arc::new(task), 1, true);
        let mut budget = SearchBudget::new(&limits);
        let progress = SearchProgress { samples: &samples, cost_to_double: 1, bytes: 0 };
        let bounds: Vec<Arc<_>> = (0..PAUSES)
            .filter_map(|_| prover.improve(&progress, &mut budget).unwrap())
            .collect();
        let estimates = |bound: &dyn Estimator| {
            let mut estimates = Vec::new();
            bound.estimate(&samples, &mut estimates);
            self.assert_consistent(&estimates);
            estimates
        };
        bounds.iter().map(|bound| estimates(&**bound)).collect()
    }

    /// It follows that no dead state leads to a goal or an error, and that no estimate is too high.
    pub fn assert_consistent(&self, estimates: &[u32]) {
        for &end in &self.ends {
            assert_eq!(estimates[end], 0, "at the goal or error {:?}", self.states[end]);
        }
        for &Edge { from, cost, to } in &self.edges {
            let before = estimates[from];
            let after = estimates[to];
            assert!(
                after == DEAD || before != DEAD && u64::from(before) <= cost + u64::from(after),
                "{before} falls to {after} for {cost}, from {:?} to {:?}",
                self.states[from],
                self.states[to]
            );
        }
    }
}

fn check_random_rules(cast: Cast) {
    let seeds = cases(500);
    let mut telling = 0;
    let mut with_dead = 0;
    for seed in seeds.clone() {
        with_level(seed, &program(seed, Shape::for_seed(seed), cast), |level| {
            let world = world_of(level);
            let all = Graph::new(&world, 300)
                .map_or(Vec::new(), |graph| graph.estimates(&world))
                .concat();
            telling += u64::from(all.iter().any(|estimate| (2..DEAD).contains(estimate)));
            with_dead += u64::from(all.contains(&DEAD) && all.contains(&0));
        });
    }
    assert_coverage(
        telling * 7 > seeds.end && with_dead * 100 > seeds.end,
        &format!("{telling} tell, {with_dead} find dead states"),
    );
}

#[test]
fn every_bound_is_consistent_on_rules_for_one_piece() {
    check_random_rules(Cast::Alone);
}

#[test]
fn every_bound_is_consistent_on_rules_for_many_pieces() {
    check_random_rules(Cast::Crowd);
}

/// The best bound at the start of each program. They must all have the same least cost.
pub fn bounds_at_start(texts: &[String]) -> Vec<u32> {
    let mut bounds = Vec::new();
    let mut costs = Vec::new();
    for text in texts {
        let measure = |level: &Level| {
            let world = world_of(level);
            let estimates = Graph::new(&world, 3000).unwrap().estimates(&world);
            bounds.push(estimates.last().map_or(0, |by_state| by_state[0]));
            costs.push(run(&world, BOUNDED, Request::COST).outcome.cost().unwrap());
        };
        with_level(0, text, measure).expect(text);
    }
    assert!(costs.iter().all(|cost| *cost == costs[0]), "{costs:?}");
    bounds
}

const STORE: &str = "tile '#' wall; tile '.' is target; tile '@' holds keeper
    grid \"\"\"
        #######
        #@    #
        # $#$ #
        # $   #
        #  ...#
        #######
        \"\"\"\n";

#[test]
fn pushing_boxes_has_one_bound_in_any_wording() {
    let push = "let b = first(b in boxes: b == keeper + d); step b d; step keeper d";
    let two_moves =
        format!("move walk(d: dir) {{ step keeper d }}; move push(d: dir) {{ {push} }}");
    let all_home = "all(b in boxes: b in target)";
    let pieces = |solid, moves: &str, goal| {
        format!(
            "{STORE} tile ' '; tile '$' holds boxes; piece keeper {solid}; pieces boxes {solid}; {moves}; goal {goal}"
        )
    };
    let wordings = [
        pieces("solid", &two_moves, all_home),
        pieces("solid", &two_moves, "all(t in target: t in boxes)"),
        pieces("solid", &two_moves, "count(b in boxes: b not in target) == 0"),
        pieces("solid", &two_moves, "target - boxes == {}"),
        pieces("solid", &format!("move go(d: dir) {{ try {{ step keeper d }} else {{ {push} }} }}"), all_home),
        pieces("solid", "move go(d: dir) { for b in boxes where b == keeper + d { step b d }; step keeper d }", all_home),
        pieces(
            "solid",
            "move go(d: dir) { require keeper + d not in boxes or keeper + d * 2 not in boxes; step keeper d pushing boxes }",
            all_home,
        ),
        pieces(
            "solid",
            "move walk(d: dir) { keeper += d }; move push(b: boxes, d: dir) { require b - d == keeper; b += d; keeper += d }",
            all_home,
        ),
        pieces(
            "",
            "move go(d: dir) { step keeper d
                if keeper in boxes { require keeper + d not in boxes; step first(b in boxes: b == keeper) d } }",
            all_home,
        ),
        format!(
            "{STORE} tile ' '; tile '$' is crate; piece keeper; var boxes: set of cell = crate; goal boxes == target
            move go(d: dir) {{ step keeper d
                if keeper in boxes {{ require keeper + d not in boxes + wall; boxes -= keeper.cell; boxes += keeper + d }} }}"
        ),
        format!(
            "{STORE} tile ' '; tile '$', '*' is box; tile '*' is target; piece keeper; goal all(t in target: t in box)
            move go(d: dir) {{ step keeper d
                if keeper in box {{ let c = keeper + d; require c not in box + wall
                    keeper.symbol = if keeper in target then '.' else ' '; c.symbol = if c in target then '*' else '$' }} }}"
        ),
    ];
    // With all three boxes in one table, it is the true cost.
    assert_eq!(bounds_at_start(&wordings), [26; 11]);
}

#[test]
#[ignore = "long"]
fn sliding_tiles_have_one_bound_in_any_wording() {
    let board =
        "grid \"\"\"\n 531\n 4.2\n 687\n \"\"\"\n goal grid \"\"\"\n 123\n 456\n 78.\n \"\"\"\n";
    let pieces = |rules: &str| format!("{board} tile '.'; tile '1'..'8' holds tiles; {rules}");
    let wordings = [
        pieces("pieces tiles solid; move slide(t: tiles, d: dir) { step t d }"),
        pieces(
            "pieces tiles solid; move slide(d: dir) { step first(t in tiles: can_step(t, d)) d }",
        ),
        pieces(
            "pieces tiles; move slide(t: tiles, d: dir) { require t + d not in tiles; step t d }",
        ),
        pieces(
            "piece gap; pieces tiles solid; start gap at (2, 2)
            move slide(d: dir) { let t = first(t in tiles: t == gap + d); t = gap; step gap d }",
        ),
        format!(
            "{board} tile '.', '1'..'8'; move slide(c: cell, d: dir) {{ require c.symbol == '.'; swap c, c + d }}"
        ),
    ];
    let bounds = bounds_at_start(&wordings);
    // The tiles are 10 steps from home.
    assert!(bounds[0] > 10 && bounds == [bounds[0]; 5], "{bounds:?}");
}

#[test]
fn a_box_in_a_corner_is_blamed_with_a_bound_or_without() {
    let rules = include_str!("../../../examples/sokoban.maze")
        .split("level ")
        .next()
        .unwrap();
    let level =
        level_of(&format!("{rules} grid \"\"\"\n######\n#@  $#\n# $..#\n######\n\"\"\"")).unwrap();
    for thresholds in [PLAIN, BOUNDED] {
        let answer =
            run(&world_of(&level), thresholds, Request { explanation: true, ..Request::COST });
        let Outcome::Unsolvable(Some(why)) = answer.outcome else { panic!("it has no solution") };
        let cell = why.stranded.and_then(|body| level.start_cells(body).next());
        assert_eq!(cell, Some(crate::language::model::Cell::new(2, 5)));
        // What a bound passes over is not called unreached.
        assert_eq!(why.reached.is_some(), !thresholds.is_eager);
    }
}

#[test]
fn a_piece_that_never_moves_is_blamed_even_if_it_has_one_listed_place() {
    let level = level_of(
        "tile '.'; tile 'S' holds p; tile 'B' holds boxes; tile 'X' is t
        piece p solid; pieces boxes solid
        move slide(b: boxes, d: dir) { step b d }
        goal t
        grid \"\"\"\nSX.\n.B.\n\"\"\"",
    )
    .unwrap();
    for thresholds in [PLAIN, super::KERNEL] {
        let answer =
            run(&world_of(&level), thresholds, Request { explanation: true, ..Request::COST });
        let Outcome::Unsolvable(Some(why)) = answer.outcome else { panic!("it has no solution") };
        assert_eq!(why.stranded, Some(0));
    }
}
