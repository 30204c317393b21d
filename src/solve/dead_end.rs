//! Why a level is unsolvable: where the player got to, and what refused its moves.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::conserved::Conserved;
use super::refusals::{Impossible, Refusal, RefusalFinder};
use crate::base::limits::Limits;
use crate::language::eval::{Stop, World, write_move};
use crate::language::model::{BodyId, Cell, Move};
use crate::search::Searched;

/// What can be said of a level that has no solution. A search under a bound passes over dead
/// states, so it can tell no more than `invariants` and `stranded`.
#[derive(Default)]
pub struct DeadEnd {
    /// What no move changes, and every goal has otherwise than the start.
    pub invariants: Vec<Conserved>,
    /// A piece that can never get to where the goal needs it.
    pub stranded: Option<BodyId>,
    /// The indexes of the cells where the player has stood.
    pub reached: Option<FixedBitSet>,
    pub nearest: Option<NearestApproach>,
    pub impossible: Vec<Impossible>,
    /// Refusals by a domain, an index or a `first`, which the author may not have meant.
    pub unforeseen: Vec<Refusal>,
}

/// The reached cell that is nearest to a goal cell, and that goal cell.
#[derive(Clone, Copy)]
pub struct NearestApproach {
    pub cell: Cell,
    pub goal: Cell,
}

impl DeadEnd {
    /// The dead end of a level whose step of `start ... leaving` is refused by `stop`.
    pub(super) fn at_the_door(world: &World, stop: Stop) -> Self {
        let topology = world.level.board.topology;
        let start = world.start();
        let mut reached = FixedBitSet::with_capacity(topology.area());
        reached.extend(topology.index(start.cell(0)));
        let refusal = Refusal { attempt: write_move(world.level, &start, &Move::Leave), stop };
        let impossible = vec![Impossible { name: "leave".into(), refusal: Some(refusal) }];
        Self { reached: Some(reached), impossible, ..Self::default() }
    }

    /// Looks at every state of a search that has found no goal.
    pub(super) fn survey(world: &World, graph: &impl Searched, limits: &Limits) -> Self {
        let level = world.level;
        let board = &level.board;
        let player = level.player();
        let mut reached = FixedBitSet::with_capacity(board.topology.area());
        let mut finder = RefusalFinder::new(world, limits);
        graph.visit_states(&mut |state| {
            if let Some(player) = player {
                reached.extend(board.topology.index(state.cell(player)));
            }
            if finder.wants_more() {
                finder.try_in(state);
            }
        });

        // The graph starts after the step of `start ... leaving`, so it may lack the first cell.
        if let Some(player) = player
            && let Some(first_cell) = level.start_cells(player).next()
        {
            reached.extend(board.index(first_cell));
        }

        Self {
            invariants: Vec::new(),
            stranded: None,
            nearest: nearest_approach(world, &reached),
            reached: Some(reached),
            unforeseen: finder.take_unforeseen(),
            impossible: finder.into_impossible(),
        }
    }
}

/// Spreads from all goal cells at once, ignoring walls, until it meets a reached cell.
fn nearest_approach(world: &World, reached: &FixedBitSet) -> Option<NearestApproach> {
    let topology = world.level.board.topology;
    let mut seen = FixedBitSet::with_capacity(topology.area());
    let mut waiting = VecDeque::new();
    for goal in world.goal_cells() {
        waiting.push_back(NearestApproach { cell: goal, goal });
    }
    while let Some(approach) = waiting.pop_front() {
        let Some(index) = topology.index(approach.cell) else { continue };
        let was_seen = seen.put(index);
        if was_seen {
            continue;
        }
        if reached.contains(index) {
            return Some(approach);
        }
        for (_, cell) in topology.neighbours(approach.cell) {
            waiting.push_back(NearestApproach { cell, goal: approach.goal });
        }
    }
    None
}
