//! Random choices that a seed makes alike on every machine.

use fastrand::Rng;

/// How often a change is offered a place before it is given up. On a crowded board most cells have
/// no room, but an offer costs far less than the search that a change leads to.
pub const OFFERS: usize = 8;

/// A random index. It is drawn as a `u32`, since `usize` differs between machines.
pub fn index_below(count: usize, rng: &mut Rng) -> usize {
    rng.u32(..count as u32) as usize
}

/// A random one of some things, if there are any.
pub fn one_of<T: Copy>(things: &[T], rng: &mut Rng) -> Option<T> {
    (!things.is_empty()).then(|| things[index_below(things.len(), rng)])
}

/// Is true one time in so many.
pub fn one_in(odds: u32, rng: &mut Rng) -> bool {
    rng.u32(..odds) == 0
}

/// A random index, each as likely as its weight says. They must not all be 0.
pub fn by_weight(weights: &[usize], rng: &mut Rng) -> usize {
    let mut left = index_below(weights.iter().sum(), rng);
    let mut index = 0;
    while left >= weights[index] {
        left -= weights[index];
        index += 1;
    }
    index
}
