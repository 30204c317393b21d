//! Chooses a compact format for a level's states: which cells need a slot, which can share one,
//! and which members each set needs room for.
//!
//! The result is plain data. The evaluator checks each change of a state against it, so a mistake
//! here shows as an error and never as a wrong move.
#![warn(clippy::wildcard_enum_match_arm)]

mod changes;
mod rotations;
#[cfg(test)]
mod tests;
mod tiling;

use super::normal::normalise;
use super::thresholds::Thresholds;
use crate::language::eval::{StateFormat, Tiling, World};
use crate::language::model::{Level, Part, Rules, VarKind, Variable};
use changes::Changes;

/// A level with states that have room for just what its rules can bring about.
pub fn compact_world(level: &Level) -> World<'_> {
    compact_world_with(level, &Thresholds::USUAL)
}

/// As `compact_world`, for tests that narrow even small sets.
pub fn compact_world_with<'l>(level: &'l Level, thresholds: &Thresholds) -> World<'l> {
    World::with_format(level, format(level, thresholds))
}

/// A level with states that have room for anything but a turned tile. It is made in a moment, where
/// the analyses may take longer than a small search.
pub fn roomy_world(level: &Level) -> World<'_> {
    let board = &level.board;
    let tiling =
        if board.alphabet.is_empty() { Tiling::still(board) } else { Tiling::lettered(board) };
    let domains = level.vars.iter().map(|var| var.domain.clone()).collect();
    World::with_format(level, StateFormat { tiling, domains })
}

/// Whether the rules have a `rotate`, for which a `roomy_world` has no room.
pub fn rotates(rules: &Rules) -> bool {
    let mut rotates = false;
    rules.walk(&mut |node| rotates |= node.writes(Part::Angles));
    rotates
}

fn format(level: &Level, thresholds: &Thresholds) -> StateFormat {
    let rules = &level.rules;
    let is_large_set =
        |var: &Variable| var.kind == VarKind::Set && var.domain.len() > thresholds.small_set;
    let needs_changes = rules.assigns_symbols || level.vars.iter().any(is_large_set);
    let mut domains = level.vars.iter().map(|var| var.domain.clone()).collect();

    // Most levels have nothing to analyse, and a file may have thousands of them.
    if !needs_changes && !rotates(rules) {
        return StateFormat { tiling: Tiling::still(&level.board), domains };
    }

    let form = normalise(level);
    let mut prospects = None;
    if needs_changes {
        let changes = Changes::of(level, &form);
        domains = changes.domains;
        if rules.assigns_symbols {
            prospects = Some(changes.prospects);
        }
    }
    StateFormat { tiling: tiling::choose(level, &form, prospects.as_ref()), domains }
}
