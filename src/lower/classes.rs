//! Which pieces the rules cannot tell apart, and what they cannot observe.

use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

use crate::model::{BodyId, Goal, Level, TurnList, Use};

pub type Bodies = SmallVec<[BodyId; 2]>;

pub fn has_turn_lists(level: &Level) -> bool {
    level.board.tiles.iter().any(|tile| !tile.wall && tile.turns != TurnList::EVERY)
}

pub fn heading_matters(level: &Level, body: BodyId) -> bool {
    let uses = |how| level.usage.find(level, body, how).is_some();
    uses(Use::ReadHeading) || (uses(Use::Step) || uses(Use::TryStep)) && has_turn_lists(level)
}

/// Every piece, in sets of interchangeable ones.
pub fn interchangeable(level: &Level) -> Vec<Bodies> {
    let singles = level.rules.pieces.len();
    let mut classes: Vec<Bodies> = (0..singles).map(|body| smallvec![body]).collect();
    if singles == level.bodies.len() {
        return classes;
    }
    let pictured: HashSet<_> = match &level.goal {
        Goal::Picture(wanted) => wanted.iter().map(|&(_, name)| name).collect(),
        _ => HashSet::default(),
    };
    let mut numbers = HashMap::default();
    for (id, body) in level.bodies.iter().enumerate().skip(singles) {
        // Members on one cell take their turns by name, which shows if they differ in other ways.
        let orders_others = !body.solid && (!pictured.is_empty() || heading_matters(level, id));
        let name_matters = level.usage.find(level, id, Use::ReadName).is_some()
            || pictured.contains(&body.name)
            || orders_others;
        let kind = (body.group, &body.shape, name_matters.then_some(body.name));
        let number = *numbers.entry(kind).or_insert_with(|| {
            classes.push(Bodies::new());
            classes.len() - 1
        });
        classes[number].push(id);
    }
    classes
}
