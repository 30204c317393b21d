//! Words as sets of up to 64 small numbers.

/// How many bits it takes to write every number up to `greatest`.
pub fn bits_for(greatest: u64) -> u32 {
    u64::BITS - greatest.leading_zeros()
}

/// The numbers of the set bits of a word, ascending.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Tests 64 items, and then visits those that passed. Tests that miss the cache then overlap, and
/// the processor has no branch to guess for each.
#[inline(always)]
pub fn for_each_where<T>(
    items: &[T],
    mut test: impl FnMut(&T) -> bool,
    mut visit: impl FnMut(usize, &T),
) {
    for (number, chunk) in items.chunks(64).enumerate() {
        let passed = chunk.iter().rfold(0, |passed, item| 2 * passed + u64::from(test(item)));
        for index in ones(passed) {
            visit(number * 64 + index, &chunk[index]);
        }
    }
}
