//! What the variables of a state hold.

use crate::language::eval::World;
use crate::language::model::{self, Scalar, VarOrigin};

/// A variable of a state, a key of a map, or a variable of one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    name: String,
    value: Value,
}

/// What a [`Variable`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// A number.
    Int(i64),
    /// `true` or `false`.
    Bool(bool),
    /// Any other single value, as a program writes it: `N`, `(2, 3)`, `'a'` or `red`.
    Written(String),
    /// The members of a set, in the order of their domain.
    Set(Vec<Value>),
    /// The values of a list.
    List(Vec<Value>),
}

impl Variable {
    /// As in `fuel`, `pegs[2]` or `hero.hp`. A member of a group that has no name is known by its
    /// cell, as in `foes((1, 3)).hp`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it holds.
    pub fn value(&self) -> &Value {
        &self.value
    }
}

impl Value {
    fn of(level: &model::Level, value: &model::Value) -> Self {
        let members = || value.members().map(|member| Self::of_scalar(level, member)).collect();
        match value {
            model::Value::Scalar(only) => Self::of_scalar(level, *only),
            model::Value::Set(_) => Self::Set(members()),
            model::Value::List(_) => Self::List(members()),
        }
    }

    fn of_scalar(level: &model::Level, value: Scalar) -> Self {
        match value {
            Scalar::Int(number) => Self::Int(number),
            Scalar::Bool(truth) => Self::Bool(truth),
            other => Self::Written(level.write(other)),
        }
    }
}

/// The plain variables, then the keys of each map, then the variables of each piece on the board.
pub(super) fn all(world: &World, state: &model::State) -> Vec<Variable> {
    let level = world.level;
    let variable = |name, var| Variable { name, value: Value::of(level, &world.value(state, var)) };
    let mut variables = Vec::new();
    for (var, declared) in level.vars.iter().enumerate() {
        if !matches!(declared.origin, VarOrigin::Piece { .. }) {
            variables.push(variable(level.var_name(var), var));
        }
    }

    // Which body stands for which member of a group is an accident of the moves so far.
    let mut bodies: Vec<_> = state.pieces().map(|(body, _)| body).collect();
    let singles = level.rules.pieces.len();
    bodies[singles..]
        .sort_by_key(|&body| (level.bodies[body].group, world.seniority_in(state, body)));
    for body in bodies {
        let piece = match level.piece_name(body) {
            Some(name) => name.to_owned(),
            None => format!("{}({})", level.owner_name(body), state.cell(body)),
        };
        for own in &level.bodies[body].vars {
            let name = &level.rules.piece_vars[own.piece_var].text;
            variables.push(variable(format!("{piece}.{name}"), own.var));
        }
    }
    variables
}
