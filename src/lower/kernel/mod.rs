//! Compiles a level's rules to a kernel, by running them on symbolic states.
//!
//! The files mirror those of `eval`. Parameters and loops are unrolled, and both arms of a branch
//! are computed. Rules that would take too much code are left to the plain evaluator.

mod board;
mod circuit;
mod compiler;
mod domain;
mod expression;
mod fields;
mod interval;
mod motion;
mod moves;
mod reach;
mod schedule;
mod sets;
mod skips;
mod statement;
mod value;
mod variables;

use super::places::Mobility;
use crate::eval::World;
use crate::graph::kernel::Kernel;
use crate::graph::layout::Layout;
use compiler::Compiler;

/// Wider states are mostly copying, which a kernel does no faster.
const MOST_WORDS: usize = 32;

/// The kernel, and how it moves the pieces.
pub fn compile(world: &World, layout: &Layout) -> Option<(Kernel, Mobility)> {
    let mut compiler = (layout.words <= MOST_WORDS).then(|| Compiler::new(world, layout))?;
    let moves = compiler.routine(Compiler::moves)?;
    let goal = compiler.routine(Compiler::goal)?;
    let kernel = Kernel {
        moves,
        goal,
        tiles: compiler.padded_tiles(),
        has_free_moves: compiler.has_free_moves,
    };
    Some((kernel, compiler.mobility))
}

/// How the rules seem to move the pieces, judging by one member of each class.
pub fn survey(world: &World, layout: &Layout) -> Option<Mobility> {
    let mut compiler = (layout.words <= MOST_WORDS).then(|| Compiler::new(world, layout))?;
    compiler.is_surveying = true;
    compiler.trace(Compiler::moves)?;
    Some(compiler.mobility)
}
