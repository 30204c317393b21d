//! What a level can be painted with, and where.

use crate::language::check::Draft;
use crate::language::model::{Drawing, Symbol, number_in};
use crate::present::scene::spaced;

/// Of the symbols that are declared but not drawn. A range may name thousands.
const MOST_UNDRAWN: usize = 64;

pub struct Brush {
    pub symbol: Symbol,
    /// What it holds and is.
    pub words: String,
}

/// The symbols that tiles name, in their order; then any others that are drawn.
pub fn brushes(draft: &Draft) -> Vec<Brush> {
    let blueprint = &draft.blueprint;
    let is_hex = draft.blueprint.lattice().is_hex();
    let mut symbols = Vec::new();
    let named = blueprint.named_symbols().take(MOST_UNDRAWN);
    let blank = (is_hex || !draft.drawing.thin_walls.is_empty()).then_some(Symbol::BLANK);
    for symbol in named.chain(draft.drawing.symbols.iter().copied()).chain(blank) {
        number_in(&mut symbols, symbol);
    }
    // Many nameless tiles differ in their doors or turns, so none of them is just the floor.
    let is_one_of_many = symbols
        .iter()
        .filter(|&&symbol| blueprint.symbol_in_words(symbol).is_empty())
        .count()
        > 3;
    let brush = |symbol: Symbol| {
        let words = match spaced(&blueprint.symbol_in_words(symbol)) {
            _ if symbol.is_gap_in(blueprint.lattice()) => "no cell".into(),
            words if words.is_empty() && !is_one_of_many => "floor".into(),
            words => words,
        };
        Brush { symbol, words }
    };
    symbols.into_iter().map(brush).collect()
}

/// Tells the cells of a drawing, by index, from the places between hexagons.
pub fn is_paintable(draft: &Draft, drawing: &Drawing) -> impl Fn(usize) -> bool + use<> {
    let parity = |&Drawing { rows, cols, .. }: &Drawing| {
        move |index: usize| (index / cols % rows + index % cols) % 2
    };
    let old = &draft.drawing;
    let first = (0..old.area()).find(|&index| old.symbol_at(index) != Symbol::BLANK);
    let wanted = first.filter(|_| draft.blueprint.lattice().is_hex()).map(parity(old));
    let parity = parity(drawing);
    move |index| wanted.is_none_or(|wanted| parity(index) == wanted)
}
