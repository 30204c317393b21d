//! Paints cells, and moves the tiles that keep their number.
//!
//! Cells are given by index, and symbols by their numbers in the drawing.

use fastrand::Rng;

use super::chance::{OFFERS, by_weight, index_below, one_in, one_of};
use super::layout::BoardLayout;
use crate::language::check::{Blueprint, Design, Draft};
use crate::language::model::{Drawing, Level, Symbol, number_in};
use crate::tools::generate::variety::{Variety, is_at_stake, is_floor, prevailing_ground};
use crate::tools::redrawing::{Grounds, holds};

/// One change of a symbol in this many swaps two cells. The others paint a cell, which is the only
/// way to change how many of each symbol there are.
const SWAP_ODDS: u32 = 6;
/// In a sample, one cell in this many gets any symbol alike, whatever the author's shares. Otherwise
/// an empty sketch would give nothing but empty boards.
const NOVELTY_ODDS: u32 = 4;

/// Which symbols may change, and where.
pub struct VariedTiles {
    /// The symbols that may take each other's places.
    pub painted: Vec<usize>,
    /// Those that keep their number.
    pub counted: Vec<usize>,
    /// The ground with nothing on it, if the puzzle has one and it may vary.
    pub floor: Option<usize>,
    /// The painted symbols that are walls and nothing else.
    pub walls: Vec<usize>,
    /// The cells whose ground may change.
    pub cells: Vec<usize>,
    /// How many of those cells the author has given to each painted symbol.
    shares: Vec<usize>,
}

/// The symbols of a variety that may be painted in any number. The rest of `moving` may not.
pub fn paintable(draft: &Draft, level: &Level, variety: &Variety) -> Vec<Symbol> {
    let blueprint = &draft.blueprint;
    let mut symbols = Vec::new();
    for &symbol in &variety.symbols {
        // To paint a piece that is to be moved would change how many there are.
        if !blueprint
            .held_by(symbol)
            .iter()
            .any(|held| variety.may_move(level, held.owner))
        {
            number_in(&mut symbols, symbol);
        }
    }
    for &symbol in &variety.moving {
        let is_counted = variety
            .conditions
            .iter()
            .any(|condition| blueprint.reads_tag_of(condition, symbol));
        if (variety.size.is_some() || is_counted) && !is_at_stake(blueprint, level, symbol) {
            number_in(&mut symbols, symbol);
        }
    }
    symbols
}

impl VariedTiles {
    /// The drawing gains the symbols that it lacks. No cell may change until some are chosen.
    pub fn new(draft: &Draft, level: &Level, variety: &Variety, drawing: &mut Drawing) -> Self {
        let blueprint = &draft.blueprint;
        let painted = paintable(draft, level, variety);
        let mut counted = variety.moving.clone();
        counted.retain(|symbol| !painted.contains(symbol));
        let mut walls = painted.clone();
        walls.retain(|&symbol| {
            blueprint.is_wall(symbol)
                && blueprint.tags_of(symbol).is_empty()
                && !holds(blueprint, symbol)
        });
        let varied = [&painted[..], &counted].concat();
        let prevailing = prevailing_ground(draft, level, &variety.conditions);
        let plainest = Grounds::new(draft).plainest_open(&varied);
        let floor = prevailing
            .filter(|symbol| varied.contains(symbol))
            .or(plainest.filter(|&symbol| is_floor(blueprint, symbol)));

        let mut number = |symbol: Symbol| number_in(&mut drawing.symbols, symbol);
        Self {
            painted: painted.into_iter().map(&mut number).collect(),
            counted: counted.into_iter().map(&mut number).collect(),
            floor: floor.map(&mut number),
            walls: walls.into_iter().map(&mut number).collect(),
            cells: Vec::new(),
            shares: Vec::new(),
        }
    }

    /// Lets those of the `free` cells change whose ground is one that may vary.
    pub fn choose_cells(&mut self, free: &[usize], design: &Design, layout: &BoardLayout) {
        let drawn_as = |symbols: &[usize]| -> Vec<usize> {
            let is_one = |&cell: &usize| {
                layout
                    .ground_at(design, cell)
                    .is_some_and(|ground| symbols.contains(&ground))
            };
            free.iter().copied().filter(is_one).collect()
        };
        self.shares = self.painted.iter().map(|&symbol| drawn_as(&[symbol]).len()).collect();
        self.cells = drawn_as(&[&self.painted[..], &self.counted].concat());
        if self.cells.is_empty() && !self.painted.is_empty() {
            // None of the symbols is drawn yet, so they may replace the commonest one.
            let by_symbol = (0..design.drawing.symbols.len()).map(|symbol| drawn_as(&[symbol]));
            self.cells = by_symbol.max_by_key(Vec::len).unwrap_or_default();
        }
    }

    /// Stops painting the special tiles that the author has only where nothing may change, such as a
    /// sea along one side. They belong there.
    pub fn leave_out_pinned(&mut self, blueprint: &Blueprint, drawing: &Drawing) {
        for index in (0..self.painted.len()).rev() {
            let symbol = self.painted[index];
            let is_special = Some(symbol) != self.floor
                && !blueprint.tags_of(drawing.symbols[symbol]).is_empty();
            if is_special && self.shares[index] == 0 {
                self.painted.remove(index);
                self.shares.remove(index);
            }
        }
    }

    /// How many cells painting can change. With one symbol, those are the cells that lack it.
    pub fn count_paintable(&self, design: &Design, layout: &BoardLayout) -> usize {
        let can_change = |&&cell: &&usize| {
            let ground = layout.ground_at(design, cell);
            ground.is_some_and(|ground| {
                !self.counted.contains(&ground) && self.painted.iter().any(|&other| other != ground)
            })
        };
        self.cells.iter().filter(can_change).count()
    }

    /// The cells that have a tile which keeps its number.
    pub fn counted_cells(&self, design: &Design, layout: &BoardLayout) -> Vec<usize> {
        let is_counted = |&cell: &usize| {
            let ground = layout.ground_at(design, cell);
            ground != self.floor && ground.is_some_and(|ground| self.counted.contains(&ground))
        };
        self.cells.iter().copied().filter(is_counted).collect()
    }

    /// Paints a random cell, or swaps it with another.
    pub fn paint_one(&self, design: &mut Design, layout: &BoardLayout, rng: &mut Rng) {
        for _ in 0..OFFERS {
            let Some(cell) = one_of(&self.cells, rng) else { return };
            let is_done = if one_in(SWAP_ODDS, rng) {
                let other = self.cells[index_below(self.cells.len(), rng)];
                self.is_bare(design, layout, cell)
                    && self.is_bare(design, layout, other)
                    && layout.swap_grounds(design, cell, other)
            } else {
                one_of(&self.painted, rng)
                    .is_some_and(|symbol| self.paint(design, layout, cell, symbol))
            };
            if is_done {
                return;
            }
        }
    }

    /// Says whether the cell has changed.
    fn paint(&self, design: &mut Design, layout: &BoardLayout, cell: usize, symbol: usize) -> bool {
        self.is_bare(design, layout, cell) && layout.set_ground(design, cell, symbol)
    }

    /// Whether a cell has neither a piece nor a tile that keeps its number.
    fn is_bare(&self, design: &Design, layout: &BoardLayout, cell: usize) -> bool {
        let symbol = design.drawing.map.get(cell);
        layout.on_board().get(symbol).is_none() && !self.counted.contains(&symbol)
    }

    /// Moves a random one of the tiles that keep their number. Pieces stay where they are.
    pub fn move_one(&self, design: &mut Design, layout: &BoardLayout, rng: &mut Rng) {
        if let Some(cell) = one_of(&self.counted_cells(design, layout), rng) {
            self.move_from(cell, design, layout, rng);
        }
    }

    fn move_from(&self, cell: usize, design: &mut Design, layout: &BoardLayout, rng: &mut Rng) {
        for _ in 0..OFFERS {
            let other = self.cells[index_below(self.cells.len(), rng)];
            if layout.swap_grounds(design, cell, other) {
                return;
            }
        }
    }

    /// Paints every cell afresh, with about the author's shares, and scatters the other tiles.
    pub fn sample(&self, design: &mut Design, layout: &BoardLayout, rng: &mut Rng) {
        let has_shares = self.shares.iter().any(|&share| share > 0);
        let lacks_a_symbol = self.shares.contains(&0);
        if !self.painted.is_empty() {
            for &cell in &self.cells {
                let choice = if !has_shares || lacks_a_symbol && one_in(NOVELTY_ODDS, rng) {
                    index_below(self.painted.len(), rng)
                } else {
                    by_weight(&self.shares, rng)
                };
                self.paint(design, layout, cell, self.painted[choice]);
            }
        }
        for cell in self.counted_cells(design, layout) {
            self.move_from(cell, design, layout, rng);
        }
    }
}
