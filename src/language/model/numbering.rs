//! Numbers things in the order in which they are first met.

use std::hash::Hash;

use foldhash::HashMap;

/// An interner, for lists that may be long. `number_in` serves for short ones.
pub struct Numbering<T> {
    /// Each item once, at its number.
    pub items: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: HashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    /// The item's number, which is the next free one if it is new.
    pub fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

/// An item's place in a short list, which gains it if it is new.
pub fn number_in<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    if let Some(place) = known.iter().position(|other| *other == item) {
        return place;
    }
    known.push(item);
    known.len() - 1
}
