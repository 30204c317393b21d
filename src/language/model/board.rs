//! The cells of a level, and the tile that each has at the start.

use std::sync::Arc;

use super::geometry::{Cell, Sides};
use super::lattice::Lattice;
use super::symbol::Symbol;
use super::tile::{Tile, TileSet, Traits};
use super::topology::Topology;

#[derive(Clone, Debug)]
pub struct Board {
    pub topology: Topology,
    /// Cells that are alike should share a tile, but need not.
    pub tiles: Vec<Tile>,
    pub traits: Arc<[Traits]>,
    pub map: TileMap,
    /// Empty unless the rules assign symbols; then, in order, all that a cell can be given.
    /// `tiles` is then in rows of one for each, and a cell keeps to its row: the tiles of a row
    /// share their thin walls and what `at` gave them.
    pub alphabet: Vec<Symbol>,
}

/// Each cell's place in `Board::tiles`: one byte a cell for as long as that is enough.
#[derive(Clone, Debug, PartialEq)]
pub enum TileMap {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl TileMap {
    #[inline(always)]
    pub fn get(&self, index: usize) -> usize {
        match self {
            TileMap::Narrow(tiles) => tiles[index].into(),
            TileMap::Wide(tiles) => tiles[index] as usize,
        }
    }

    pub fn len(&self) -> usize {
        match self {
            TileMap::Narrow(tiles) => tiles.len(),
            TileMap::Wide(tiles) => tiles.len(),
        }
    }

    pub fn push(&mut self, tile: usize) {
        let index = match self {
            TileMap::Narrow(tiles) => {
                tiles.push(0);
                tiles.len() - 1
            }
            TileMap::Wide(tiles) => {
                tiles.push(0);
                tiles.len() - 1
            }
        };
        self.set(index, tile);
    }

    pub fn set(&mut self, index: usize, tile: usize) {
        match (&mut *self, u8::try_from(tile)) {
            (TileMap::Narrow(tiles), Ok(tile)) => tiles[index] = tile,
            (TileMap::Narrow(tiles), Err(_)) => {
                *self = TileMap::Wide(tiles.iter().map(|&tile| tile.into()).collect());
                self.set(index, tile);
            }
            (TileMap::Wide(tiles), _) => tiles[index] = tile as u32,
        }
    }
}

impl Board {
    pub const MAX_CELLS: usize = 1 << 25;

    #[inline]
    pub fn lattice(&self) -> Lattice {
        self.topology.lattice
    }

    #[inline]
    pub fn tile_at(&self, index: usize) -> &Tile {
        &self.tiles[self.map.get(index)]
    }

    /// `None` off the board.
    #[inline(always)]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let index = self.topology.index(cell)?;
        (!(self.lattice().is_hex() && self.tile_at(index).is_gap)).then_some(index)
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    /// By tile: how many places of the map start with it.
    pub fn tile_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.tiles.len()];
        for index in 0..self.map.len() {
            counts[self.map.get(index)] += 1;
        }
        counts
    }

    /// Each cell of the board after its index, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, Cell)> {
        self.topology
            .cells()
            .enumerate()
            .filter(|&(index, _)| !self.tile_at(index).is_gap)
    }

    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.index(cell).map(|index| self.tile_at(index))
    }

    /// A symbol's place in the alphabet.
    pub fn letter(&self, symbol: Symbol) -> Option<usize> {
        self.alphabet.binary_search(&symbol).ok()
    }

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

    /// Whether a set has the cells of this tile. `None` is off the board.
    #[inline]
    pub fn is_in(&self, set: TileSet, tile: Option<&Tile>) -> bool {
        match set {
            TileSet::Tag(tag) => tile.is_some_and(|tile| self.traits_of(tile).has(tag)),
            TileSet::Walls => tile.is_none_or(|tile| tile.wall),
            TileSet::Open => tile.is_some_and(|tile| !tile.wall),
        }
    }

    #[inline]
    pub fn traits_of(&self, tile: &Tile) -> &Traits {
        &self.traits[tile.traits as usize]
    }

    /// Everything off the board is wall.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.tile(cell).is_none_or(|tile| tile.wall)
    }

    pub fn limits_turns(&self, tile: &Tile) -> bool {
        tile.turns != self.lattice().every_turn()
    }

    pub fn lacks_a_door(&self, tile: &Tile) -> bool {
        tile.doors != self.lattice().directions()
    }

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
