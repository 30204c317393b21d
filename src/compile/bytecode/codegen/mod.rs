//! Writes the bytecode for a level's normal form.
//!
//! A `Generator` goes through the rules once. An expression gives the register that will hold its
//! value, a condition becomes jumps, and a set becomes a recipe, which is listed only if it must be.
//! `assembler` keeps the code, the labels and the registers, and `tables` the facts of the level.

mod assembler;
mod condition;
mod fusion;
mod generator;
mod lists;
mod locals;
mod located;
mod loop_ends;
mod loops;
mod memo;
mod motion;
mod moves;
mod quantifier;
mod recipe;
mod scalar;
mod sets;
mod sources;
mod statement;
mod subject;
mod tables;
mod variables;
mod ways;

use super::domains::Domains;
use super::plan::has_few_choices;
use super::program::Bytecode;
use super::word;
use crate::compile::normal::NormalForm;
use crate::compile::thresholds::Thresholds;
use crate::language::eval::World;
use generator::Generator;

/// The bytecode of a level. `timed_stretches` are those of `NormalForm::after` that a timeline
/// stands for. `None` if the rules need more registers than there are, or a cell has no word.
pub fn compile(
    world: &World,
    form: &NormalForm,
    timed_stretches: &[usize],
    thresholds: Thresholds,
) -> Option<Bytecode> {
    let level = world.level;
    if !word::has_room_for(level.board.topology) {
        return None;
    }
    let mut generator = Generator::new(world, form, timed_stretches, thresholds);
    generator.code.bytecode.domains = Domains::of(world)?;
    let has_few_choices = has_few_choices(level, form);
    for rule in &form.moves {
        generator.move_routine(rule, has_few_choices);
    }
    generator.goal_routine();
    generator.code.finish()
}
