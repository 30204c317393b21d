//! What the rules can observe of each piece. Whatever they cannot observe is left out of packed
//! states, so it must not decide the order of members either.

use foldhash::{HashMap, HashSet};

use super::effects::Use;
use super::level::Level;
use super::value::Symbol;

/// What the rules can tell of one piece, besides where it is.
#[derive(Clone, Copy)]
pub struct Observed {
    /// Whether its name makes a difference.
    pub has_name: bool,
    /// Its name if that is observed, and otherwise the least name in its group.
    pub name: Symbol,
    /// Whether its heading makes a difference.
    pub has_heading: bool,
}

impl Observed {
    /// One for each piece of a level.
    pub fn all(level: &Level) -> Vec<Observed> {
        // A picture of the goal tells pieces apart by the names that it shows.
        let pictured: HashSet<Symbol> = match level.goal.picture() {
            Some(wanted) => wanted.pieces.iter().map(|&(_, name)| name).collect(),
            None => HashSet::default(),
        };
        let mut least_names = HashMap::default();
        for body in &level.bodies {
            let least = least_names.entry(body.group).or_insert(body.name);
            *least = body.name.min(*least);
        }

        let mut all = Vec::new();
        for (id, body) in level.bodies.iter().enumerate() {
            let has_heading = level.heading_matters(id);
            // Members on one cell take their turns by name, which shows if they differ in other ways.
            let may_differ =
                has_heading || !pictured.is_empty() || level.use_of(id, Use::Add).is_some();
            let has_name = level.use_of(id, Use::ReadName).is_some()
                || pictured.contains(&body.name)
                || level.may_stack(id) && may_differ;
            let name = if has_name { body.name } else { least_names[&body.group] };
            all.push(Observed { has_name, name, has_heading });
        }
        all
    }
}
