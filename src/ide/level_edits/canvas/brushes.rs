//! What a level can be painted with.

use crate::language::check::Draft;
use crate::language::model::{Pattern, Symbol, number_in};
use crate::present::scene::spaced;
use crate::tools::redrawing::{MOST_NAMED, drawable_symbols};

/// The most symbols without a tag or a piece that are all called "floor". Where there are more,
/// they differ in their doors or turns.
const MOST_FLOORS: usize = 3;

/// A symbol that the user can paint with.
pub struct Brush {
    pub symbol: Symbol,
    /// What it holds and is, to label it.
    pub words: String,
}

/// A brush for each symbol that the level can be drawn with.
pub fn brushes(draft: &Draft) -> Vec<Brush> {
    let blueprint = &draft.blueprint;
    let symbols = drawable_symbols(draft);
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
