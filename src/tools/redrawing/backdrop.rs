//! What a `start grid` shows around its pieces.

use std::cmp::Reverse;

use super::grounds::Grounds;
use crate::language::check::{Blueprint, Draft};
use crate::language::model::{Drawing, Symbol};

/// Whether a piece starts on a cell with this symbol.
pub fn holds(blueprint: &Blueprint, symbol: Symbol) -> bool {
    !blueprint.held_by(symbol).is_empty()
}

/// Whether no piece can start on such a cell.
pub fn is_solid(blueprint: &Blueprint, symbol: Symbol) -> bool {
    blueprint.is_wall(symbol) || symbol.is_gap_in(blueprint.lattice())
}

/// How a `start grid` draws the cells on which nothing starts.
pub struct Backdrop<'d> {
    blueprint: &'d Blueprint,
    /// What it has over open ground.
    pub filler: Symbol,
    /// Whether it repeats the walls of the `grid`, as authors do to find their way in it.
    repeats_walls: bool,
}

impl<'d> Backdrop<'d> {
    pub fn of(draft: &'d Draft, grounds: &Grounds, start: &Drawing) -> Self {
        let blueprint = &draft.blueprint;
        let count = |symbol| {
            (0..start.area())
                .filter(|&cell| start.symbol_at(cell) == symbol)
                .count()
        };
        let bare = start.symbols.iter().copied().filter(|&symbol| {
            !holds(blueprint, symbol) && !is_solid(blueprint, symbol) && grounds.is_usable(symbol)
        });
        let filler = bare
            .min_by_key(|&symbol| Reverse(count(symbol)))
            .unwrap_or(grounds.plain);
        let repeats_walls = (0..start.area()).any(|cell| {
            let symbol = start.symbol_at(cell);
            symbol == draft.drawing.symbol_at(cell) && blueprint.is_wall(symbol)
        });
        Self { blueprint, filler, repeats_walls }
    }

    /// What is drawn over a cell with this ground.
    pub fn over(&self, ground: Symbol) -> Symbol {
        let blueprint = self.blueprint;
        let is_repeated =
            self.repeats_walls && blueprint.is_wall(ground) && !holds(blueprint, ground);
        if is_repeated || ground.is_gap_in(blueprint.lattice()) { ground } else { self.filler }
    }
}
