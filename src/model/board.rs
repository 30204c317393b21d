//! The cells of a level, and the tile that each has at the start.

use std::sync::Arc;

use super::geometry::{Cell, Sides};
use super::lattice::Lattice;
use super::tile::{Tile, Traits};
use super::topology::Topology;

#[derive(Clone, Debug)]
pub struct Board {
    pub topology: Topology,
    /// Cells that are alike should share a tile, but need not.
    pub tiles: Vec<Tile>,
    pub traits: Arc<[Traits]>,
    pub map: TileMap,
}

/// Each cell's place in `Board::tiles`: one byte a cell for as long as that is enough.
#[derive(Clone, Debug, PartialEq)]
pub enum TileMap {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl TileMap {
    #[inline]
    pub fn get(&self, index: usize) -> usize {
        match self {
            TileMap::Narrow(tiles) => tiles[index].into(),
            TileMap::Wide(tiles) => tiles[index] as usize,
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

    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.topology.index(cell).map(|index| self.tile_at(index))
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
