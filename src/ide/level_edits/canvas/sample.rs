//! A level in which a symbol can be seen as the rules would draw it.

use std::borrow::Cow;

use super::overlay::{flattened, painted_on_ground};
use super::paint::is_placed_by_line;
use crate::language::check::{CheckedLevel, Design};
use crate::language::model::{Cell, Level, Symbol};
use crate::tools::redrawing::Grounds;

/// A level that has the symbol, and a cell of it there. That is the level itself if it can be, or
/// else one with the symbol painted in. It gives `None` if that level has errors.
pub fn sample(checked: &CheckedLevel, symbol: Symbol) -> Option<(Cow<'_, Level>, Cell)> {
    let draft = checked.draft.as_deref()?;
    let drawing = &draft.drawing;
    let topology = draft.topology();
    if let Some(cell) = (0..drawing.area()).find(|&cell| drawing.symbol_at(cell) == symbol) {
        return Some((Cow::Borrowed(checked.level.as_ref()?), topology.cell(cell)));
    }
    if is_placed_by_line(draft, symbol) {
        return None;
    }
    // A `start` line is most likely to name the first cell, and a `goal` line the last, so
    // the symbol goes in the middle.
    let grounds = Grounds::new(draft);
    let seen = flattened(draft);
    let bare: Vec<usize> = (0..seen.area())
        .filter(|&cell| seen.symbol_at(cell) == grounds.plain)
        .collect();
    let cell = *bare.get(bare.len() / 2)?;
    let layers = painted_on_ground(draft, &grounds, &[cell], symbol).ok()?;
    let level = draft
        .blueprint
        .build_varied(&Design::drawn(layers.ground, layers.start))?;
    Some((Cow::Owned(level), topology.cell(cell)))
}
