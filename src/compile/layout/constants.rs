//! Which variables of maps and pieces never change. Those take no bits of a state.

use fixedbitset::FixedBitSet;
use foldhash::HashSet;

use crate::compile::normal::{Node, NormalForm, StmtKind};
use crate::compile::task::ConstantVariable;
use crate::language::eval::World;
use crate::language::model::{Family, Level, VarOrigin};

/// The variables that keep their start values. One of a piece does so for as long as the piece is
/// on the board, and is constant in all of its group's members that have no name, or in none.
#[derive(Default)]
pub struct Constants {
    vars: FixedBitSet,
}

/// One of `Rules::piece_vars`, in all the members of a group that have no name.
#[derive(PartialEq, Eq, Hash)]
struct GroupVar {
    group: usize,
    piece_var: usize,
}

/// What the rules may assign.
#[derive(Default)]
struct Assigned {
    vars: HashSet<usize>,
    families: HashSet<Family>,
    of_groups: HashSet<GroupVar>,
}

impl Constants {
    /// `form` is asked for the normal form only if the level has a map, or a piece with variables.
    pub fn of<'f>(level: &Level, form: impl FnOnce() -> &'f NormalForm) -> Self {
        if level.vars.len() == level.rules.vars.len() {
            return Self::default();
        }
        let assigned = Assigned::in_rules(level, form());
        let mut vars = FixedBitSet::with_capacity(level.vars.len());
        for var in 0..level.vars.len() {
            let Some(family) = level.family_of(var) else { continue };
            let may_change = assigned.vars.contains(&var)
                || assigned.families.contains(&family)
                || GroupVar::of(level, var).is_some_and(|own| assigned.of_groups.contains(&own));
            vars.set(var, !may_change);
        }
        Self { vars }
    }

    pub fn has(&self, var: usize) -> bool {
        self.vars.contains(var)
    }

    /// Those of the pieces that may leave the board, with their values.
    pub fn of_removable_pieces(&self, world: &World) -> Vec<ConstantVariable> {
        let level = world.level;
        let is_removable = |&var: &usize| matches!(level.vars[var].origin, VarOrigin::Piece { body, .. } if level.may_be_absent(body));
        let mut start = None;
        let mut constants = Vec::new();
        for var in self.vars.ones().filter(is_removable) {
            let at = world.var_slot(var);
            let words = start.get_or_insert_with(|| world.start()).var(at).to_vec();
            constants.push(ConstantVariable { at, words });
        }
        constants
    }
}

impl GroupVar {
    /// `None` unless the variable belongs to a member that has no name.
    fn of(level: &Level, var: usize) -> Option<Self> {
        let VarOrigin::Piece { body, piece_var } = level.vars[var].origin else { return None };
        let group = level.bodies[body]
            .group
            .filter(|_| level.piece_name(body).is_none())?;
        Some(Self { group, piece_var })
    }
}

impl Assigned {
    fn in_rules(level: &Level, form: &NormalForm) -> Self {
        let mut assigned = Self::default();
        form.walk(&mut |node| {
            if let Node::Stmt(stmt) = node {
                assigned.note(level, &stmt.kind);
            }
        });
        // A body that `add` takes over gets the values of the block, whatever it has started with.
        for body in level.bodies.iter().filter(|body| body.is_addable) {
            let Some(group) = body.group else { continue };
            for (own, fresh) in body.vars.iter().zip(&level.fresh_values[group]) {
                if level.vars[own.var].start != *fresh {
                    assigned
                        .of_groups
                        .insert(GroupVar { group, piece_var: own.piece_var });
                }
            }
        }
        assigned
    }

    fn note(&mut self, level: &Level, stmt: &StmtKind) {
        use StmtKind::*;
        match stmt {
            Assign { var, .. } | Include { var, .. } => {
                self.vars.insert(*var);
                self.of_groups.extend(GroupVar::of(level, *var));
            }
            AssignEntry { entry, .. } | IncludeEntry { entry, .. } => {
                self.families.insert(entry.family);
            }
            Add { group, with, .. } => {
                for given in with {
                    self.of_groups
                        .insert(GroupVar { group: *group, piece_var: given.piece_var });
                }
            }
            Step { .. }
            | Jump { .. }
            | Face { .. }
            | Rotate { .. }
            | SetSymbol { .. }
            | Swap(..)
            | Cycle { .. }
            | Remove(_)
            | Require(_)
            | Let(_)
            | Declare(_)
            | SetLocal(_)
            | Try { .. }
            | If { .. }
            | Together(_)
            | For { .. }
            | Repeat { .. }
            | While { .. }
            | Break
            | With { .. } => {}
        }
    }
}
