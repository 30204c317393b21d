//! A bit for each node.

use super::Node;
use crate::graph::ones;

/// Unlike a general bit set, it starts as untouched zero pages, so a sparse one costs little.
pub struct Marks(Vec<u64>);

impl Marks {
    pub fn new(bound: usize) -> Self {
        Self(vec![0; bound.div_ceil(64)])
    }

    #[inline]
    pub fn grow(&mut self, bound: usize) {
        if bound > self.0.len() * 64 {
            self.0.resize(bound.div_ceil(64), 0);
        }
    }

    #[inline(always)]
    pub fn has(&self, node: Node) -> bool {
        self.0[node as usize / 64] >> (node % 64) & 1 == 1
    }

    /// Whether it was not marked before.
    #[inline(always)]
    pub fn mark(&mut self, node: Node) -> bool {
        let is_new = !self.has(node);
        self.0[node as usize / 64] |= 1 << (node % 64);
        is_new
    }

    pub fn iter(&self) -> impl Iterator<Item = Node> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| (index * 64 + bit) as Node))
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.0[..]) as u64
    }
}
