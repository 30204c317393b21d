//! Why a level is unsolvable: where the player got to, and what refused its moves.

use fixedbitset::FixedBitSet;

use super::refusals::{Impossible, Refusal, Refusals};
use crate::base::limits::Limits;
use crate::language::eval::{Stop, World, write_move};
use crate::language::model::{BodyId, Cell, Move};
use crate::search::Searched;

/// A search under a bound passes over dead states, so it can tell no more than `stranded`.
#[derive(Default)]
pub struct DeadEnd {
    /// A piece that can never get to where the goal needs it.
    pub stranded: Option<BodyId>,
    /// By cell index: where the player has stood.
    pub reached: Option<FixedBitSet>,
    /// The reached cell that is nearest to a goal cell, and that goal cell.
    pub nearest: Option<(Cell, Cell)>,
    pub impossible: Vec<Impossible>,
    /// Refusals by a domain, an index or a `first`, which the author may not have meant.
    pub unforeseen: Vec<Refusal>,
}

impl DeadEnd {
    /// The step of `start ... leaving` was refused.
    pub(super) fn at_the_door(world: &World, stop: Stop) -> Self {
        let level = world.level;
        let start = world.start();
        let mut reached = FixedBitSet::with_capacity(level.board.topology.area());
        reached.extend(level.board.topology.index(start.cell(0)));
        let refusal = Some((write_move(level, &start, &Move::Leave), stop));
        let impossible = vec![Impossible { name: "leave".into(), refusal }];
        Self { reached: Some(reached), impossible, ..Self::default() }
    }

    pub(super) fn survey(world: &World, graph: &impl Searched, limits: &Limits) -> Self {
        let level = world.level;
        let board = &world.level.board;
        let mut reached = FixedBitSet::with_capacity(board.topology.area());
        let mut refusals = Refusals::new(world, limits);
        graph.visit_states(&mut |state| {
            reached.extend(
                level
                    .player()
                    .and_then(|player| board.topology.index(state.cell(player))),
            );
            // A limit leaves the moves unjudged; the level is still proved unsolvable.
            if refusals.wants_more() {
                refusals.try_in(state);
            }
        });
        reached.extend(
            level
                .player()
                .and_then(|player| board.index(level.start_cells(player).next()?)),
        );
        let nearest = nearest(world, &reached);
        let (impossible, unforeseen) = refusals.finish();
        Self { stranded: None, reached: Some(reached), nearest, impossible, unforeseen }
    }
}

/// Spreads from all goal cells at once, ignoring walls, until it meets a reached cell.
fn nearest(world: &World, reached: &FixedBitSet) -> Option<(Cell, Cell)> {
    let board = &world.level.board;
    let mut seen = FixedBitSet::with_capacity(board.topology.area());
    let mut waiting: std::collections::VecDeque<_> =
        world.goal_cells().into_iter().map(|goal| (goal, goal)).collect();
    while let Some((cell, goal)) = waiting.pop_front() {
        let Some(index) = board.topology.index(cell).filter(|&index| !seen.put(index)) else {
            continue;
        };
        if reached.contains(index) {
            return Some((cell, goal));
        }
        waiting.extend(board.topology.neighbours(cell).map(|(_, next)| (next, goal)));
    }
    None
}
