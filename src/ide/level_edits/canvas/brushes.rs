//! What a level can be painted with, and where.

use crate::language::check::Draft;
use crate::language::model::{Drawing, Pattern, Symbol, number_in};
use crate::present::scene::spaced;

/// The most brushes for symbols that tiles name. A range may name thousands.
const MOST_NAMED: usize = 64;
/// The most symbols without a tag or a piece that are all called "floor". Where there are more,
/// they differ in their doors or turns.
const MOST_FLOORS: usize = 3;

/// A symbol that the user can paint with.
pub struct Brush {
    pub symbol: Symbol,
    /// What it holds and is, to label it.
    pub words: String,
}

/// The symbols that tiles name, in their order; then any others that are drawn.
pub fn brushes(draft: &Draft) -> Vec<Brush> {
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
    let nameless = symbols
        .iter()
        .filter(|&&symbol| blueprint.symbol_in_words(symbol).is_empty());
    let is_nameless_floor = nameless.count() <= MOST_FLOORS;
    let brush = |symbol: Symbol| {
        let words = match spaced(&blueprint.symbol_in_words(symbol)) {
            _ if symbol.is_gap_in(blueprint.lattice()) => "no cell".into(),
            words if words.is_empty() && is_nameless_floor => "floor".into(),
            words => words,
        };
        Brush { symbol, words }
    };
    symbols.into_iter().map(brush).collect()
}

/// The marks that thin walls can be drawn with, since an `edge` names them.
pub fn edge_brushes(draft: &Draft) -> Vec<Symbol> {
    let mut marks = Vec::new();
    if draft.blueprint.lattice().pattern == Pattern::Square {
        let drawn = draft.drawing.edge_marks.values().copied();
        for mark in draft.blueprint.edge_marks().take(MOST_NAMED).chain(drawn) {
            number_in(&mut marks, mark);
        }
    }
    marks
}

/// Tells the cells of a drawing, by index, from the places between hexagons.
pub fn is_paintable(draft: &Draft, drawing: &Drawing) -> impl Fn(usize) -> bool + use<> {
    // Hexagons lie like the squares of one colour of a chessboard. The first one shows which
    // colour.
    let old = &draft.drawing;
    let mut wanted = None;
    if draft.blueprint.lattice().is_hex()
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
