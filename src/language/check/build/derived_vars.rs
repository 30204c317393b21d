//! Keeps what variables read from the board and the pieces, and works it out again for a level from
//! which something has been taken.

use super::builder::LevelBuilder;
use super::constant::Built;
use crate::language::eval::{Machine, World};
use crate::language::model::{DerivedVar, Expr, Level, LevelParts, Node, Value, VarKind, Variable};

impl LevelBuilder<'_> {
    /// Notes each plain variable whose domain or start value reads more than the board's size, and
    /// the tags that other constants have read.
    pub fn note_derived_vars(&mut self) {
        self.parts().frozen_tags = self.frozen_tags.clone();
        let blueprint = self.blueprint;
        let reads_the_level = |node: Node| Built::needed_by(node) > Built::Size;
        let design = self.design;
        let if_derived = |expr: &Expr| {
            if design.is_some_and(|design| design.constant_at(expr.span).is_some()) {
                return None;
            }
            let reader = blueprint.rules.find(Node::Expr(expr), &reads_the_level);
            reader.map(|_| expr.clone())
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
    /// left without a start value in its domain.
    #[expect(clippy::disallowed_methods, reason = "no other check fails for want of a thing")]
    pub(super) fn into_lesser_level(self) -> Option<Level> {
        let mut level = Level::unchecked(self);
        if level.derived_vars.is_empty() {
            return Some(level);
        }
        let mut vars = level.vars.clone();
        let world = World::as_drawn(&level);
        let state = world.start();
        let mut machine = Machine::new(&world);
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
