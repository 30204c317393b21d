//! Keeps interchangeable pieces in the order that the language gives them: by cell, then by their
//! variables, then by heading. A loop over a class that has not changed therefore needs no sorting.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::bit_field::BitField;

/// How the members of one class compare, and which bits go with each when it is sorted.
#[derive(Clone, Default)]
pub struct MemberOrder {
    /// The fields of each member in turn, from the most significant.
    pub fields: Vec<BitField>,
    /// One for each of a member's fields. Most classes have just one, which is a number.
    pub criteria: Vec<Criterion>,
}

/// How two values of a field compare.
#[derive(Clone, Copy, PartialEq)]
pub enum Criterion {
    Number,
    /// It is a chunk of a set, and so are some of the next fields. Sets compare as the lists of
    /// their members do.
    Members {
        later_chunks: usize,
    },
}

impl MemberOrder {
    /// A field for each member, if to sort them is to put those numbers in ascending order.
    #[inline(always)]
    pub fn as_numbers(&self) -> Option<&[BitField]> {
        if let [Criterion::Number] = self.criteria[..] { Some(&self.fields) } else { None }
    }

    /// Puts the members in order, in a packed state.
    pub fn sort(&self, words: &mut [u64]) {
        if let Some(fields) = self.as_numbers() {
            let mut keys: SmallVec<[u64; 16]> =
                fields.iter().map(|field| field.get(words)).collect();
            keys.sort_unstable();
            for (field, key) in fields.iter().zip(keys) {
                field.set(words, key);
            }
            return;
        }

        let count = self.fields.len().checked_div(self.criteria.len()).unwrap_or(0);
        if (1..count).all(|member| self.compare(words, member - 1, member).is_le()) {
            return;
        }
        let mut members: SmallVec<[usize; 16]> = (0..count).collect();
        members.sort_unstable_by(|&a, &b| self.compare(words, a, b));
        let fields = members.iter().flat_map(|&member| self.fields_of(member));
        let values: SmallVec<[u64; 64]> = fields.map(|field| field.get(words)).collect();
        for (field, value) in self.fields.iter().zip(values) {
            field.set(words, value);
        }
    }

    /// Compares two members of a packed state, by their indexes in the class.
    pub fn compare(&self, words: &[u64], first: usize, second: usize) -> Ordering {
        let firsts = self.fields_of(first);
        let seconds = self.fields_of(second);
        for (index, &criterion) in self.criteria.iter().enumerate() {
            let a = firsts[index].get(words);
            let b = seconds[index].get(words);
            if a == b {
                continue;
            }
            let Criterion::Members { later_chunks } = criterion else { return a.cmp(&b) };

            // The set that has the least member in which they differ comes first, unless the other
            // one ends before that.
            let least = (a ^ b).trailing_zeros();
            let first_has_it = a >> least & 1 == 1;
            let other = if first_has_it { seconds } else { firsts };
            let goes_on = other[index].get(words) >> least != 0
                || other[index + 1..][..later_chunks]
                    .iter()
                    .any(|chunk| chunk.get(words) != 0);
            return if first_has_it == goes_on { Ordering::Less } else { Ordering::Greater };
        }
        Ordering::Equal
    }

    fn fields_of(&self, member: usize) -> &[BitField] {
        &self.fields[member * self.criteria.len()..][..self.criteria.len()]
    }
}
