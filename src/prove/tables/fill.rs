//! Fills a table: the one search, run backwards from every goal of a pattern.

use std::collections::BTreeMap;

use super::pattern::{Pattern, Tokens};
use super::projection::Projection;
use crate::base::limits::Limit;
use crate::base::processor::prefetch;
use crate::prove::tokens::Sketch;
use crate::search::algorithm::{Expansion, Layer, Layers};

/// Zero if no goal can be reached, else one more than the cost. A dearer one is cut down to fit.
pub type Entry = u16;

const BATCH: usize = 64;

pub struct Filling<'p> {
    pattern: &'p Pattern,
    projection: Projection<'p>,
    pub entries: Vec<Entry>,
    /// By their entry when they were queued.
    pending: BTreeMap<Entry, Vec<Tokens>>,
    layer: Vec<Tokens>,
    entry: Entry,
    /// What the layer leads to, for each of the projection's costs.
    found: Vec<Vec<Tokens>>,
    /// What one batch leads to, while its entries are fetched.
    candidates: Vec<(Tokens, usize, usize)>,
}

impl<'p> Filling<'p> {
    pub fn new(sketch: &Sketch, pattern: &'p Pattern, projection: Projection<'p>) -> Self {
        let mut entries = vec![0; pattern.len as usize];
        let mut goals = Vec::new();
        pattern.visit_goals(sketch, &mut |tokens| {
            if std::mem::replace(&mut entries[pattern.index(&tokens)], 1) == 0 {
                goals.push(tokens);
            }
        });
        let pending = BTreeMap::from([(1, goals)]);
        let found = vec![Vec::new(); projection.costs.len()];
        Self {
            pattern,
            projection,
            entries,
            pending,
            layer: Vec::new(),
            entry: 1,
            found,
            candidates: Vec::new(),
        }
    }

    fn entry_after(&self, cost: usize) -> Entry {
        self.entry
            .saturating_add(self.projection.costs[cost].try_into().unwrap_or(Entry::MAX))
    }
}

impl Layers for Filling<'_> {
    fn next_layer(&mut self) -> Option<Layer> {
        for cost in 0..self.found.len() {
            if !self.found[cost].is_empty() {
                self.pending
                    .entry(self.entry_after(cost))
                    .or_default()
                    .append(&mut self.found[cost]);
            }
        }
        (self.entry, self.layer) = self.pending.pop_first()?;
        Some(Layer { states: 0, complete_to: None })
    }

    fn take_goals(&mut self) -> Result<Option<u64>, Limit> {
        Ok(None)
    }

    fn expand(&mut self) -> Expansion {
        if self.layer.is_empty() {
            return Expansion::Done;
        }
        let pattern = self.pattern;
        let first = self.layer.len().saturating_sub(BATCH);
        for tokens in &self.layer[first.saturating_sub(BATCH)..first] {
            prefetch(&self.entries, pattern.index(tokens));
        }
        self.candidates.clear();
        // One that has since been reached more cheaply was expanded then.
        for tokens in self
            .layer
            .drain(first..)
            .filter(|tokens| self.entries[pattern.index(tokens)] == self.entry)
        {
            self.projection.undo(&tokens, |before, cost| {
                let index = pattern.index(&before);
                prefetch(&self.entries, index);
                self.candidates.push((before, index, cost));
            });
        }
        for &(tokens, index, cost) in &self.candidates {
            let entry = self.entry_after(cost);
            if entry - 1 < self.entries[index].wrapping_sub(1) {
                self.entries[index] = entry;
                self.found[cost].push(tokens);
            }
        }
        Expansion::Some((BATCH + self.candidates.len()) as u64)
    }

    fn bytes(&self) -> u64 {
        let lists = self.pending.values().chain(&self.found).chain([&self.layer]);
        (size_of_val(&self.entries[..])
            + lists.map(Vec::capacity).sum::<usize>() * size_of::<Tokens>()) as u64
    }
}
