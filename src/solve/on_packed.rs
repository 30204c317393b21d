//! Solves a level on packed states, which serve every level and every request.

use super::answer::{Engine, KernelStats, Outcome, Solution, Storage};
use super::compiled_level::CompiledLevel;
use super::invariant_reader::conserved;
use super::listing::list;
use super::restarts::{SearchEnd, search_with_restarts};
use super::solver::Solver;
use crate::base::limits::Limit;
use crate::compile::{self, Compiled, Horizon};
use crate::language::eval::Replay;
use crate::language::model::{BodyId, State};
use crate::prove::stranded_piece;
use crate::search::algorithm::{Frontier, Layers, Verdict};
use crate::search::{Packed, Routes};

/// Solves from where `replay` stands. `horizon` says how much of a timeline to work out, if the
/// level has one.
pub fn solve(solver: &mut Solver, replay: Replay, horizon: Horizon) -> Result<Outcome, Limit> {
    let start = replay.state.clone();
    let thresholds = solver.request.thresholds;
    let rules = compile::compile(solver.world, &start, thresholds, horizon, solver.budget.limits);
    report_slowness(solver, &rules);

    let level = CompiledLevel::new(solver.world, rules.clone(), start, solver.budget.limits);
    let ending = search_with_restarts(solver, &level);
    solver.stats.storage = storage(&rules);
    solver.stats.kernel = kernel_stats(&rules);
    let (mut graph, verdict) = match ending? {
        SearchEnd::Searched { graph, verdict } => (*graph, verdict),
        SearchEnd::Decided(outcome) => return Ok(outcome),
    };
    if verdict == Verdict::Horizon {
        // A longer timeline needs a new layout, so the search begins again, and sees the same states.
        let timeline = rules.layout.timeline.as_ref().expect("only a timeline has a horizon");
        drop(graph);
        solver.budget.states = 0;
        return solve(solver, replay, Horizon::Past(timeline));
    }

    let mut outcome = solver.conclude(verdict, &mut graph, replay)?;
    match &mut outcome {
        Outcome::Solved(solution) => count_and_list(solver, &mut graph, solution)?,
        Outcome::Unsolvable(why) => {
            if let Some(dead_end) = why {
                dead_end.stranded = find_stranded_piece(solver, &rules, &level.start);
            }
            let invariants = conserved(solver, &level);
            if !invariants.is_empty() {
                why.get_or_insert_default().invariants = invariants;
            }
        }
        Outcome::Found(_) | Outcome::Stopped(_) | Outcome::Error(_) => {}
    }
    Ok(outcome)
}

/// Notes whether the rules will run slowly.
fn report_slowness(solver: &mut Solver, rules: &Compiled) {
    let obstacle = rules.task.as_ref().err();
    solver.stats.slowness = obstacle.and_then(|obstacle| obstacle.complaint(solver.world.level));
    // The progress line says why a long search is slow.
    if let Some(reason) = &solver.stats.slowness {
        solver.budget.limits.status.report_slowness(reason);
    }
}

/// How a search that has ended kept its states, and ran its rules.
fn storage(rules: &Compiled) -> Storage {
    let engine = match (&rules.kernel, &rules.task) {
        (Ok(_), Ok(_)) => Engine::Kernel,
        _ if !rules.has_bytecode() => Engine::Evaluator,
        (Ok(_), Err(_)) => Engine::KernelAndBytecode,
        (Err(_), _) => Engine::Bytecode,
    };
    Storage::Packed { bits: rules.layout.bits, engine }
}

fn kernel_stats(rules: &Compiled) -> Option<KernelStats> {
    let notes = &rules.task.as_ref().ok()?.notes;
    let kernel = rules.kernel.as_ref().ok()?;
    Some(KernelStats {
        instructions: (kernel.moves.code.len() + kernel.goal.code.len()) as u64,
        ops_and_rounds: notes.ops_and_rounds,
        table_entries: notes.table_entries,
    })
}

/// Adds to a solution the number of best routes and the first few of them, as far as requested.
fn count_and_list(
    solver: &mut Solver,
    graph: &mut Frontier<Packed>,
    solution: &mut Solution,
) -> Result<(), Limit> {
    if solver.request.count {
        solution.count = graph.count_best_routes(&mut solver.budget)?;
    }
    if solver.request.list > 0 {
        let edges = graph.best_edges(&mut solver.budget)?;
        let mut routes = Routes::along(edges, graph.space());
        solution.listed = list(solver, &mut routes, graph.bytes())?;
    }
    Ok(())
}

/// A piece that can never get to where the goal needs it.
fn find_stranded_piece(solver: &mut Solver, rules: &Compiled, start: &State) -> Option<BodyId> {
    // Of a lone piece, the cells that it reaches say it all.
    if solver.world.level.bodies.len() <= 1 {
        return None;
    }
    let task = rules.task_for_blame(solver.world, start, solver.budget.limits)?;
    solver.budget.aside(0, |budget| stranded_piece(&task, start, budget))
}
