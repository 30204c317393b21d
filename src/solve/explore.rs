//! The same search, run on past the goal until every reachable state is known.

use super::leave::leave;
use crate::base::limits::{Limits, Stopped};
use crate::compile::{self, Horizon, Thresholds};
use crate::language::eval::{Replay, World};
use crate::language::model::Route;
use crate::search::algorithm::SearchBudget;
use crate::search::{Indexing, Packed, WholeGraph};

/// A level's whole state graph.
pub struct Explored<'w, 'l> {
    world: &'w World<'l>,
    /// It starts after the step of `start ... leaving`, if there is one.
    pub graph: WholeGraph<'w, 'l>,
}

/// Finds every reachable state. `None` if the step of `start ... leaving` fails,
/// so that there is no graph.
pub fn explore<'w, 'l>(
    world: &'w World<'l>,
    limits: &'w Limits,
) -> Result<Option<Explored<'w, 'l>>, Stopped> {
    explore_with(world, Thresholds::USUAL, limits)
}

/// As `explore`, for a caller that knows better how the rules are run most quickly.
pub fn explore_with<'w, 'l>(
    world: &'w World<'l>,
    thresholds: Thresholds,
    limits: &'w Limits,
) -> Result<Option<Explored<'w, 'l>>, Stopped> {
    let Ok(Replay { state, .. }) = leave(world, &world.start()) else { return Ok(None) };
    let rules = compile::compile(world, &state, thresholds, Horizon::None, limits);
    let mut budget = SearchBudget::new(limits);
    let packed = Packed::new(world, rules, &state, Indexing::Hashed, limits);
    match WholeGraph::explore(packed, &mut budget) {
        Ok(graph) => Ok(Some(Explored { world, graph })),
        // This search does not end at a solution, so it has ruled none out.
        Err(limit) => Err(Stopped { ruled_out: None, ..budget.stopped(limit) }),
    }
}

impl Explored<'_, '_> {
    /// The first of the best routes to the nearest state from which the goal cannot be reached.
    pub fn route_into_trap(&self) -> Option<Route> {
        let mut replay = leave(self.world, &self.world.start()).ok()?;
        self.graph.routes_to_nearest_trap()?.follow_first(&mut replay);
        Some(replay.route)
    }
}
