//! The order of routes, on graphs that are small enough to check by eye.

use super::order::Distance;
use super::*;
use crate::base::limits::Limits;
use crate::base::search_thresholds::SearchThresholds;

/// Each edge is `(from, to, cost)`.
type EdgeList<'e> = &'e [(StateId, StateId, u64)];

fn run(mut frontier: Frontier<Listed>) -> (Verdict, Frontier<Listed>) {
    let verdict = search(&mut frontier, &mut SearchBudget::new(&Limits::default())).unwrap();
    (verdict, frontier)
}

fn graph(edges: EdgeList, goals: &[StateId]) -> Listed {
    Listed::new(8, edges.iter().copied(), goals.to_vec())
}

/// The least cost, how many routes are best, and the states that those go to first.
fn best(edges: EdgeList, goals: &[StateId]) -> (Verdict, u32, Vec<StateId>) {
    let (verdict, mut frontier) =
        run(Frontier::new(graph(edges, goals), None, SearchThresholds::USUAL));
    let best = frontier
        .best_edges(&mut SearchBudget::new(&Limits::default()))
        .unwrap();
    let firsts = (0..8).filter(|&to| best.has(0, to));
    let count = frontier
        .count_best_routes(&mut SearchBudget::new(&Limits::default()))
        .unwrap();
    (verdict, count.try_into().unwrap(), firsts.collect())
}

#[test]
fn every_shortest_route_counts() {
    let diamond = [(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 3, 1), (0, 4, 1), (4, 1, 1)];
    assert_eq!(best(&diamond, &[3]), (Verdict::Won(2), 2, vec![1, 2]));
}

#[test]
fn cost_comes_before_moves_and_moves_break_a_tie() {
    assert_eq!(best(&[(0, 2, 5), (0, 1, 2), (1, 2, 2)], &[2]), (Verdict::Won(4), 1, vec![1]));
    assert_eq!(best(&[(0, 2, 4), (0, 1, 2), (1, 2, 2)], &[2]), (Verdict::Won(4), 1, vec![2]));
    assert_eq!(best(&[(0, 3, 4), (0, 1, 2), (1, 2, 2)], &[2, 3]), (Verdict::Won(4), 1, vec![3]));
}

#[test]
fn a_circle_of_free_moves_adds_no_route() {
    let circle = [(0, 1, 0), (1, 0, 0), (1, 2, 3)];
    assert_eq!(best(&circle, &[2]), (Verdict::Won(3), 1, vec![1]));
    assert_eq!(best(&circle, &[5]), (Verdict::Exhausted, 0, vec![]));
}

#[test]
fn an_exploration_passes_the_best_goal_but_never_goes_through_one() {
    let edges = [(0, 1, 1), (1, 2, 1), (0, 3, 2), (3, 4, 7), (3, 5, 1), (5, 6, 1)];
    let (verdict, frontier) = run(Frontier::exploring(graph(&edges, &[1, 4])));
    let found = frontier.into_exploration().found;
    assert_eq!(verdict, Verdict::Exhausted);
    assert_eq!(found.states().collect::<Vec<_>>(), [0, 1, 3, 4, 5, 6]);
    assert_eq!(found.traps().collect::<Vec<_>>(), [5, 6]);
    assert_eq!(found.distance(4), Some(Distance { cost: 9, moves: 2 }));
}
