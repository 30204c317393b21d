//! Which pieces the rules cannot tell apart.

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use crate::language::eval::World;
use crate::language::model::BodyId;

/// The pieces of one class.
pub type Bodies = SmallVec<[BodyId; 2]>;

/// Every piece, in sets of interchangeable ones.
pub fn interchangeable(world: &World) -> Vec<Bodies> {
    let level = world.level;
    let singles = level.rules.pieces.len();
    let mut classes: Vec<Bodies> = (0..singles).map(|body| smallvec![body]).collect();
    let mut numbers = HashMap::default();
    for (id, body) in level.bodies.iter().enumerate().skip(singles) {
        let name = world.observed()[id].has_name.then_some(body.name);
        let kind = (body.group, &body.shape, name, body.is_addable);
        let number = *numbers.entry(kind).or_insert_with(|| {
            classes.push(Bodies::new());
            classes.len() - 1
        });
        classes[number].push(id);
    }
    classes
}
