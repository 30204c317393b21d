//! The variables and `def`s that a picture shows, and their values in a state.

use super::looks::LookReader;
use crate::language::model::{Level, Look, LookLine, Scalar, Shape, State, Subject, Type, Value};

/// A variable or a `def` whose value a picture shows.
pub struct Observable<'l> {
    pub name: &'l str,
    pub subject: Subject,
    pub lines: Vec<&'l LookLine>,
    /// What those lines say of every state.
    pub look: Look,
}

/// Every variable, and each `def` that has a look, unless it is always hidden.
pub fn observables(level: &Level) -> Vec<Observable<'_>> {
    let rules = &level.rules;
    let mut all = Vec::new();
    for (var, name) in rules.vars.iter().enumerate() {
        all.push(Observable::new(level, Subject::Var(var), &name.text));
    }
    for (number, def) in rules.defs.iter().enumerate() {
        let observable = Observable::new(level, Subject::Def(number), &def.name.text);
        if observable.is_styled() {
            all.push(observable);
        }
    }
    for (map, name) in rules.maps.iter().enumerate() {
        all.push(Observable::new(level, Subject::Map(map), &name.text));
    }
    all.retain(|observable| !observable.look.is_hidden);
    all
}

impl<'l> Observable<'l> {
    fn new(level: &'l Level, subject: Subject, name: &'l str) -> Self {
        let lines = level.rules.looks.about(None, [subject.clone()]);
        Self { name, subject, look: Look::unconditional(&lines), lines }
    }

    /// Whether the author says anything of how it looks, in any state.
    pub fn is_styled(&self) -> bool {
        self.lines
            .iter()
            .any(|line| line.look.is_given() || line.label.is_some())
    }

    /// The shape that it has in every state, or else the strongest that it may have.
    pub fn shape(&self) -> Option<Shape> {
        let strongest = || self.lines.iter().rev().find_map(|line| line.look.shape);
        self.look.shape.or_else(strongest)
    }

    /// Whether it is drawn in a state where it has this look. A `def` is drawn only by a look.
    pub fn is_shown_by(&self, look: &Look) -> bool {
        !look.is_hidden && (look.is_given() || !matches!(self.subject, Subject::Def(_)))
    }

    /// Whether its values are places on the board.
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

    /// Whether it has the same value and the same look in every state.
    pub fn is_fixed(&self, level: &Level) -> bool {
        let Subject::Def(def) = self.subject else { return false };
        let has_when = self.lines.iter().any(|line| line.when.is_some());
        !has_when && level.rules.is_fixed(&level.rules.defs[def].body)
    }

    /// A map, and a `def` that has no value in this state, give an empty list.
    pub fn value(&self, reader: &LookReader, state: &State) -> Value {
        let world = reader.world;
        let value = match self.subject {
            Subject::Var(var) => Some(world.value(state, var)),
            Subject::Def(def) => reader.value(state, &world.level.rules.defs[def].body, &[]),
            _ => None,
        };
        value.unwrap_or(Value::List([].into()))
    }
}
