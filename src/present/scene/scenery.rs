//! What a board is like as a whole, where that changes how each of its cells is drawn.

use foldhash::HashSet;

use super::symbols::Symbols;
use super::tiles::TileFigures;
use crate::language::model::{Cell, Dir, Level, Pattern, Sides};

/// Which of the ways to draw a board suit a level.
#[derive(Clone, Copy)]
pub struct Scenery {
    /// Whether thin walls make each column a vessel of its own, which is open at the top.
    pub has_tubes: bool,
    /// Whether turn lists are drawn on the cells, which nothing may hide.
    pub has_signs: bool,
    /// Whether colours cover most of the open cells. They were chosen to go with light floors and
    /// dark walls, so those keep their shades on a dark page.
    pub is_painted: bool,
    /// Whether two cells that links join lie side by side, so that their names have little room.
    pub is_crowded: bool,
}

impl Scenery {
    pub(super) fn of(level: &Level, tiles: &TileFigures, symbols: &Symbols) -> Self {
        let has_tubes = has_tubes(level);
        Self {
            has_tubes,
            has_signs: level.board.has_turn_lists(),
            // Tubes stand on the page itself, and so follow its colours.
            is_painted: !has_tubes && is_painted(level, tiles, symbols),
            is_crowded: is_crowded(level),
        }
    }
}

fn has_tubes(level: &Level) -> bool {
    let board = &level.board;
    let topology = board.topology;
    let is_rack = topology.lattice.pattern == Pattern::Square
        && !topology.wrap.joins_edges()
        && topology.rows > 1
        && topology.cols > 1;
    let sides = Sides::of(&[Dir::E, Dir::W]);
    let is_in_a_tube = |(cell, index): (Cell, usize)| {
        let is_lowest = cell.row == topology.last().row;
        board.tile_at(index).thin_walls == if is_lowest { sides.with(Dir::S) } else { sides }
    };
    is_rack && board.gated_edges.is_empty() && topology.cells().zip(0..).all(is_in_a_tube)
}

fn is_painted(level: &Level, tiles: &TileFigures, symbols: &Symbols) -> bool {
    let mut open = 0;
    let mut painted = 0;
    for (number, tile) in level.board.tiles.iter().enumerate() {
        let cells = symbols.count(number);
        if tile.wall || cells == 0 {
            continue;
        }
        open += cells;
        if tiles.figure(number, symbols).paint.is_some() {
            painted += cells;
        }
    }
    2 * painted > open
}

fn is_crowded(level: &Level) -> bool {
    let links = level.links.all.iter();
    let ends: HashSet<Cell> = links.flat_map(|link| [link.from, link.to]).collect();
    let east = level.board.lattice().offset(Dir::E);
    ends.iter().any(|&end| ends.contains(&(end + east)))
}
