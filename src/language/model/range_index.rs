//! Finds the ranges that contain a number, however many ranges there are.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use smallvec::SmallVec;

/// The labels of some ranges.
pub type Labels = SmallVec<[usize; 2]>;

/// A sparse segment tree: each range is cut into aligned parts whose sizes are powers of two. A
/// number lies in only one part of each size, so few need be looked up.
#[derive(Clone, Debug, Default)]
pub struct RangeIndex {
    by_part: HashMap<AlignedRange, Labels>,
    /// No part has a greater order. It is 0 where all ranges are single numbers.
    greatest_order: u32,
}

/// The `2^order` numbers from `first` on, which is a multiple of that count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct AlignedRange {
    first: u64,
    order: u32,
}

impl RangeIndex {
    /// Adds a range, which `containing` will call by `label`.
    pub fn insert(&mut self, range: &RangeInclusive<u32>, label: usize) {
        let mut first = u64::from(*range.start());
        let end = u64::from(*range.end()) + 1;
        while first < end {
            // This is the largest part that is aligned at `first` and does not pass the end.
            let order = first.trailing_zeros().min((end - first).ilog2());
            self.by_part
                .entry(AlignedRange { first, order })
                .or_default()
                .push(label);
            self.greatest_order = self.greatest_order.max(order);
            first += 1 << order;
        }
    }

    /// The labels of the ranges that contain the number, ascending and each once.
    pub fn containing(&self, number: u32) -> Labels {
        let mut labels = Labels::new();
        for order in 0..=self.greatest_order {
            let first = u64::from(number) >> order << order;
            if let Some(found) = self.by_part.get(&AlignedRange { first, order }) {
                labels.extend_from_slice(found);
            }
        }
        labels.sort_unstable();
        labels.dedup();
        labels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_scan_finds() {
        let mut ranges = vec![0..=u32::MAX, u32::MAX..=u32::MAX];
        for low in 0..20 {
            ranges.extend((low..20).map(|high| low..=high));
        }
        let mut index = RangeIndex::default();
        for (label, range) in ranges.iter().enumerate() {
            index.insert(range, label);
        }
        for number in (0..25).chain([u32::MAX]) {
            let scanned: Labels = (0..ranges.len())
                .filter(|&label| ranges[label].contains(&number))
                .collect();
            assert_eq!(index.containing(number), scanned);
        }
    }
}
