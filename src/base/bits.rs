//! Words as sets of up to 64 small numbers.

use std::ops::Range;

/// How many bits it takes to write every number up to `greatest`.
pub fn bits_for(greatest: u64) -> u32 {
    u64::BITS - greatest.leading_zeros()
}

/// The numbers of the set bits of a word, ascending.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        // This clears the lowest set bit.
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// A filter with no branch for each item, so that none is guessed wrong and cache misses overlap.
///
/// It tests up to 64 items at a time. `take` is then given the range of those items, and the indexes
/// within it of the ones that passed.
#[inline(always)]
pub fn sift<T>(
    items: &[T],
    mut test: impl FnMut(&T) -> bool,
    mut take: impl FnMut(Range<usize>, &[u8]),
) {
    let mut passed = [0; 64];
    for (number, chunk) in items.chunks(64).enumerate() {
        let mut count = 0;
        for (item, index) in chunk.iter().zip(0..) {
            // Every index is written, and the next overwrites it unless its item passes.
            // The remainder changes nothing, but spares a check of the index.
            passed[count % 64] = index;
            count += usize::from(test(item));
        }
        let first = number * 64;
        take(first..first + chunk.len(), &passed[..count]);
    }
}

/// Appends what `map` makes of each item that passes a test.
#[inline(always)]
pub fn sift_into<T, U>(
    items: &[T],
    test: impl FnMut(&T) -> bool,
    map: impl Fn(&T) -> U,
    out: &mut Vec<U>,
) {
    sift(
        items,
        test,
        #[inline(always)]
        |chunk, passed| {
            let chunk = &items[chunk];
            out.extend(passed.iter().map(|&index| map(&chunk[usize::from(index)])));
        },
    );
}
