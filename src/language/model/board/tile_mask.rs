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
    /// Takes whether it has each tile, for every tile of the board in turn.
    #[inline(always)]
    pub fn of(mut members: impl ExactSizeIterator<Item = bool>) -> Self {
        let mut words = SmallVec::new();
        while members.len() > 0 {
            let mut word = 0;
            for (bit, is_member) in (0..u64::BITS).zip(&mut members) {
                word |= u64::from(is_member) << bit;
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

    /// Its tiles that another mask lacks.
    pub fn without(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        for (word, other) in rest.0.iter_mut().zip(&other.0) {
            *word &= !other;
        }
        rest
    }
}
