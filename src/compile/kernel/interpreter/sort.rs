//! Restores the order of a class's fields, in each of some states.

use crate::compile::task::BitField;

#[inline(always)]
pub fn sort_fields(fields: &[BitField], states: &mut [u64], width: usize) {
    let states = states.chunks_exact_mut(width);
    match *fields {
        [a, b] => states.for_each(|words| by_network([a, b], words)),
        [a, b, c] => states.for_each(|words| by_network([a, b, c], words)),
        [a, b, c, d] => states.for_each(|words| by_network([a, b, c, d], words)),
        [a, b, c, d, e] => states.for_each(|words| by_network([a, b, c, d, e], words)),
        _ => states.for_each(|words| by_insertion(fields, words)),
    }
}

/// With no branch, since a processor would guess about one of them wrong for each state.
#[inline(always)]
fn by_network<const COUNT: usize>(fields: [BitField; COUNT], words: &mut [u64]) {
    let mut keys = fields.map(|field| field.get(words));
    for unsorted in 1..COUNT {
        for upper in (1..=unsorted).rev() {
            (keys[upper - 1], keys[upper]) =
                (keys[upper - 1].min(keys[upper]), keys[upper - 1].max(keys[upper]));
        }
    }
    for (field, key) in fields.into_iter().zip(keys) {
        field.set(words, key);
    }
}

#[inline(always)]
fn by_insertion(fields: &[BitField], words: &mut [u64]) {
    for unsorted in 1..fields.len() {
        let key = fields[unsorted].get(words);
        let mut gap = unsorted;
        while gap > 0 && fields[gap - 1].get(words) > key {
            fields[gap].set(words, fields[gap - 1].get(words));
            gap -= 1;
        }
        fields[gap].set(words, key);
    }
}
