//! Finds the cells that have some tiles, as a plane.

use super::blocks::{Blocks, Lines, Plane};
use crate::base::bits::bits_for;
use crate::base::processor::with_wide_vectors;
use crate::language::model::{Board, TileMap, TileMask};

/// To select by digits takes a pass over the blocks for each digit of each tile, and to select cell
/// by cell takes 64 steps a block. With more tiles than this, the first is no longer much faster.
const MOST_TILES_FOR_DIGITS: usize = 16;

/// A board's map, made ready for many selections.
pub struct TileSelector<'b> {
    board: &'b Board,
    blocks: Blocks,
    /// Every cell of the board's box.
    everywhere: Plane,
    /// If there are few tiles, this has the cells in whose tile's number each binary digit is 1.
    digits: Option<Vec<Plane>>,
}

impl<'b> TileSelector<'b> {
    pub fn new(board: &'b Board, blocks: Blocks) -> Self {
        let mut digits = None;
        if let TileMap::Narrow(map) = &board.map
            && board.tiles.len() <= MOST_TILES_FOR_DIGITS
        {
            let places = 0..bits_for(board.tiles.len() as u64 - 1);
            let plane = |place| blocks.gather(map, |tiles| digit_of_each(tiles, place));
            digits = Some(places.map(plane).collect());
        }
        Self { board, blocks, everywhere: blocks.crossed_by(&Lines::all(board.topology)), digits }
    }

    /// The cells that start with one of these tiles.
    pub fn select(&self, tiles: &TileMask) -> Plane {
        if (0..self.board.tiles.len()).all(|tile| tiles.contains(tile)) {
            return self.everywhere.clone();
        }
        match (&self.digits, &self.board.map) {
            (Some(digits), _) => with_wide_vectors(
                #[inline(always)]
                || self.by_digits(digits, tiles),
            ),
            (None, TileMap::Narrow(map)) => {
                // With an entry for every byte, the map is read without any check of bounds.
                let mut is_chosen = [false; 256];
                for tile in tiles.tiles().take_while(|&tile| tile < 256) {
                    is_chosen[tile] = true;
                }
                self.by_cells(map, |tile| is_chosen[usize::from(tile)])
            }
            (None, TileMap::Wide(map)) => self.by_cells(map, |tile| tiles.contains(tile as usize)),
        }
    }

    #[inline(always)]
    fn by_digits(&self, digits: &[Plane], tiles: &TileMask) -> Plane {
        let mut selected = self.blocks.empty();
        let mut with_tile = Plane::new();
        for tile in tiles.tiles() {
            with_tile.clone_from(&self.everywhere);
            for (place, ones) in digits.iter().enumerate() {
                let complement = if tile >> place & 1 == 1 { 0 } else { u64::MAX };
                for (word, ones) in with_tile.iter_mut().zip(ones) {
                    *word &= ones ^ complement;
                }
            }
            for (word, with_tile) in selected.iter_mut().zip(&with_tile) {
                *word |= with_tile;
            }
        }
        selected
    }

    #[inline(always)]
    fn by_cells<T: Copy>(&self, map: &[T], is_chosen: impl Fn(T) -> bool) -> Plane {
        let append = |byte: u8, &tile: &T| 2 * byte + u8::from(is_chosen(tile));
        self.blocks.gather(map, |tiles| tiles.iter().rfold(0, append))
    }
}

/// One binary digit of each of up to eight numbers, with the first number's in the lowest bit.
#[inline(always)]
fn digit_of_each(numbers: &[u8], place: u32) -> u8 {
    let mut bytes = [0; 8];
    bytes[..numbers.len()].copy_from_slice(numbers);
    let spread = u64::from_le_bytes(bytes) >> place & 0x0101_0101_0101_0101;
    // Each set bit of the factor takes the digit of one byte to its place in the top byte.
    (spread.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
