//! Some of a board's tiles, as a bit for each.

use smallvec::SmallVec;

use crate::base::bits::ones;

/// A set of places in `Board::tiles`. On a small board it needs no allocation, even if every cell
/// has a tile of its own.
#[derive(PartialEq, Eq, Hash)]
pub struct TileMask(SmallVec<[u64; 2]>);

impl Clone for TileMask {
    /// The derived one would copy word by word.
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl TileMask {
    /// The tiles that pass a test. There is an item for each tile of the board.
    #[inline(always)]
    pub fn of<'i, T>(items: &'i [T], test: impl Fn(&'i T) -> bool) -> Self {
        let mut words = SmallVec::new();
        for items in items.chunks(64) {
            let mut word = 0;
            for item in items.iter().rev() {
                word = 2 * word + u64::from(test(item));
            }
            words.push(word);
        }
        Self(words)
    }

    #[inline]
    pub fn contains(&self, tile: usize) -> bool {
        self.0[tile / 64] >> (tile % 64) & 1 == 1
    }

    /// Its tiles, ascending.
    #[inline]
    pub fn tiles(&self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
    }

    /// The least of its tiles.
    #[inline]
    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    /// Takes out the tiles that another mask has.
    #[inline]
    pub fn remove(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word &= !other;
        }
    }
}
