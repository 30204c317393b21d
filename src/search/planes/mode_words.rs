//! The states of one item, as a word for each mode. Each function here is one vector instruction,
//! or a few.

use std::array::from_fn;

/// A word for each mode of a bundle. `L` is 1 or 4.
pub type ModeWords<const L: usize> = [u64; L];

#[inline(always)]
pub fn is_empty<const L: usize>(words: ModeWords<L>) -> bool {
    words.iter().fold(0, |any, word| any | word) == 0
}

/// Combines two sets lane by lane.
#[inline(always)]
pub fn combine<const L: usize>(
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

/// The states of `a` that are not in `b`.
#[inline(always)]
pub fn difference<const L: usize>(a: ModeWords<L>, b: ModeWords<L>) -> ModeWords<L> {
    combine(a, b, |a, b| a & !b)
}

/// Moves each word on by some lanes, and the last ones round to the first.
#[inline(always)]
fn rotated<const L: usize>(words: ModeWords<L>, lanes: usize) -> ModeWords<L> {
    from_fn(|lane| words[(lane + 4 - lanes) % L])
}

/// An item's states, after each rotation that a transfer can give them.
#[inline(always)]
pub fn rotations<const L: usize>(words: ModeWords<L>) -> [ModeWords<L>; 4] {
    [words, rotated(words, 1), rotated(words, 2), rotated(words, 3)]
}
