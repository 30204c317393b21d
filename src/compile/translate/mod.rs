//! From a level's rules to its task, by running them once on a symbolic state.
//!
//! The files mirror those of `eval`. Where the evaluator has a value, the translator has a `Term`:
//! a constant, or a wire of the circuit that it is building. Where the evaluator takes a branch,
//! the translator takes both, and notes which states go down each. Those states are its *lanes*,
//! since a kernel will hold one in each lane of a batch.
//!
//! For `if lit { n += 1 }`, the terms `lit` and `n` are read into wires, the body gives
//! `Add(n, 1)` and narrows its lanes to those where that fits the domain, and the paths join as
//! `n := Select(lit, Add(n, 1), n)`. `docs/architecture.md` prints a whole task.
//!
//! Parameters and most loops are unrolled. Rules that would take too many ops get no task.

mod board;
mod circuit;
mod domain;
mod expression;
mod lists;
mod locals;
mod loops;
mod members;
mod motion;
mod moves;
mod occupancy;
mod order;
mod paths;
mod points;
mod pushing;
mod reach;
mod scalars;
mod sets;
mod sparse;
mod state;
mod statement;
mod tile_slots;
mod tiles;
mod timed;
mod translator;
mod value;
mod variables;

use std::sync::Arc;

use super::layout::{Mobility, Planner};
use crate::compile::task::{Layout, Obstacle, Task, Term};
use crate::language::eval::World;
use crate::language::model::Stmt;
use translator::{Purpose, Translator};

/// Wider states are mostly copying, which a kernel does no faster.
const MOST_WORDS: usize = 32;
/// How far loops are unrolled, and whether the circuit has loops for the rest: less, and not, if
/// the rules would otherwise take too many ops. Tests unroll little, so that loops really run.
const LOOPS: [(usize, bool); 4] =
    [(if cfg!(test) { 2 } else { 64 }, true), (4, true), (64, false), (4, false)];

/// The task, and how it moves the pieces.
pub fn task(plan: &Planner, layout: &Arc<Layout>) -> Result<(Task, Mobility), Obstacle> {
    whole((plan.world, timed_stretches(plan)), layout, Purpose::Kernel)
}

/// There is none with a timeline, whose slots no bound could read.
pub fn outline(world: &World, layout: &Layout) -> Option<Task> {
    let fits = layout.words <= MOST_WORDS && layout.timeline.is_none();
    let refined = fits.then(|| super::layout::refined(world, layout))?;
    Some(whole((world, &[]), &Arc::new(refined), Purpose::Outline).ok()?.0)
}

/// How the rules seem to move the pieces, judging by one member of each class.
pub fn survey(plan: &Planner, layout: &Layout) -> Result<Mobility, Obstacle> {
    attempts((plan.world, timed_stretches(plan)), layout, Purpose::Survey, |translator| {
        if translator.circuit.has_failed {
            Err(translator.at_hand)
        } else {
            Ok(translator.found.mobility)
        }
    })
}

fn timed_stretches<'p>(plan: &'p Planner) -> &'p [&'p [Stmt]] {
    plan.timed.as_ref().map_or(&[], |timed| &timed.autonomy.stretches)
}

fn whole(
    rules: (&World, &[&[Stmt]]),
    layout: &Arc<Layout>,
    purpose: Purpose,
) -> Result<(Task, Mobility), Obstacle> {
    attempts(rules, layout, purpose, |translator| {
        let tiles = Arc::new(translator.padded_tiles());
        let Translator { circuit, found, fallback: goal_fallback, at_hand, .. } = translator;
        let task = Task {
            layout: layout.clone(),
            circuit: circuit.finish().ok_or(at_hand)?,
            operators: found.operators,
            moves_fallback: found.moves_fallback,
            goal: found.goal,
            goal_fallback,
            errors: found.errors.into_iter().collect(),
            tiles,
            least_cost: found.least_cost,
        };
        Ok((task, found.mobility))
    })
}

/// Finishes the first translation that does not fail, or else the last.
fn attempts<T>(
    (world, timed): (&World, &[&[Stmt]]),
    layout: &Layout,
    purpose: Purpose,
    finish: impl FnOnce(Translator) -> Result<T, Obstacle>,
) -> Result<T, Obstacle> {
    let mut ways = LOOPS
        .into_iter()
        .filter(|&(_, may_loop)| !may_loop || purpose != Purpose::Outline)
        .peekable();
    while let Some(loops) = ways.next().filter(|_| layout.words <= MOST_WORDS) {
        let mut translator = Translator::new((world, timed), layout, purpose, loops);
        translator.load();
        translator.moves();
        if purpose != Purpose::Survey {
            translator.found.moves_fallback =
                std::mem::replace(&mut translator.fallback, Term::FALSE);
            translator.found.goal = translator.goal().unwrap_or(Term::FALSE);
        }
        if !translator.circuit.has_failed || !translator.has_long_loop || ways.peek().is_none() {
            return finish(translator);
        }
    }
    Err(Obstacle::TooWide)
}
