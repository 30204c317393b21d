//! A small number for each cell, stored compactly.

/// Each cell's place in `Board::tiles` or `Drawing::symbols`. It takes one byte a cell for as long
/// as that is enough.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

    /// Adds a cell at the end.
    pub fn push(&mut self, tile: usize) {
        let index = self.len();
        match self {
            TileMap::Narrow(tiles) => tiles.push(0),
            TileMap::Wide(tiles) => tiles.push(0),
        }
        self.set(index, tile);
    }

    /// Gives a cell another tile, and widens the whole map if that needs more than a byte.
    #[inline]
    pub fn set(&mut self, index: usize, tile: usize) {
        match (&mut *self, u8::try_from(tile)) {
            (TileMap::Narrow(tiles), Ok(tile)) => tiles[index] = tile,
            (TileMap::Narrow(tiles), Err(_)) => {
                let mut wide = widened(tiles);
                wide[index] = tile as u32;
                *self = TileMap::Wide(wide);
            }
            (TileMap::Wide(tiles), _) => tiles[index] = tile as u32,
        }
    }
}

#[cold]
fn widened(tiles: &[u8]) -> Vec<u32> {
    tiles.iter().map(|&tile| tile.into()).collect()
}
