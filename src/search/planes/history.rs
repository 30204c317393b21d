//! The layers of a search on planes, which are kept for its route.

use std::ops::Range;

use super::mode_words::ModeWords;

/// The first volume has room for so many entries, which is enough for a small board.
const FIRST_ENTRIES: usize = 128;

/// All layers so far. They fill one volume after another, since a list that grew would be copied.
#[derive(Default)]
pub struct History<const L: usize> {
    full: Vec<Volume<L>>,
    current: Volume<L>,
}

/// Some layers, one after another. Each is a run of *entries*: an item, and the layer's states in it.
#[derive(Default)]
pub struct Volume<const L: usize> {
    /// The item of each entry. Most entries are passed over by their item alone.
    pub items: Vec<u32>,
    /// The states of each entry.
    pub words: Vec<ModeWords<L>>,
    /// The first entry of each layer.
    pub starts: Vec<u32>,
}

impl<const L: usize> History<L> {
    #[inline(always)]
    pub fn push_layer(
        &mut self,
        entries: impl ExactSizeIterator<Item = (usize, ModeWords<L>)> + Clone,
    ) {
        let volume = self.begin_layer(entries.len());
        volume.items.extend(entries.clone().map(|(item, _)| item as u32));
        volume.words.extend(entries.map(|(_, words)| words));
    }

    /// Adds a layer of one entry.
    #[inline(always)]
    pub fn push_entry(&mut self, item: usize, words: ModeWords<L>) {
        let volume = self.begin_layer(1);
        volume.items.push(item as u32);
        volume.words.push(words);
    }

    /// Notes the start of a layer, in a volume that has room for so many more entries.
    #[inline(always)]
    fn begin_layer(&mut self, entries: usize) -> &mut Volume<L> {
        if self.current.items.capacity() - self.current.items.len() < entries {
            self.begin_volume(entries);
        }
        self.current.starts.push(self.current.items.len() as u32);
        &mut self.current
    }

    /// Each volume is half as large again as the one before it, so that they are few.
    #[cold]
    fn begin_volume(&mut self, least_entries: usize) {
        let before = self.current.items.capacity();
        let entries = (before + before / 2).max(least_entries).max(FIRST_ENTRIES);
        let next = Volume {
            items: Vec::with_capacity(entries),
            words: Vec::with_capacity(entries),
            starts: Vec::new(),
        };
        let full = std::mem::replace(&mut self.current, next);
        if before > 0 {
            self.full.push(full);
        }
    }

    pub fn into_volumes(mut self) -> Vec<Volume<L>> {
        self.full.push(self.current);
        self.full
    }

    pub fn bytes(&self) -> usize {
        self.full.iter().chain([&self.current]).map(Volume::bytes).sum()
    }
}

impl<const L: usize> Volume<L> {
    /// The entries of a layer.
    #[inline(always)]
    pub fn layer(&self, number: usize) -> Range<usize> {
        let end = self
            .starts
            .get(number + 1)
            .map_or(self.items.len(), |&start| start as usize);
        self.starts[number] as usize..end
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.words[..]) + size_of_val(&self.starts[..])
    }
}
