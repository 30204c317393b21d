//! Which pieces the rules cannot tell apart. States that differ only by an exchange of such pieces
//! pack alike, and so are searched once.

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use super::constants::Constants;
use crate::language::eval::World;
use crate::language::model::{BodyId, Cell, Symbol, Value};

/// The pieces of one class, in ascending order.
pub type Bodies = SmallVec<[BodyId; 2]>;

/// All that the rules can tell of a member of a group, apart from what may change.
#[derive(PartialEq, Eq, Hash)]
struct Likeness<'l> {
    group: Option<usize>,
    shape: &'l [Cell],
    /// Only if it is observed.
    name: Option<Symbol>,
    is_addable: bool,
    /// The values of its variables that never change.
    constants: Vec<&'l Value>,
}

/// Every piece, in classes of interchangeable ones. A named piece is like no other.
pub fn interchangeable(world: &World, constants: &Constants) -> Vec<Bodies> {
    let level = world.level;
    let singles = level.rules.pieces.len();
    let mut classes: Vec<Bodies> = (0..singles).map(|body| smallvec![body]).collect();
    let mut numbers = HashMap::default();
    for (id, body) in level.bodies.iter().enumerate().skip(singles) {
        let constant_vars = body.vars.iter().filter(|own| constants.has(own.var));
        let likeness = Likeness {
            group: body.group,
            shape: &body.shape,
            name: if world.observed()[id].has_name { Some(body.name) } else { None },
            is_addable: body.is_addable,
            constants: constant_vars.map(|own| &level.vars[own.var].start).collect(),
        };
        let number = *numbers.entry(likeness).or_insert_with(|| {
            classes.push(Bodies::new());
            classes.len() - 1
        });
        classes[number].push(id);
    }
    classes
}
