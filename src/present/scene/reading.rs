//! The value that a variable or a `def` has in a state.

use std::cell::Cell;

use crate::language::eval::{Fault, Machine, Why, World};
use crate::language::model::{Level, Look, Scalar, State, Subject, Type, Value};

/// Something with a name and a value, which a picture may show.
pub struct Reading<'l> {
    pub name: &'l str,
    pub look: Look,
    pub subject: Subject,
    /// A `def` that once did not end is not run again.
    is_endless: Cell<bool>,
}

/// Every variable, and each `def` with a look, that is not hidden.
pub fn readings(level: &Level) -> impl Iterator<Item = Reading<'_>> {
    let rules = &level.rules;
    let vars = rules
        .vars
        .iter()
        .enumerate()
        .map(|(var, name)| (Subject::Var(var), name));
    let defs = rules
        .defs
        .iter()
        .enumerate()
        .map(|(def, own)| (Subject::Def(def), &own.name));
    vars.chain(defs).filter_map(|(subject, name)| {
        let look = rules.looks.of(subject.clone());
        let is_shown = !look.is_hidden && (look.is_given() || matches!(subject, Subject::Var(_)));
        is_shown.then(|| Reading { name: &name.text, look, subject, is_endless: false.into() })
    })
}

impl Reading<'_> {
    pub fn is_of_cells(&self, level: &Level) -> bool {
        match self.subject {
            Subject::Var(var) => {
                matches!(level.vars[var].domain.iter().next(), Some(Scalar::Cell(_)))
            }
            Subject::Def(def) => {
                matches!(level.rules.defs[def].body.ty.member(), Type::Cell | Type::Piece)
            }
            _ => false,
        }
    }

    /// Whether it has the same value in every state.
    pub fn is_fixed(&self, level: &Level) -> bool {
        matches!(self.subject, Subject::Def(def) if level.rules.is_fixed(&level.rules.defs[def].body))
    }

    /// An empty list for a `def` that has no value here.
    pub fn value(&self, world: &World, state: &State) -> Value {
        let value = match self.subject {
            Subject::Var(var) => Some(world.value(state, var)),
            Subject::Def(def) if !self.is_endless.get() => {
                let made =
                    Machine::new(world).constant(&world.level.rules.defs[def].body, state, &[]);
                let is_endless =
                    |stop: &crate::language::eval::Stop| stop.why == Why::Fault(Fault::EndlessLoop);
                made.inspect_err(|stop| self.is_endless.set(is_endless(stop))).ok()
            }
            _ => None,
        };
        value.unwrap_or_else(|| Value::List([].into()))
    }
}
