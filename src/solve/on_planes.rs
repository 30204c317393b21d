//! Solves a level on bit planes.

use super::answer::{Outcome, Storage};
use super::on_packed;
use super::solver::Solver;
use crate::base::limits::Limit;
use crate::compile::Horizon;
use crate::compile::planes::PlaneRules;
use crate::language::eval::Replay;
use crate::search::algorithm::Verdict;
use crate::search::planes::Planes;

/// A board of fewer cells is searched again in a moment.
const LEAST_AREA_TO_EXPLAIN: usize = 48 * 48;

/// Solves from where `replay` stands.
pub fn solve(solver: &mut Solver, rules: PlaneRules, replay: Replay) -> Result<Outcome, Limit> {
    // Four modes fill a vector. A lone mode would leave three quarters of the memory unused.
    if rules.modes.len() == 1 {
        solve_in_bundles::<1>(solver, rules, replay)
    } else {
        solve_in_bundles::<4>(solver, rules, replay)
    }
}

/// Works on `L` modes at a time.
fn solve_in_bundles<const L: usize>(
    solver: &mut Solver,
    rules: PlaneRules,
    replay: Replay,
) -> Result<Outcome, Limit> {
    let modes = rules.modes.len();
    let mut planes = Planes::<L>::new(rules, solver.request.route);
    solver.stats.storage = Storage::Planes { bits: planes.bits_per_state(), modes };
    let verdict = solver.search(&mut planes)?;

    // Packed states keep the order in which they were found, so the refusals that their explanation
    // quotes are those nearest to the start.
    let is_small = solver.world.level.board.topology.area() < LEAST_AREA_TO_EXPLAIN;
    if verdict == Verdict::Exhausted && solver.request.explanation && is_small {
        solver.budget.states = 0;
        return on_packed::solve(solver, replay, Horizon::First);
    }
    solver.conclude(verdict, &mut planes, replay)
}
