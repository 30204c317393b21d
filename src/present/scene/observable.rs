//! The variables and `def`s that a picture shows, and their values in a state.

use std::cell::Cell;

use crate::language::eval::{Fault, Machine, Why, World};
use crate::language::model::{Level, Look, Scalar, State, Subject, Type, Value};

/// A variable or a `def` whose value a picture shows.
pub struct Observable<'l> {
    pub name: &'l str,
    pub look: Look,
    pub subject: Subject,
    /// A `def` that once ran into an endless loop is not run again, since each run would be slow.
    is_endless: Cell<bool>,
}

/// Every variable, and each `def` that has a look, unless it is hidden.
pub fn observables(level: &Level) -> Vec<Observable<'_>> {
    let rules = &level.rules;
    let mut all = Vec::new();
    for (var, name) in rules.vars.iter().enumerate() {
        all.push(Observable::new(level, Subject::Var(var), &name.text));
    }
    for (number, def) in rules.defs.iter().enumerate() {
        let observable = Observable::new(level, Subject::Def(number), &def.name.text);
        if observable.look.is_given() {
            all.push(observable);
        }
    }
    all.retain(|observable| !observable.look.is_hidden);
    all
}

impl<'l> Observable<'l> {
    fn new(level: &Level, subject: Subject, name: &'l str) -> Self {
        let look = level.rules.looks.of(subject.clone());
        Self { name, look, subject, is_endless: Cell::new(false) }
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

    /// Whether it has the same value in every state.
    pub fn is_fixed(&self, level: &Level) -> bool {
        let Subject::Def(def) = self.subject else { return false };
        level.rules.is_fixed(&level.rules.defs[def].body)
    }

    /// A `def` that has no value in this state gives an empty list, so that nothing is drawn.
    pub fn value(&self, world: &World, state: &State) -> Value {
        let nothing = || Value::List([].into());
        match self.subject {
            Subject::Var(var) => world.value(state, var),
            Subject::Def(def) if !self.is_endless.get() => {
                let body = &world.level.rules.defs[def].body;
                match Machine::new(world).constant(body, state, &[]) {
                    Ok(value) => value,
                    Err(stop) => {
                        self.is_endless.set(stop.why == Why::Fault(Fault::EndlessLoop));
                        nothing()
                    }
                }
            }
            _ => nothing(),
        }
    }
}
