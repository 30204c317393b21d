//! Compiles a level's rules for a search of packed states: a layout, a task, its kernel, and bytecode.

use std::sync::{Arc, OnceLock};

use super::bytecode::{self, Bytecode};
use super::division::{Division, divide};
use super::factor::factor;
use super::kernel::Kernel;
use super::layout::{Mobility, Planner};
use super::normal::normalise;
use super::task::{FactoredTask, Layout, LeftOut, Obstacle, Op, Task, Term};
use super::thresholds::Thresholds;
use super::timeline::Horizon;
use super::translate::{self, Survey};
use crate::base::costs::Costs;
use crate::base::limits::Limits;
use crate::language::eval::{Machine, World};
use crate::language::model::{Domain, Expr, ExprKind, Move, Rules, Scalar, State, Value};

/// All that is worked out once for a level. It never changes, so threads can share it.
pub struct Compiled {
    pub layout: Arc<Layout>,
    /// The one translation of the rules, from which both the kernel and any bound are made.
    pub task: Result<Task, Obstacle>,
    /// Without one, the bytecode takes every state.
    pub kernel: Result<Kernel, Obstacle>,
    /// The rules that the bytecode runs even in the states that the kernel takes.
    pub left_out: LeftOut,
    bytecode: LazyBytecode,
    pub thresholds: Thresholds,
    pub costs: Costs,
    /// The moves to try, if they are the same in every state.
    pub choices: Option<Vec<Move>>,
}

/// Most levels never need their bytecode, so it is written when a thread first asks for it.
struct LazyBytecode {
    timed_stretches: Vec<usize>,
    written: OnceLock<Option<Bytecode>>,
}

/// A layout, and the task on it if there is one.
struct LaidOut {
    layout: Arc<Layout>,
    task: Result<Task, Obstacle>,
}

/// Compiles the rules for a search from `start`. `limits` only cut short a long timeline.
pub fn compile(
    world: &World,
    start: &State,
    thresholds: Thresholds,
    horizon: Horizon,
    limits: &Limits,
) -> Arc<Compiled> {
    let planner = Planner::new(world, start, thresholds, horizon, limits);
    let LaidOut { layout, task } = lay_out_and_translate(&planner, thresholds);
    let Division { kernel, left_out } = divide(&planner, &layout, &task, thresholds);
    let timed_stretches = planner.timed_stretches().to_vec();
    Arc::new(Compiled {
        layout,
        kernel,
        left_out,
        bytecode: LazyBytecode { timed_stretches, written: OnceLock::new() },
        thresholds,
        costs: costs(&world.level.rules, task.as_ref().ok()),
        choices: fixed_choices(&mut Machine::new(world), start),
        task,
    })
}

impl Compiled {
    /// All the rules as bytecode. `None` if they are too large even for that.
    pub fn bytecode(&self, world: &World) -> Option<&Bytecode> {
        let LazyBytecode { timed_stretches, written } = &self.bytecode;
        let write =
            || bytecode::compile(world, &normalise(world.level), timed_stretches, self.thresholds);
        written.get_or_init(write).as_ref()
    }

    /// Whether the bytecode has been asked for, and there is some.
    pub fn has_bytecode(&self) -> bool {
        self.bytecode.written.get().is_some_and(Option::is_some)
    }

    /// The task in the form that `prove` reads, on the same packed states. `None` if the rules are
    /// too large, or a proof could see nothing of what they do.
    pub fn factored_task(&self, world: &World) -> Option<FactoredTask> {
        match &self.task {
            Ok(task) if hangs_on_floods(task) => None,
            Ok(task) => factor(world, task),
            // The search of a small level needs no task, but the reason why it has failed may.
            Err(Obstacle::TooSmall) if self.layout.timeline.is_none() => factor(
                world,
                &translate::task_without_timeline(world, &self.layout, LeftOut::NOTHING).ok()?,
            ),
            Err(_) => None,
        }
    }

    /// The goal alone in that form, for rules whose moves are too large.
    pub fn factored_goal(&self, world: &World) -> Option<FactoredTask> {
        if self.layout.timeline.is_some() {
            return None;
        }
        let left_out =
            LeftOut { moves: (0..world.level.rules.moves.len()).collect(), has_goal: false };
        factor(world, &translate::task_without_timeline(world, &self.layout, &left_out).ok()?)
    }

    pub fn is_too_small_for_a_kernel(&self) -> bool {
        matches!(self.task, Err(Obstacle::TooSmall))
    }

    /// Like `factored_task`, but perhaps on other packed states, for finding a piece to blame. Where no listed
    /// place meets the goal, the goal is plainly false and names no piece. So the rules are then
    /// translated again, with every piece free to be anywhere.
    pub fn task_for_blame(
        &self,
        world: &World,
        start: &State,
        limits: &Limits,
    ) -> Option<FactoredTask> {
        let has_lost_goal = self.task.as_ref().is_ok_and(|task| task.goal == Term::FALSE);
        if !has_lost_goal || self.layout.timeline.is_some() {
            return self.factored_task(world);
        }
        let planner = Planner::new(world, start, self.thresholds, Horizon::None, limits);
        let translation = translate::task(&planner, &planner.layout(None), self.thresholds).ok()?;
        factor(world, &translation.task)
    }
}

/// Chooses the smallest layout that is proved to hold every state, and translates the rules for it.
/// There is just a layout if the rules are too large to unroll, or the level too small to repay it.
fn lay_out_and_translate(planner: &Planner, thresholds: Thresholds) -> LaidOut {
    let unconfined = planner.layout(None);
    if unconfined.bits < thresholds.bits_for_kernel {
        return LaidOut { layout: unconfined, task: Err(Obstacle::TooSmall) };
    }
    let loose = planner.layout(Some(&Mobility::from_usage(planner.world.level)));

    // A first look at the rules shows which way each piece can go, and so where it can never be.
    let surveys = if planner.count_pieces() > 1 { &Survey::QUICKEST_FIRST[..] } else { &[] };
    let mut disproved = None;
    for &survey in surveys {
        let mobility = match translate::survey(planner, &loose, survey, thresholds) {
            Ok(mobility) => mobility,
            Err(obstacle) => return LaidOut { layout: loose, task: Err(obstacle) },
        };
        if mobility.is_partial || disproved.as_ref() == Some(&mobility) {
            break;
        }
        // The survey is a guess. The whole translation proves it, if it finds no other way to go.
        let tight = planner.layout(Some(&mobility));
        let Ok(translation) = translate::task(planner, &tight, thresholds) else { break };
        if mobility.covers(&translation.mobility) {
            return LaidOut { layout: tight, task: Ok(translation.task) };
        }
        disproved = Some(mobility);
    }
    let task = translate::task(planner, &loose, thresholds).map(|translation| translation.task);
    LaidOut { layout: loose, task }
}

/// Whether a flood decides every change that any move makes, as where a region says which pieces
/// move. No proof sees into a flood, so it would spend several times the search's work in vain.
fn hangs_on_floods(task: &Task) -> bool {
    let mut reads_flood: Vec<bool> = Vec::with_capacity(task.circuit.len());
    for op in &task.circuit {
        let reads_one = op.operands().filter_map(Term::wire).any(|wire| reads_flood[wire]);
        reads_flood.push(reads_one || matches!(op, Op::Flood(_)));
    }
    let effects = task.operators.iter().flat_map(|operator| &operator.effects);
    let mut values = effects.map(|&(_, value)| value.wire()).peekable();
    values.peek().is_some() && values.all(|wire| wire.is_some_and(|wire| reads_flood[wire]))
}

/// What is known of the costs of all moves, from the task or else from the rules as written.
pub fn costs(rules: &Rules, task: Option<&Task>) -> Costs {
    let written_costs = || rules.moves.iter().filter_map(|rule| rule.cost.as_ref());
    if written_costs().next().is_none() {
        return Costs::AllOne;
    }
    let is_positive =
        |cost: &Expr| matches!(cost.kind, ExprKind::Constant(Value::Scalar(Scalar::Int(1..))));
    match task {
        Some(task) => Costs::AtLeast(task.least_cost),
        None if written_costs().all(is_positive) => Costs::AtLeast(1),
        None => Costs::AtLeast(0),
    }
}

/// The moves to try, if no parameter's domain reads the state.
pub fn fixed_choices(machine: &mut Machine, start: &State) -> Option<Vec<Move>> {
    let rules = &machine.level.rules;
    let is_fixed = |domain: &Domain| matches!(domain, Domain::Values(set) if rules.is_fixed(set));
    if !rules.moves.iter().flat_map(|rule| &rule.params).all(is_fixed) {
        return None;
    }
    let mut choices = Vec::new();
    machine.choices(start, &mut choices).ok()?;
    Some(choices)
}
