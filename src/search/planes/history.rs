//! The layers of a search on planes, which are kept for its route.

use std::ops::Range;

use super::mode_words::ModeWords;

/// A front that sweeps straight over a block stays in it for a layer for each of its rows.
const LAYERS_IN_A_BLOCK: usize = 8;
/// A list is copied as it grows only while it is small. Later the system moves its pages instead.
const MOST_RESERVED: usize = 1 << 16;

/// Layers, one after another. Each is a run of *entries*: an item, and the layer's states in it.
pub struct History<const L: usize> {
    /// The item of each entry. Most entries are passed over by their item alone.
    pub items: Vec<u32>,
    /// The states of each entry.
    pub words: Vec<ModeWords<L>>,
    /// The first entry of each layer.
    pub starts: Vec<u32>,
}

impl<const L: usize> History<L> {
    /// For a board of so many blocks.
    pub fn new(blocks: usize) -> Self {
        let entries = (blocks * LAYERS_IN_A_BLOCK).min(MOST_RESERVED);
        Self {
            items: Vec::with_capacity(entries),
            words: Vec::with_capacity(entries),
            starts: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn push_layer(&mut self, entries: impl Iterator<Item = (usize, ModeWords<L>)> + Clone) {
        self.starts.push(self.items.len() as u32);
        self.items.extend(entries.clone().map(|(item, _)| item as u32));
        self.words.extend(entries.map(|(_, words)| words));
    }

    /// Adds a layer of one entry.
    #[inline(always)]
    pub fn push_entry(&mut self, item: usize, words: ModeWords<L>) {
        self.starts.push(self.items.len() as u32);
        self.items.push(item as u32);
        self.words.push(words);
    }

    /// The entries of each layer but the last.
    pub fn inner_layers(&self) -> impl Iterator<Item = Range<usize>> {
        self.starts
            .windows(2)
            .map(|starts| starts[0] as usize..starts[1] as usize)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.words[..]) + size_of_val(&self.starts[..])
    }
}
