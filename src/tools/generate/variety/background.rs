//! Which ground is the empty one: that with which a board grows, and to which a tidied cell returns.

use super::statements::has_statement;
use crate::language::check::{Blueprint, Draft};
use crate::language::model::{Cell, Expr, ExprKind, Level, Scalar, StmtKind, Symbol, Value};
use crate::tools::redrawing::{Grounds, drawable_symbols, holds, is_usual_floor};

/// The ground that prevails in a level, or else the plainest.
pub fn background(draft: &Draft, level: &Level, conditions: &[Expr]) -> Symbol {
    prevailing_ground(draft, level, conditions).unwrap_or_else(|| Grounds::new(draft).plain)
}

/// The ground of most of the open cells, such as a sea or a sheet of ice. There is none if that is
/// what the puzzle is about: a number, something that is asked for, or something that play may use
/// up and that lies on a plain floor.
pub fn prevailing_ground(draft: &Draft, level: &Level, conditions: &[Expr]) -> Option<Symbol> {
    let blueprint = &draft.blueprint;
    let board = &level.board;
    let has_floor = has_floor(draft);
    // Where there is no floor, what a lifted plank leaves behind is the empty ground, though it may
    // be a wall.
    let left_by_play = majority(draft, level, &|index| !board.tile_at(index).is_gap)
        .filter(|&symbol| !has_floor && is_assigned(level, symbol));
    let symbol =
        left_by_play.or_else(|| majority(draft, level, &|index| !board.tile_at(index).wall))?;

    let mut own_tiles = board.tiles.iter().filter(|tile| tile.symbol == symbol);
    let has_value = own_tiles.any(|tile| board.traits_of(tile).values().next().is_some());
    let is_used_up =
        has_floor && level.rules.assigns_symbols && !blueprint.tags_of(symbol).is_empty();
    let is_asked_for = blueprint.goal_reads(symbol)
        || conditions
            .iter()
            .any(|condition| blueprint.reads_tag_of(condition, symbol));
    (!has_value && !is_used_up && !is_asked_for).then_some(symbol)
}

/// Whether a symbol is a bare floor, by custom. A maze of numbers, of colours or of doors has none.
pub fn is_floor(blueprint: &Blueprint, symbol: Symbol) -> bool {
    let is_like =
        |custom: Symbol| blueprint.names(custom) && blueprint.have_one_ground(symbol, custom);
    is_usual_floor(symbol) || is_like('.'.into()) || is_like(Symbol::BLANK)
}

fn has_floor(draft: &Draft) -> bool {
    let blueprint = &draft.blueprint;
    drawable_symbols(draft).into_iter().any(|symbol| {
        is_usual_floor(symbol)
            && !blueprint.is_wall(symbol)
            && !symbol.is_gap_in(blueprint.lattice())
    })
}

/// The ground of more than half of the cells that count, which are given by index.
fn majority(draft: &Draft, level: &Level, counts: &dyn Fn(usize) -> bool) -> Option<Symbol> {
    let drawing = &draft.drawing;
    let board = &level.board;
    let grounds = Grounds::new(draft);
    let bare = |&symbol: &Symbol| {
        if holds(&draft.blueprint, symbol) { grounds.under(symbol) } else { symbol }
    };
    let bare: Vec<Symbol> = drawing.symbols.iter().map(bare).collect();

    // A lake round the edge may have the most cells, and still be only a frame.
    let is_inner = |cell: Cell| {
        let mut neighbours = board.topology.neighbours(cell);
        neighbours.all(|(side, other)| side.is_vertical() || board.contains(other))
    };
    let mut all = Vec::new();
    let mut inner = Vec::new();
    for (index, cell) in board.cells().filter(|&(index, _)| counts(index)) {
        let ground = bare[drawing.map.get(index)];
        all.push(ground);
        if is_inner(cell) {
            inner.push(ground);
        }
    }
    let count =
        |cells: &[Symbol], symbol: Symbol| cells.iter().filter(|&&other| other == symbol).count();
    let prevails = |&symbol: &Symbol| {
        2 * count(&all, symbol) > all.len() && 2 * count(&inner, symbol) >= inner.len()
    };
    bare.iter().copied().find(prevails)
}

/// Whether some rule gives a cell this very symbol.
fn is_assigned(level: &Level, wanted: Symbol) -> bool {
    has_statement(level, &|kind| {
        let StmtKind::SetSymbol { symbol, .. } = kind else { return false };
        matches!(symbol.kind, ExprKind::Constant(Value::Scalar(Scalar::Symbol(own))) if own == wanted)
    })
}
