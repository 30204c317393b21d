//! Keeps what constants read from the board and the pieces, and works it out again for a level from
//! which something has been taken.

use super::builder::LevelBuilder;
use super::constant::reads_the_level;
use crate::language::eval::{Machine, World};
use crate::language::model::{DerivedVar, Expr, Level, LevelParts, Value, VarKind, Variable};

impl LevelBuilder<'_> {
    /// Notes the plain variables and the other constants that read more than the board's size.
    pub fn note_derived(&mut self) {
        self.parts().frozen = std::mem::take(&mut self.frozen);
        let blueprint = self.blueprint;
        let design = self.design;
        let if_derived = |expr: &Expr| {
            if design.is_some_and(|design| design.constant_at(expr.span).is_some()) {
                return None;
            }
            reads_the_level(&blueprint.rules, expr).then(|| expr.clone())
        };
        for (var, line) in blueprint.vars.iter().enumerate() {
            let domain = if_derived(&line.domain);
            let start = if_derived(&line.start);
            if domain.is_some() || start.is_some() {
                self.parts().derived_vars.push(DerivedVar { var, domain, start });
            }
        }
    }
}

impl LevelParts {
    /// Makes a level of parts from which something has been taken. Gives `None` if a variable is
    /// left without a start value in its domain, or a frozen constant would be otherwise.
    #[expect(clippy::disallowed_methods, reason = "no other check fails for want of a thing")]
    pub(super) fn into_lesser_level(self) -> Option<Level> {
        let mut level = Level::unchecked(self);
        if level.derived_expressions().next().is_none() {
            return Some(level);
        }
        let mut vars = level.vars.clone();
        let world = World::as_drawn(&level);
        let state = world.start();
        let mut machine = Machine::new(&world);
        for frozen in &level.frozen {
            let value = machine.constant(&frozen.expr, &state, &frozen.locals).ok()?;
            let still_serves = match (&value, &frozen.value) {
                (Value::Set(new), Value::Set(old)) if frozen.is_domain => new.is_within(old),
                _ => value == frozen.value,
            };
            if !still_serves {
                return None;
            }
        }
        for DerivedVar { var, domain, start } in &level.derived_vars {
            let variable = &mut vars[*var];
            if let Some(domain) = domain {
                variable.domain = match machine.constant(domain, &state, &[]).ok()? {
                    Value::Set(set) => set,
                    list => list.members().collect(),
                };
            }
            if let Some(start) = start {
                restart(variable, machine.constant(start, &state, &[]).ok()?);
            }
            if !variable
                .start
                .members()
                .all(|member| variable.domain.contains(member))
            {
                return None;
            }
        }
        level.parts_mut().vars = vars;
        Some(level)
    }
}

/// Gives a variable another start value, and a list the room for it.
fn restart(variable: &mut Variable, start: Value) {
    if let (Value::List(values), VarKind::List { longest, .. }) = (&start, variable.kind) {
        variable.kind = VarKind::List { shortest: 0, longest: longest.max(values.len()) };
    }
    variable.start = start;
}
