//! Sorts the fields of interchangeable pieces, so that states which differ only in which piece is
//! which have the same words.

use crate::compile::task::{BitField, MemberOrder};

/// Sorts the members of a class in each of some states, of `width` words each.
#[inline(always)]
pub fn sort_members(order: &MemberOrder, states: &mut [u64], width: usize) {
    if let Some(fields) = order.as_numbers() {
        return sort_fields(fields, states, width);
    }
    for words in states.chunks_exact_mut(width) {
        order.sort(words);
    }
}

#[inline(always)]
fn sort_fields(fields: &[BitField], states: &mut [u64], width: usize) {
    // A network's work grows with the square of the count, so only short lists have one.
    match *fields {
        [_, _] => by_network::<2>(fields, states, width),
        [_, _, _] => by_network::<3>(fields, states, width),
        [_, _, _, _] => by_network::<4>(fields, states, width),
        [_, _, _, _, _] => by_network::<5>(fields, states, width),
        _ => by_insertion(fields, states, width),
    }
}

/// A sorting network for `COUNT` fields. It has no branch, since a processor would guess about one
/// of them wrong for each state.
#[inline(always)]
fn by_network<const COUNT: usize>(fields: &[BitField], states: &mut [u64], width: usize) {
    let fields: [BitField; COUNT] = std::array::from_fn(|index| fields[index]);
    for words in states.chunks_exact_mut(width) {
        let mut keys = fields.map(|field| field.get(words));
        for unsorted in 1..COUNT {
            for upper in (1..=unsorted).rev() {
                let lesser = keys[upper - 1].min(keys[upper]);
                let greater = keys[upper - 1].max(keys[upper]);
                keys[upper - 1] = lesser;
                keys[upper] = greater;
            }
        }
        for (field, key) in fields.into_iter().zip(keys) {
            field.set(words, key);
        }
    }
}

/// An insertion sort, which is quick here because a move leaves most fields in order.
#[inline(always)]
fn by_insertion(fields: &[BitField], states: &mut [u64], width: usize) {
    for words in states.chunks_exact_mut(width) {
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
}
