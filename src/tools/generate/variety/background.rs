//! Which ground is the empty one: that with which a board grows, and to which a tidied cell returns.

use crate::language::check::Draft;
use crate::language::model::{Expr, Level, Symbol};
use crate::tools::redrawing::{Grounds, holds};

/// The ground that prevails in a level, or else the plainest.
pub fn background(draft: &Draft, level: &Level, conditions: &[Expr]) -> Symbol {
    prevailing_ground(draft, level, conditions).unwrap_or_else(|| Grounds::new(draft).plain)
}

/// The ground of most of the open cells, such as a sea or a sheet of ice. There is none if that is
/// what the puzzle is about: a number, or something that play uses up or that is asked for.
pub fn prevailing_ground(draft: &Draft, level: &Level, conditions: &[Expr]) -> Option<Symbol> {
    let blueprint = &draft.blueprint;
    let drawing = &draft.drawing;
    let board = &level.board;
    let grounds = Grounds::new(draft);
    let bare =
        |&symbol: &Symbol| if holds(blueprint, symbol) { grounds.under(symbol) } else { symbol };
    let bare: Vec<Symbol> = drawing.symbols.iter().map(bare).collect();

    // A lake round the edge may have the most cells, and still be only a frame.
    let mut open = Vec::new();
    let mut inner = Vec::new();
    for (index, cell) in board.cells().filter(|&(index, _)| !board.tile_at(index).wall) {
        let ground = bare[drawing.map.get(index)];
        open.push(ground);
        if board
            .topology
            .neighbours(cell)
            .all(|(side, other)| side.is_vertical() || board.contains(other))
        {
            inner.push(ground);
        }
    }
    let count =
        |cells: &[Symbol], symbol: Symbol| cells.iter().filter(|&&other| other == symbol).count();
    let prevails = |&symbol: &Symbol| {
        2 * count(&open, symbol) > open.len() && 2 * count(&inner, symbol) >= inner.len()
    };
    let symbol = bare.iter().copied().find(prevails)?;

    let mut own_tiles = board.tiles.iter().filter(|tile| tile.symbol == symbol);
    let has_value = own_tiles.any(|tile| board.traits_of(tile).values().next().is_some());
    let is_used_up = level.rules.assigns_symbols && !blueprint.tags_of(symbol).is_empty();
    let is_asked_for = blueprint.goal_reads(symbol)
        || conditions
            .iter()
            .any(|condition| blueprint.reads_tag_of(condition, symbol));
    (!has_value && !is_used_up && !is_asked_for).then_some(symbol)
}
