//! The part of a level that no move changes.

use std::sync::Arc;

use super::geometry::{Cell, Sides};
use super::tile::{Tile, Traits, TurnList};

/// A cell's *index* counts from 0 in reading order.
#[derive(Clone, Debug)]
pub struct Board {
    pub rows: usize,
    pub cols: usize,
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

    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    /// `None` off the board.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let (row, col) = (cell.row.wrapping_sub(1) as usize, cell.col.wrapping_sub(1) as usize);
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new((index / self.cols + 1) as i64, (index % self.cols + 1) as i64)
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols as i64;
        (1..=self.rows as i64).flat_map(move |row| (1..=cols).map(move |col| Cell::new(row, col)))
    }

    #[inline]
    pub fn tile_at(&self, index: usize) -> &Tile {
        &self.tiles[self.map.get(index)]
    }

    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.index(cell).map(|index| self.tile_at(index))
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

    pub fn has_turn_lists(&self) -> bool {
        self.tiles.iter().any(|tile| !tile.wall && tile.turns != TurnList::EVERY)
    }

    pub fn has_thin_walls(&self) -> bool {
        self.tiles.iter().any(|tile| tile.thin_walls != Sides::NONE)
    }

    /// Whether some open tile lacks a door.
    pub fn has_doors(&self) -> bool {
        self.tiles.iter().any(|tile| !tile.wall && tile.doors != Sides::ALL)
    }

    /// After how many quarter turns a tile is the same again: 1, 2 or 4.
    pub fn period(&self, tile: &Tile) -> u8 {
        let same_after = |quarters| {
            let mut attributes = self.traits_of(tile).attributes.iter().flatten();
            (tile.wall
                || tile.doors.rotated(quarters) == tile.doors
                    && tile.turns.rotated(quarters) == tile.turns)
                && attributes.all(|value| value.rotated(quarters) == *value)
        };
        [1, 2].into_iter().find(|&quarters| same_after(quarters)).unwrap_or(4)
    }
}
