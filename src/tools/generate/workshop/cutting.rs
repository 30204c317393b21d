//! Cuts a design's pictures to a new outline, or fills them out to it. What is cut off is lost here.

use super::outer_wall::CellZone;
use super::outline::NewOutline;
use crate::language::check::{Design, Draft};
use crate::language::model::{Cell, Drawing, Level, Symbol, TileMap, number_in};
use crate::tools::redrawing::{holds, is_paintable};

/// What becomes of the inner walls, and of other tiles that the level can spare.
#[derive(Clone, Copy, PartialEq)]
pub enum Obstacles {
    Kept,
    Cleared,
}

/// Gives the pictures of one level another size.
pub struct PictureCutter<'a> {
    pub draft: &'a Draft,
    pub level: &'a Level,
    pub outline: &'a NewOutline,
    /// The symbol that new cells get.
    pub plain: Symbol,
    /// By symbol of the board, whether it makes no difference how many cells have it.
    pub is_spare: &'a [bool],
    pub obstacles: Obstacles,
}

impl PictureCutter<'_> {
    /// Both pictures at the new size, with their symbols numbered as before.
    pub fn cut(&self, old: &Design) -> Design {
        let mut drawing = self.outline.resizing.apply(&old.drawing, |_, _| self.plain);
        let is_cell = is_paintable(self.draft, &drawing);
        let mut symbols = Vec::new();
        for (index, cell) in self.outline.after.cells().enumerate() {
            symbols.push(if is_cell(index) {
                self.ground_at(&old.drawing, cell)
            } else {
                Symbol::BLANK
            });
        }
        redraw(&mut drawing, &old.drawing, symbols);
        let start_grid = old
            .start_grid
            .as_ref()
            .map(|start| self.cut_start_grid(start, &is_cell));
        Design::drawn(drawing, start_grid)
    }

    /// The symbol of a cell of the new board.
    fn ground_at(&self, old: &Drawing, cell: Cell) -> Symbol {
        let outline = self.outline;
        let lining = outline.lining_at(cell);
        let fresh = lining.unwrap_or(self.plain);
        let origin = outline.resizing.origin(cell);
        let Some(origin) = origin.filter(|&origin| !self.level.board.tile_at(origin).is_gap) else {
            return fresh;
        };
        let is_spare = self.is_spare[old.map.get(origin)];
        let was_inside = outline.zones[origin] == CellZone::Inside;
        let is_replaced = match lining {
            Some(_) => outline.is_rebuilt && (was_inside || is_spare),
            None => {
                is_spare
                    && (self.obstacles == Obstacles::Cleared || outline.is_rebuilt && !was_inside)
            }
        };
        if is_replaced { fresh } else { old.symbol_at(origin) }
    }

    /// `is_cell` tells the cells of the new board, by index, from the gaps among hexagons.
    fn cut_start_grid(&self, old: &Drawing, is_cell: &dyn Fn(usize) -> bool) -> Drawing {
        let blueprint = &self.draft.blueprint;
        let is_filler =
            |&symbol: &Symbol| !holds(blueprint, symbol) && !symbol.is_gap_in(blueprint.lattice());
        let filler = old.symbols.iter().copied().find(is_filler).unwrap_or(self.plain);
        let mut resized = self.outline.resizing.apply(old, |_, _| filler);
        let fitted = |index: usize| match resized.symbol_at(index) {
            _ if !is_cell(index) => Symbol::BLANK,
            symbol if holds(blueprint, symbol) => symbol,
            _ => filler,
        };
        let symbols = (0..resized.area()).map(fitted).collect();
        redraw(&mut resized, old, symbols);
        resized
    }
}

/// Gives a drawing these symbols, numbered as they are in another.
fn redraw(drawing: &mut Drawing, like: &Drawing, symbols: Vec<Symbol>) {
    drawing.symbols.clone_from(&like.symbols);
    drawing.map = TileMap::Narrow(Vec::new());
    for symbol in symbols {
        drawing.map.push(number_in(&mut drawing.symbols, symbol));
    }
}
