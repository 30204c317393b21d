//! Clears a level's pictures down to their outer wall and a few things, for a new level to start from.

use crate::ide::level_edits::rewrite::GridLayers;
use crate::language::check::{Blueprint, Draft};
use crate::language::model::{Dir, Drawing, Owner, Pen, Sides, Symbol, number_in};
use crate::tools::redrawing::{Backdrop, Grounds, drawable_symbols, holds, is_usual_floor};

/// Each floor that is tried costs a check and a short search.
const MOST_FLOORS_TRIED: usize = 4;

const SIDES: [Dir; 4] = [Dir::N, Dir::E, Dir::S, Dir::W];

/// What is left on a board. Each leaves all that the one before it does.
#[derive(Clone, Copy, PartialEq)]
pub enum Sparing {
    /// The single pieces, the ends of links, and one of each symbol that the goal speaks of.
    Essentials,
    /// One of each symbol that holds a member of a group.
    Samples,
    /// Every piece, and all that the goal speaks of.
    Everything,
}

impl Sparing {
    /// `is_first` says that no earlier cell has the symbol.
    fn spares(self, blueprint: &Blueprint, symbol: Symbol, is_first: bool) -> bool {
        let is_wanted = is_first || self == Sparing::Everything;
        let is_spared = |owner| match owner {
            Owner::Single(_) => true,
            Owner::Group(_) => {
                self != Sparing::Essentials && (is_wanted || blueprint.is_joined(owner))
            }
        };
        symbol.is_gap_in(blueprint.lattice())
            || blueprint.is_end_of_link(symbol)
            || is_wanted && blueprint.goal_reads(symbol)
            || blueprint.held_by(symbol).iter().any(|held| is_spared(held.owner))
    }
}

/// The symbols that an empty board might be made of, the likeliest first.
pub fn floors(draft: &Draft) -> Vec<Symbol> {
    let blueprint = &draft.blueprint;
    let plain = Grounds::new(draft).plain;
    let mut floors = Vec::new();
    if !is_usual_floor(plain) {
        floors = drawable_symbols(draft);
        floors.retain(|&symbol| {
            blueprint.symbol_in_words(symbol).is_empty()
                && !blueprint.is_end_of_link(symbol)
                && !symbol.is_gap_in(blueprint.lattice())
        });
        floors.truncate(MOST_FLOORS_TRIED - 1);
    }
    number_in(&mut floors, plain);
    floors
}

/// A level's pictures, with `floor` wherever nothing is spared. An outer wall stays, with its doorways.
pub fn cleared(draft: &Draft, floor: Symbol, sparing: Sparing) -> GridLayers {
    let blueprint = &draft.blueprint;
    let old = GridLayers::of(draft);
    let grounds = Grounds::new(draft);
    let wall = grounds.plainest_wall(|_| true).unwrap_or(floor);
    let walled = walled_sides(blueprint, &old.ground);
    let is_in_frame = |cell| walled.iter().any(|&side| lies_along(&old.ground, cell, side));
    let mut ground = repainted(&old.ground, |cell, symbol, is_first| {
        if sparing.spares(blueprint, symbol, is_first) {
            symbol
        } else if is_in_frame(cell) && (blueprint.is_wall(symbol) || symbol == Symbol::BLANK) {
            wall
        } else {
            floor
        }
    });
    ground.thin_walls = outer_thin_walls(&old.ground);

    let start = old.start.as_ref().map(|start| {
        let backdrop = Backdrop::of(draft, &grounds, start);
        repainted(start, |cell, symbol, is_first| {
            let stays = holds(blueprint, symbol) && sparing.spares(blueprint, symbol, is_first);
            if stays { symbol } else { backdrop.over(ground.symbol_at(cell)) }
        })
    });
    GridLayers { ground, start }
}

/// `paint` is given each cell, its symbol, and whether it is the first to have that.
fn repainted(old: &Drawing, paint: impl Fn(usize, Symbol, bool) -> Symbol) -> Drawing {
    let mut is_unseen = vec![true; old.symbols.len()];
    let mut pen = Pen::new(old.floors, old.rows, old.cols);
    for cell in 0..old.area() {
        let is_first = std::mem::take(&mut is_unseen[old.map.get(cell)]);
        pen.put(paint(cell, old.symbol_at(cell), is_first));
    }
    pen.finish()
}

/// Whether a cell is in the outermost line on one side of its floor.
fn lies_along(drawing: &Drawing, cell: usize, side: Dir) -> bool {
    let row = cell / drawing.cols % drawing.rows;
    let col = cell % drawing.cols;
    match side {
        Dir::N => row == 0,
        Dir::S => row + 1 == drawing.rows,
        Dir::W => col == 0,
        _ => col + 1 == drawing.cols,
    }
}

/// The sides that are mostly wall. A room of any shape that is drawn among blanks has all four.
fn walled_sides(blueprint: &Blueprint, drawing: &Drawing) -> Vec<Dir> {
    let mut mostly_wall = Vec::new();
    let mut is_room = true;
    for side in SIDES {
        let mut walls = 0;
        let mut others = 0;
        for cell in (0..drawing.area()).filter(|&cell| lies_along(drawing, cell, side)) {
            let symbol = drawing.symbol_at(cell);
            if blueprint.is_wall(symbol) {
                walls += 1;
            } else {
                others += 1;
                is_room &= symbol == Symbol::BLANK;
            }
        }
        is_room &= walls > 0;
        if walls > others {
            mostly_wall.push(side);
        }
    }
    if is_room { SIDES.to_vec() } else { mostly_wall }
}

fn outer_thin_walls(drawing: &Drawing) -> Vec<Sides> {
    let mut kept = Vec::new();
    for (cell, walls) in drawing.thin_walls.iter().enumerate() {
        let outer = walls.iter().filter(|&side| lies_along(drawing, cell, side));
        kept.push(outer.fold(Sides::NONE, Sides::with));
    }
    if kept.iter().all(|&walls| walls == Sides::NONE) { Vec::new() } else { kept }
}
