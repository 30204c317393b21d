//! The cells of a level, and the tile that each has at the start.
//!
//! A `Drawing` has only symbols. A `Board` gives each cell a `Tile`, the meaning of its symbol.

mod drawing;
mod gate;
mod oriented;
mod symbol_kinds;
mod tile;
mod tile_map;
mod tile_mask;

use std::sync::Arc;

pub use drawing::{Drawing, Pen};
pub use gate::{Gate, GatedEdge};
pub use oriented::Oriented;
pub use symbol_kinds::{SymbolKind, SymbolKinds};
pub use tile::{Tile, TileSet, Traits};
pub use tile_map::TileMap;
pub use tile_mask::TileMask;

use super::geometry::{Cell, Dir, Lattice, Sides, Topology};
use super::value::Symbol;

/// A box of cells, each with a tile.
#[derive(Clone, Debug)]
pub struct Board {
    pub topology: Topology,
    /// The tiles that cells have or can be given. Cells that are alike should share one, but need
    /// not.
    pub tiles: Vec<Tile>,
    /// The tags and attributes that tiles refer to.
    pub traits: Arc<[Traits]>,
    pub map: TileMap,
    /// All the symbols that a cell can be given, in order. It is empty unless the rules assign
    /// symbols. `tiles` then comes in rows, with one tile for each of these *letters*, and a cell
    /// keeps to its row: the tiles of a row share their thin walls and what `at` gave them.
    pub alphabet: Vec<Symbol>,
    /// In ascending order. Each is listed for both cells that share it, across a joined edge too,
    /// where a side may have two.
    pub gated_edges: Vec<GatedEdge>,
}

impl Board {
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = 1 << 25;

    #[inline]
    pub fn lattice(&self) -> Lattice {
        self.topology.lattice
    }

    /// The tile that the cell of this index has at the start.
    #[inline(always)]
    pub fn tile_at(&self, index: usize) -> &Tile {
        &self.tiles[self.map.get(index)]
    }

    /// A cell's index, or `None` off the board.
    #[inline(always)]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let index = self.topology.index(cell)?;
        // Only hexagons have gaps, so other boards are spared the look at the tile.
        let is_gap = self.lattice().is_hex() && self.tile_at(index).is_gap;
        if is_gap { None } else { Some(index) }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    /// For each tile, how many places of the map start with it.
    pub fn tile_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.tiles.len()];
        for index in 0..self.map.len() {
            counts[self.map.get(index)] += 1;
        }
        counts
    }

    /// The index and the place of each cell of the board, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, Cell)> {
        self.topology
            .cells()
            .enumerate()
            .filter(|&(index, _)| !self.tile_at(index).is_gap)
    }

    /// The tile that a cell has at the start, or `None` off the board.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.index(cell).map(|index| self.tile_at(index))
    }

    /// A symbol's place in the alphabet.
    pub fn letter(&self, symbol: Symbol) -> Option<usize> {
        self.alphabet.binary_search(&symbol).ok()
    }

    /// The place in the alphabet of a tile's symbol. The alphabet must not be empty.
    pub fn letter_of(&self, tile: usize) -> usize {
        tile % self.alphabet.len()
    }

    /// The tile that a cell has in place of `tile`, once it is given another letter.
    pub fn with_letter(&self, tile: usize, letter: usize) -> usize {
        tile - self.letter_of(tile) + letter
    }

    /// An attribute that a tile has no value for, so that no cell may be given that tile.
    pub fn unfilled_attribute(&self, tile: &Tile) -> Option<usize> {
        self.traits_of(tile).unfilled
    }

    /// Whether a set has the cells of this tile. A `tile` of `None` stands for all that is off the
    /// board.
    #[inline]
    pub fn is_in(&self, set: TileSet, tile: Option<&Tile>) -> bool {
        match set {
            TileSet::Tag(tag) => tile.is_some_and(|tile| self.traits_of(tile).has(tag)),
            TileSet::Gate(condition) => {
                let gate = tile.and_then(|tile| self.gate_of(tile));
                gate.is_some_and(|gate| gate.condition == condition)
            }
            TileSet::Walls => tile.is_none_or(|tile| tile.wall),
            TileSet::Open => tile.is_some_and(|tile| !tile.wall),
        }
    }

    #[inline]
    pub fn traits_of(&self, tile: &Tile) -> &Traits {
        &self.traits[tile.traits as usize]
    }

    /// The `wall if` of a tile.
    #[inline]
    pub fn gate_of(&self, tile: &Tile) -> Option<Gate> {
        self.traits_of(tile).gate
    }

    /// Whether some cell or edge is a gate, or may become one.
    pub fn has_gates(&self) -> bool {
        !self.gated_edges.is_empty() || self.tiles.iter().any(|tile| self.gate_of(tile).is_some())
    }

    /// The gates on one side of a cell.
    pub fn gates_on(&self, cell: Cell, side: Dir) -> impl Iterator<Item = Gate> {
        let edges = &self.gated_edges;
        let first = edges.partition_point(|edge| (edge.cell, edge.side) < (cell, side));
        let here = edges[first..]
            .iter()
            .take_while(move |edge| edge.cell == cell && edge.side == side);
        here.map(|edge| edge.gate)
    }

    /// Whether a cell is a wall at the start. Everything off the board is one.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.tile(cell).is_none_or(|tile| tile.wall)
    }

    /// Whether a tile has a turn list that forbids something.
    pub fn limits_turns(&self, tile: &Tile) -> bool {
        tile.turns != self.lattice().every_turn()
    }

    pub fn lacks_a_door(&self, tile: &Tile) -> bool {
        tile.doors != self.lattice().directions()
    }

    /// Whether some open tile limits turns.
    pub fn has_turn_lists(&self) -> bool {
        self.tiles.iter().any(|tile| !tile.wall && self.limits_turns(tile))
    }

    pub fn has_thin_walls(&self) -> bool {
        self.tiles.iter().any(|tile| tile.thin_walls != Sides::NONE)
    }

    /// Whether some open tile lacks a door.
    pub fn has_doors(&self) -> bool {
        self.tiles.iter().any(|tile| !tile.wall && self.lacks_a_door(tile))
    }
}
