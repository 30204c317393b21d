//! Makes the level that `expect needs GROUP` must find unsolvable.

use super::spares::spare;
use crate::language::model::{Body, Level, LevelParts, VarOrigin, Variable};

impl Level {
    /// The same level, but that a group starts without its unnamed members. Nothing else changes:
    /// the group keeps its limit, and constants keep the values that they had with those members.
    pub fn without_members(&self, group: usize) -> Level {
        let is_of_a_piece =
            |variable: &&Variable| matches!(variable.origin, VarOrigin::Piece { .. });
        let mut parts = LevelParts {
            bodies: Vec::new(),
            rosters: vec![Vec::new(); self.rosters.len()],
            vars: self
                .vars
                .iter()
                .filter(|variable| !is_of_a_piece(variable))
                .cloned()
                .collect(),
            ..LevelParts::clone(self)
        };
        let named = self
            .members(group)
            .filter(|&id| self.piece_name(id).is_some())
            .count();
        let mut room = self.limits[group].map_or(0, |limit| limit - named);
        for (id, body) in self.bodies.iter().enumerate() {
            let mut variables = self.variables_of(body);
            let stays = body.group != Some(group) || self.piece_name(id).is_some();
            let kept = match self.fresh_names[group] {
                _ if stays => body.clone(),
                // If the group can grow, enough of its members become spares for it to be filled.
                Some(name) if room > 0 => {
                    room -= 1;
                    for (variable, fresh) in variables.iter_mut().zip(&self.fresh_values[group]) {
                        variable.start = fresh.clone();
                    }
                    spare(group, name, body.solid)
                }
                _ => continue,
            };
            let new_id = parts.add_body(kept);
            parts.give_variables(new_id, &variables);
        }
        #[expect(clippy::disallowed_methods, reason = "no check fails for want of a member")]
        Level::unchecked(parts)
    }

    fn variables_of(&self, body: &Body) -> Vec<Variable> {
        body.vars.iter().map(|own| self.vars[own.var].clone()).collect()
    }
}
