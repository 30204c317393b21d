//! Gives the level its variables: the plain ones, then those of each map, then those of each piece.

use super::builder::LevelBuilder;
use super::list_lengths::fix_lengths;
use super::maps::KeyedVariables;
use super::piece_variables::{PieceVariables, StartValues};
use crate::language::model::{Map, VarOrigin, Variable};

/// All variables of a level, before they are numbered.
struct AllVariables {
    plain: Vec<Variable>,
    maps: Vec<KeyedVariables>,
    pieces: PieceVariables,
}

impl LevelBuilder<'_> {
    /// Sets all variables, or none if one has an error. `starts` has one for each piece so far.
    pub fn set_variables(&mut self, starts: &[StartValues]) {
        let Some(AllVariables { plain, maps, mut pieces }) = self.work_out_variables(starts) else {
            self.findings.failed = true;
            return;
        };
        let rules = &self.blueprint.rules;
        let parts = self.parts();
        parts.vars = plain;
        for KeyedVariables { keys, variables } in maps {
            let first = parts.vars.len();
            parts.vars.extend(variables);
            parts.maps.push(Map { keys, vars: first..parts.vars.len() });
        }
        for (body, variables) in pieces.placed.iter().enumerate() {
            parts.give_variables(body, variables);
        }
        fix_lengths(
            rules,
            parts
                .vars
                .iter_mut()
                .chain(pieces.fresh.iter_mut().flatten())
                .collect(),
        );
        for (values, variables) in parts.fresh_values.iter_mut().zip(&pieces.fresh) {
            values.extend(variables.iter().map(|variable| variable.start.clone()));
        }
        self.fresh_variables = pieces.fresh;
    }

    /// It goes on after an error, so that each is reported.
    fn work_out_variables(&mut self, starts: &[StartValues]) -> Option<AllVariables> {
        let blueprint = self.blueprint;
        let mut room = self.var_room;
        let mut constants = self.constants();
        let earlier = constants.frozen.len();
        let mut plain = Vec::new();
        for (line, name) in blueprint.vars.iter().zip(&blueprint.rules.vars) {
            if let Some((bounds, start)) = constants.var_line(line, &name.text) {
                plain.push(bounds.variable(VarOrigin::Plain, start));
            }
        }
        // Plain variables can be worked out again, so they freeze nothing.
        constants.frozen.truncate(earlier);
        let mut maps = Vec::new();
        for (map, line) in blueprint.maps.iter().enumerate() {
            maps.extend(constants.map_variables(map, line, &mut room));
        }
        let pieces = constants.piece_variables(blueprint, starts, &mut room)?;
        self.var_room = room;
        let are_whole = plain.len() == blueprint.vars.len() && maps.len() == blueprint.maps.len();
        are_whole.then_some(AllVariables { plain, maps, pieces })
    }
}
