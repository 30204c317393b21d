//! Which pieces the rules cannot tell apart.

use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

use crate::model::{BodyId, Goal, Level, Use};

/// The pieces of one class.
pub type Bodies = SmallVec<[BodyId; 2]>;

/// Every piece, in sets of interchangeable ones.
pub fn interchangeable(level: &Level) -> Vec<Bodies> {
    let singles = level.rules.pieces.len();
    let mut classes: Vec<Bodies> = (0..singles).map(|body| smallvec![body]).collect();
    if singles == level.bodies.len() {
        return classes;
    }
    let pictured: HashSet<_> = match &level.goal {
        Goal::Picture(wanted) => wanted.pieces.iter().map(|&(_, name)| name).collect(),
        _ => HashSet::default(),
    };
    let mut numbers = HashMap::default();
    for (id, body) in level.bodies.iter().enumerate().skip(singles) {
        // Members on one cell take their turns by name, which shows if they differ in other ways.
        let orders_others = !body.solid && (!pictured.is_empty() || level.heading_matters(id));
        let name_matters = level.use_of(id, Use::ReadName).is_some()
            || pictured.contains(&body.name)
            || orders_others;
        let kind = (body.group, &body.shape, name_matters.then_some(body.name), body.is_addable);
        let number = *numbers.entry(kind).or_insert_with(|| {
            classes.push(Bodies::new());
            classes.len() - 1
        });
        classes[number].push(id);
    }
    classes
}
