//! Makes a level that lacks some members of a group.

use super::spares::spare;
use crate::language::model::{Body, BodyId, Level, LevelParts, VarOrigin, Variable};

impl Level {
    /// The same level, but that a group starts without its unnamed members. Nothing else changes:
    /// the group keeps its limit, and constants keep the values that they had with those members.
    #[expect(clippy::disallowed_methods, reason = "no check fails for want of a member")]
    pub fn without_members(&self, group: usize) -> Level {
        Level::unchecked(self.parts_without_members(group))
    }

    /// The level as if the group's unnamed members had never been drawn, so its constants follow.
    pub fn drawn_without_members(&self, group: usize) -> Option<Level> {
        self.parts_without_members(group).into_lesser_level()
    }

    /// The same level, but that it starts without one unnamed member.
    pub fn without_member(&self, member: BodyId) -> Option<Level> {
        self.without_some_members(self.bodies[member].group?, &|id| id == member, 1)
            .into_lesser_level()
    }

    fn parts_without_members(&self, group: usize) -> LevelParts {
        let is_unnamed = |id: BodyId| self.piece_name(id).is_none();
        let named = self.members(group).filter(|&id| !is_unnamed(id)).count();
        let room = self.limits[group].map_or(0, |limit| limit - named);
        self.without_some_members(group, &is_unnamed, room)
    }

    /// If the group can grow, `room` of those that go become spares, so that it can be filled.
    fn without_some_members(
        &self,
        group: usize,
        goes: &dyn Fn(BodyId) -> bool,
        mut room: usize,
    ) -> LevelParts {
        self.with_other_bodies(&mut |id, variables| {
            let body = &self.bodies[id];
            if body.group != Some(group) || !goes(id) {
                return Some(body.clone());
            }
            let name = self.fresh_names[group]?;
            room = room.checked_sub(1)?;
            for (variable, fresh) in variables.iter_mut().zip(&self.fresh_values[group]) {
                variable.start = fresh.clone();
            }
            Some(spare(group, name, body.solid))
        })
    }

    /// The level's parts, with the body that `replace` gives in place of each, if it gives any. It
    /// may change that body's variables too.
    pub(super) fn with_other_bodies(
        &self,
        replace: &mut dyn FnMut(BodyId, &mut Vec<Variable>) -> Option<Body>,
    ) -> LevelParts {
        let mut parts = LevelParts {
            bodies: Vec::new(),
            rosters: vec![Vec::new(); self.rosters.len()],
            ..LevelParts::clone(self)
        };
        parts
            .vars
            .retain(|variable| !matches!(variable.origin, VarOrigin::Piece { .. }));
        for (id, body) in self.bodies.iter().enumerate() {
            let mut variables = body.vars.iter().map(|own| self.vars[own.var].clone()).collect();
            if let Some(kept) = replace(id, &mut variables) {
                let new_id = parts.add_body(kept);
                parts.give_variables(new_id, &variables);
            }
        }
        parts
    }
}
