//! Solves a level on bit planes.

use super::answer::{Outcome, Storage};
use super::solver::Solver;
use crate::base::limits::Limit;
use crate::compile::planes::PlaneRules;
use crate::language::eval::Replay;
use crate::search::planes::Planes;

/// The memory that `solve` takes before its first layer.
pub fn bytes_at_start(rules: &PlaneRules) -> u64 {
    if is_bundled(rules) {
        Planes::<4>::bytes_at_start(rules)
    } else {
        Planes::<1>::bytes_at_start(rules)
    }
}

/// Solves from where `replay` stands.
pub fn solve(solver: &mut Solver, rules: PlaneRules, replay: Replay) -> Result<Outcome, Limit> {
    if is_bundled(&rules) {
        solve_in_bundles::<4>(solver, rules, replay)
    } else {
        solve_in_bundles::<1>(solver, rules, replay)
    }
}

/// Four modes fill a vector. A lone mode would leave three quarters of the memory unused.
fn is_bundled(rules: &PlaneRules) -> bool {
    rules.modes.len() > 1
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
    solver.conclude(verdict, &mut planes, replay)
}
