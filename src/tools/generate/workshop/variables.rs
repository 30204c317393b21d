//! Finds the start values that may vary, and sorts them into pools.

use super::habits::{Habits, PoolItems, watch_play};
use super::layout::BoardLayout;
use super::pool::{PooledVariable, VariablePool};
use crate::language::check::{Blueprint, Design, NewConstant, WrittenStart};
use crate::language::eval::{Machine, World};
use crate::language::model::{Family, Level, Owner, Scalar, VarKind, VarName, VarOrigin, Variable};
use crate::tools::generate::variety::Variety;

/// Sorts the variables of a variety into pools.
pub struct PoolMaker<'a> {
    pub blueprint: &'a Blueprint,
    pub level: &'a Level,
    pub variety: &'a Variety,
    pub layout: &'a BoardLayout,
}

impl PoolMaker<'_> {
    /// The design gains a constant for each start value.
    pub fn pools(&self, design: &mut Design) -> Vec<VariablePool> {
        let mut pools = Vec::new();
        // A design has the values of maps last.
        for of_maps in [false, true] {
            for (index, &name) in self.variety.variables.iter().enumerate() {
                let is_map = matches!(name, VarName::Keyed(Family::Map(_)));
                if is_map == of_maps && !self.variety.variables[..index].contains(&name) {
                    for start in self.blueprint.written_starts(name) {
                        self.add_start(name, &start, design, &mut pools);
                    }
                }
            }
        }
        self.learn_habits(&mut pools);
        pools
    }

    fn add_start(
        &self,
        name: VarName,
        start: &WrittenStart,
        design: &mut Design,
        pools: &mut Vec<VariablePool>,
    ) {
        let level = self.level;
        let vars = match name {
            VarName::Plain(var) => var..var + 1,
            VarName::Keyed(Family::Map(map)) => level.maps[map].vars.clone(),
            VarName::Keyed(Family::PieceVar(piece_var)) => {
                pools.extend(self.pool_of_piece(piece_var, start, design));
                return;
            }
        };
        let Some(first) = vars.clone().next().map(|var| &level.vars[var]) else { return };
        if holds_links(first) {
            return;
        }
        let is_literal = start.exprs.iter().all(|expr| self.blueprint.is_literal(expr));
        let mut members = Vec::new();
        for var in vars {
            let variable = &level.vars[var];
            members.push(PooledVariable {
                constant: design.constants.len(),
                kind: variable.kind,
                var,
            });
            design.constants.push(NewConstant {
                span: start.span,
                key: if let VarOrigin::Map { key, .. } = variable.origin {
                    Some(key)
                } else {
                    None
                },
                value: variable.start.clone(),
                written: is_literal.then(|| variable.start.clone()),
                room: match variable.kind {
                    VarKind::List { longest, .. } if !start.has_limit => Some(longest),
                    _ => None,
                },
            });
        }
        // Items pass between lists of one domain, and between sets. Scalars go their own ways.
        let is_alike = |pool: &&mut VariablePool| {
            let other = &level.vars[pool.members[0].var];
            let are_lists =
                matches!((other.kind, first.kind), (VarKind::List { .. }, VarKind::List { .. }));
            let are_sets = other.kind == VarKind::Set && first.kind == VarKind::Set;
            (are_lists || are_sets)
                && pool.domain == first.domain
                && !matches!(other.origin, VarOrigin::Piece { .. })
        };
        match pools.iter_mut().find(is_alike) {
            Some(pool) => pool.members.extend(members),
            None => pools.push(VariablePool {
                domain: first.domain.clone(),
                members,
                habits: Habits::default(),
            }),
        }
    }

    /// The pool of one start value of a piece's variable, if a level may give that another.
    fn pool_of_piece(
        &self,
        piece_var: usize,
        start: &WrittenStart,
        design: &mut Design,
    ) -> Option<VariablePool> {
        let level = self.level;
        let owner = start.owner?;
        let may_change = match owner {
            Owner::Group(_) if start.is_given => self.variety.rewrites(self.blueprint, start.span),
            _ if start.is_given => true,
            _ => self.is_block_decisive(piece_var, owner, design),
        };
        let var = level
            .owned_by(owner)
            .find_map(|body| level.bodies[body].var(piece_var))?;
        let variable = &level.vars[var];
        if !may_change || holds_links(variable) {
            return None;
        }
        let expr = start.exprs[0];
        let world = World::as_drawn(level);
        let value = Machine::new(&world).value_with(&world.start(), expr, &[])?;
        let members =
            vec![PooledVariable { constant: design.constants.len(), kind: variable.kind, var }];
        let written = self.blueprint.is_literal(expr).then(|| value.clone());
        design.constants.push(NewConstant {
            span: start.span,
            key: None,
            value,
            written,
            room: None,
        });
        Some(VariablePool { domain: variable.domain.clone(), members, habits: Habits::default() })
    }

    /// Whether the value in a block is the only way to vary the variable. Where symbols tell pieces
    /// apart by it, or `add` takes it for new members, it is part of the rules.
    fn is_block_decisive(&self, piece_var: usize, owner: Owner, design: &Design) -> bool {
        let level = self.level;
        let starts = self
            .blueprint
            .written_starts(VarName::Keyed(Family::PieceVar(piece_var)));
        let given = starts
            .iter()
            .filter(|start| start.is_given && start.owner == Some(owner))
            .count();
        let is_recast = self.layout.recastable_pieces(design).iter().any(|piece| {
            let symbol = self.layout.pictures[piece.picture]
                .role
                .of(design)
                .symbol_at(piece.cell);
            self.blueprint.held_by(symbol).iter().any(|held| held.owner == owner)
        });
        let can_grow = level.owned_by(owner).any(|body| level.bodies[body].is_addable);
        given < level.owned_by(owner).count() && !is_recast && !can_grow
    }

    fn learn_habits(&self, pools: &mut [VariablePool]) {
        // A lone scalar has no habit worth knowing, and a piece's value may serve many pieces.
        let is_watched = |pool: &VariablePool| {
            let first = &self.level.vars[pool.members[0].var];
            !matches!(first.origin, VarOrigin::Piece { .. })
                && (pool.members.len() > 1 || first.kind != VarKind::Scalar)
        };
        for pool in pools.iter_mut().filter(|pool| is_watched(pool)) {
            let vars: Vec<usize> = pool.members.iter().map(|member| member.var).collect();
            let positions: Vec<PoolItems> = watch_play(self.level, &vars)
                .iter()
                .map(|values| values.iter().map(|value| value.members().collect()).collect())
                .collect();
            pool.habits = Habits::of(&positions);
            if pool.members[0].kind == VarKind::Set {
                pool.habits.amounts = None;
                pool.habits.order = None;
            }
        }
    }
}

/// No expression names a link by itself, so none could be written as a start value.
fn holds_links(variable: &Variable) -> bool {
    matches!(variable.domain.iter().next(), Some(Scalar::Link(_)))
}
