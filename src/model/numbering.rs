//! Numbers things in the order in which they are first met.

/// An item's place in a short list, which gains it if it is new.
pub fn number_in<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}
