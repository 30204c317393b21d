//! When two levels differ only in their tiles and in how they start.
//!
//! All else that the evaluator can read of a level is its *setting*. Each struct is taken apart in
//! full here, so that a new field does not compile until it has been judged.

use std::sync::Arc;

use super::board::Board;
use super::level::{Body, Level, LevelParts};
use super::rules::Rules;
use super::variable::Variable;

impl Level {
    /// Whether a move that finds the same tiles wherever it looks does the same in both levels, from
    /// the same state. So does the test of the goal.
    pub fn has_setting_of(&self, other: &Level) -> bool {
        let LevelParts {
            name: _,
            span: _,
            rules,
            board,
            bodies,
            rosters,
            limits,
            links,
            vars,
            derived_vars: _,
            frozen: _,
            tags_of_at: _,
            maps,
            fresh_values,
            fresh_names,
            leaving,
            goal,
            expected: _,
            usage,
            words: _,
        } = &**self;
        are_alike(bodies, &other.bodies, are_like_bodies)
            && are_alike(vars, &other.vars, are_like_variables)
            && are_like_boards(board, &other.board)
            && self.has_gates() == other.has_gates()
            && leaving.is_some() == other.leaving.is_some()
            && *goal == other.goal
            && *rosters == other.rosters
            && *limits == other.limits
            && links.all == other.links.all
            && *maps == other.maps
            && *fresh_values == other.fresh_values
            && *fresh_names == other.fresh_names
            && *usage == other.usage
            && (Arc::ptr_eq(rules, &other.rules) || are_like_rules(rules, &other.rules))
    }
}

fn are_alike<T>(these: &[T], those: &[T], are_like: fn(&T, &T) -> bool) -> bool {
    these.len() == those.len() && these.iter().zip(those).all(|(a, b)| are_like(a, b))
}

/// The heading at the start counts, since a layout has room only for the headings that can occur.
fn are_like_bodies(body: &Body, other: &Body) -> bool {
    let Body { group, name, solid, shape, start, is_addable, vars } = body;
    *name == other.name
        && *group == other.group
        && *solid == other.solid
        && *shape == other.shape
        && start.map(|place| place.heading) == other.start.map(|place| place.heading)
        && *is_addable == other.is_addable
        && *vars == other.vars
}

fn are_like_variables(variable: &Variable, other: &Variable) -> bool {
    let Variable { origin, kind, domain, start: _ } = variable;
    *origin == other.origin && *kind == other.kind && *domain == other.domain
}

/// Whether there are any turn lists counts, since it decides whether a heading can be observed.
fn are_like_boards(board: &Board, other: &Board) -> bool {
    let Board { topology, tiles: _, traits: _, map: _, alphabet, gated_edges } = board;
    let has_like_gap = |index| board.tile_at(index).is_gap == other.tile_at(index).is_gap;
    *topology == other.topology
        && *alphabet == other.alphabet
        && *gated_edges == other.gated_edges
        && board.has_turn_lists() == other.has_turn_lists()
        && (!topology.lattice.is_hex() || (0..topology.area()).all(has_like_gap))
}

/// What is left out is words and looks, or shows in the level's own parts.
fn are_like_rules(rules: &Rules, other: &Rules) -> bool {
    let Rules {
        lattice: _,
        wrap: _,
        is_boardless: _,
        assigns_symbols,
        pieces,
        groups: _,
        tags: _,
        enums,
        vars,
        maps: _,
        piece_vars: _,
        defs,
        actions,
        moves,
        after,
        lose,
        gates,
        reasons: _,
        looks: _,
        look_exprs: _,
    } = rules;
    *assigns_symbols == other.assigns_symbols
        && pieces.len() == other.pieces.len()
        && vars.len() == other.vars.len()
        && *moves == other.moves
        && *enums == other.enums
        && *defs == other.defs
        && *actions == other.actions
        && *after == other.after
        && *lose == other.lose
        && *gates == other.gates
}
