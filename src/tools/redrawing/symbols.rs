//! What a level can be drawn with, and where.

use crate::language::check::Draft;
use crate::language::model::{Drawing, Lattice, Symbol, number_in};

/// No more of the symbols that tiles name are offered. A range may name thousands.
pub const MOST_NAMED: usize = 64;

/// The symbols that tiles name, in their order; then any others that are drawn.
pub fn drawable_symbols(draft: &Draft) -> Vec<Symbol> {
    let blueprint = &draft.blueprint;
    let is_hex = blueprint.lattice().is_hex();
    let mut symbols = Vec::new();
    let named = blueprint.named_symbols().take(MOST_NAMED);
    let blank = (is_hex || !draft.drawing.thin_walls.is_empty()).then_some(Symbol::BLANK);
    let in_start_grid = draft.start_grid.iter().flat_map(|grid| &grid.drawing.symbols);
    let holding = in_start_grid.filter(|&&symbol| !blueprint.held_by(symbol).is_empty());
    let drawn = draft.drawing.symbols.iter().chain(holding).copied();
    for symbol in named.chain(drawn).chain(blank) {
        number_in(&mut symbols, symbol);
    }
    symbols
}

/// Tells the cells of a drawing, by index, from the places between hexagons.
pub fn is_paintable(draft: &Draft, drawing: &Drawing) -> impl Fn(usize) -> bool + use<> {
    is_paintable_like(draft.blueprint.lattice(), &draft.drawing, drawing)
}

/// Does the same as `is_paintable`, for a drawing whose cells are to lie as those of `old` do.
pub fn is_paintable_like(
    lattice: Lattice,
    old: &Drawing,
    drawing: &Drawing,
) -> impl Fn(usize) -> bool + use<> {
    // Hexagons lie like the squares of one colour of a chessboard. The first one shows which
    // colour.
    let mut wanted = None;
    if lattice.is_hex()
        && let Some(first) = (0..old.area()).find(|&index| old.symbol_at(index) != Symbol::BLANK)
    {
        wanted = Some(parity(first, old.rows, old.cols));
    }
    let &Drawing { rows, cols, .. } = drawing;
    move |index| wanted.is_none_or(|wanted| parity(index, rows, cols) == wanted)
}

/// The parity of a cell's row plus its column.
fn parity(index: usize, rows: usize, cols: usize) -> usize {
    (index / cols % rows + index % cols) % 2
}
