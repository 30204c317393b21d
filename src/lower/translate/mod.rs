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
//! Parameters and loops are unrolled. Rules that would take too many ops get no task.

mod board;
mod circuit;
mod domain;
mod expression;
mod interval;
mod lists;
mod locals;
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
mod state;
mod statement;
mod tile_slots;
mod tiles;
mod translator;
mod value;
mod variables;

use std::sync::Arc;

use super::places::Mobility;
use crate::eval::World;
use crate::task::{Layout, Task, Term};
use translator::Translator;

/// Wider states are mostly copying, which a kernel does no faster.
const MOST_WORDS: usize = 32;
/// How far loops are unrolled: less, if the rules would otherwise take too many ops.
const MOST_UNROLLED: [usize; 2] = [64, 4];

/// The task, and how it moves the pieces.
pub fn task(world: &World, layout: &Arc<Layout>) -> Option<(Task, Mobility)> {
    let mut translator = through_moves(world, layout, false)?;
    let moves_fallback = std::mem::replace(&mut translator.fallback, Term::FALSE);
    let goal = translator.goal().unwrap_or(Term::FALSE);
    let tiles = Arc::new(translator.padded_tiles());
    let Translator { circuit, found, fallback: goal_fallback, .. } = translator;
    let task = Task {
        layout: layout.clone(),
        circuit: circuit.finish()?,
        operators: found.operators,
        moves_fallback,
        goal,
        goal_fallback,
        tiles,
        has_free_moves: found.has_free_moves,
    };
    Some((task, found.mobility))
}

/// How the rules seem to move the pieces, judging by one member of each class.
pub fn survey(world: &World, layout: &Layout) -> Option<Mobility> {
    Some(through_moves(world, layout, true)?.found.mobility)
}

fn through_moves<'t>(
    world: &'t World,
    layout: &'t Layout,
    is_surveying: bool,
) -> Option<Translator<'t>> {
    for most_unrolled in MOST_UNROLLED.into_iter().filter(|_| layout.words <= MOST_WORDS) {
        let mut translator = Translator::new(world, layout, most_unrolled);
        translator.load();
        translator.moves(is_surveying);
        if !translator.circuit.has_failed {
            return Some(translator);
        } else if !translator.has_cut_a_loop {
            break;
        }
    }
    None
}
