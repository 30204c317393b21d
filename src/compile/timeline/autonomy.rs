//! Decides which parts of a state evolve by themselves, from what each statement may read and write.

use super::footprint::{Footprint, StateParts};
use crate::compile::normal::{Effects, NormalForm};
use crate::language::eval::World;

/// The parts of a state that are a function of the number of moves, and the statements that make
/// them so. Three things hold of it.
///
/// 1. No move, and no other stretch, writes these parts.
/// 2. Its stretches touch no other part that ever changes.
/// 3. No stretch that stands between two of its own touches these parts.
///
/// By the first two, its stretches can be run without the rest of the rules. By the third, a
/// compiled move may do the work of them all at once, where the first of them stands.
pub struct Autonomy {
    pub parts: StateParts,
    /// Its stretches, as ascending indexes into `NormalForm::after`.
    pub stretches: Vec<usize>,
}

impl Autonomy {
    /// `None` if nothing evolves by itself.
    pub fn of(world: &World, form: &NormalForm) -> Option<Self> {
        let mut footprints = Vec::new();
        for stretch in &form.after {
            footprints.push(Footprint::of(world, &Effects::of_block(&[], &stretch.body)));
        }
        let independent = independent_parts(world, form, &footprints);

        // An independent part that nothing writes is a constant, and needs no timeline.
        let mut parts = StateParts::none(world.level);
        let mut stretches = Vec::new();
        for (index, footprint) in footprints.iter().enumerate() {
            if footprint.written.overlaps(&independent) {
                parts.add_all(&footprint.written);
                stretches.push(index);
            }
        }

        // A stretch in between would see the parts half way through a tick, and no row has that.
        let first = *stretches.first()?;
        let last = *stretches.last()?;
        for footprint in &footprints[first..last] {
            let is_timed = footprint.written.overlaps(&parts);
            if !is_timed && footprint.touched.overlaps(&parts) {
                return None;
            }
        }

        Some(Self { parts, stretches })
    }
}

/// The parts on which the player has no influence. `footprints` are those of `form.after`.
///
/// It starts from all parts, and takes away those that a move writes. The influence then spreads:
/// a stretch that touches an influenced part passes it on to all that the stretch writes.
fn independent_parts(world: &World, form: &NormalForm, footprints: &[Footprint]) -> StateParts {
    let mut independent = StateParts::all(world.level);
    // `start ... leaving` forces a first step on the player, which is not among these moves. It
    // does not count, since the evaluator makes it first, and tick 0 is the state after it.
    for rule in &form.moves {
        let footprint = Footprint::of(world, &Effects::of_block(&rule.params, &rule.body));
        independent.remove_all(&footprint.written);
    }
    loop {
        let spreads = |stretch: &&Footprint| {
            !stretch.touched.is_within(&independent) && stretch.written.overlaps(&independent)
        };
        let Some(stretch) = footprints.iter().find(spreads) else { return independent };
        independent.remove_all(&stretch.written);
    }
}
