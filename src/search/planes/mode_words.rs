//! The states of one item, as a word for each mode. Each function here is one vector instruction,
//! or a few.

use std::array::from_fn;

/// A word for each mode of a bundle. `L` is 1 or 4.
pub type ModeWords<const L: usize> = [u64; L];

/// Takes the states on some cells of a block to other cells, all equally far.
#[derive(Clone, Copy)]
pub struct Shift {
    cells: u64,
    /// How far their bits shift. One of the two is zero.
    left: u32,
    right: u32,
}

impl Shift {
    /// `by` is how far left the bits shift, and is negative for right.
    pub const fn new(cells: u64, by: i32) -> Self {
        let distance = by.unsigned_abs();
        if by < 0 {
            Self { cells, left: 0, right: distance }
        } else {
            Self { cells, left: distance, right: 0 }
        }
    }

    /// Where those of some states land that are on its cells.
    #[inline(always)]
    pub fn forwards<const L: usize>(self, words: ModeWords<L>) -> ModeWords<L> {
        from_fn(|lane| (words[lane] & self.cells) << (self.left % 64) >> (self.right % 64))
    }

    /// The states on its cells that land on some states.
    #[inline(always)]
    pub fn backwards<const L: usize>(self, words: ModeWords<L>) -> ModeWords<L> {
        from_fn(|lane| (words[lane] << (self.right % 64) >> (self.left % 64)) & self.cells)
    }
}

#[inline(always)]
pub fn is_empty<const L: usize>(words: ModeWords<L>) -> bool {
    words.iter().fold(0, |any, word| any | word) == 0
}

/// Combines two sets lane by lane.
#[inline(always)]
fn combine<const L: usize>(
    a: ModeWords<L>,
    b: ModeWords<L>,
    op: impl Fn(u64, u64) -> u64,
) -> ModeWords<L> {
    from_fn(|lane| op(a[lane], b[lane]))
}

#[inline(always)]
pub fn union<const L: usize>(a: ModeWords<L>, b: ModeWords<L>) -> ModeWords<L> {
    combine(a, b, |a, b| a | b)
}

#[inline(always)]
pub fn intersection<const L: usize>(a: ModeWords<L>, b: ModeWords<L>) -> ModeWords<L> {
    combine(a, b, |a, b| a & b)
}

#[inline(always)]
pub fn count<const L: usize>(words: ModeWords<L>) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// The states of `a` that are not in `b`.
#[inline(always)]
pub fn difference<const L: usize>(a: ModeWords<L>, b: ModeWords<L>) -> ModeWords<L> {
    combine(a, b, |a, b| a & !b)
}

/// Moves each word on by some lanes, and the last ones round to the first.
#[inline(always)]
pub fn rotated<const L: usize>(words: ModeWords<L>, lanes: usize) -> ModeWords<L> {
    from_fn(|lane| words[(lane + 4 - lanes) % L])
}

/// An item's states, after each rotation that a transfer can give them.
#[inline(always)]
pub fn rotations<const L: usize>(words: ModeWords<L>) -> [ModeWords<L>; 4] {
    [words, rotated(words, 1), rotated(words, 2), rotated(words, 3)]
}
