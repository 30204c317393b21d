//! Between packed states and the live one. Both ways, only what differs is touched.

use std::ops::Range;
use std::sync::Arc;

use super::pieces::Stance;
use super::state::{LiveState, LoggedChange};
use crate::compile::bytecode::vm::outcome::{Interruption, Running};
use crate::compile::task::{BitField, End, Holds, Layout, SlotId, TileField};

/// Knows the packed form of the state from which the running move began.
pub struct Packer {
    layout: Arc<Layout>,
    words: Vec<u64>,
    /// The value of each slot, timed or not. It is empty until a state has been unpacked.
    values: Vec<u64>,
    /// By slot, the variable that it is a part of.
    var_of_slot: Vec<usize>,
    /// For each of `LiveState::var_words`, the slots that hold its bits.
    slots_of_word: Vec<Range<SlotId>>,
    /// For each word of a packed state, the slots that lie in it.
    slots_in_word: Vec<Vec<SlotId>>,
    timed_slots: Vec<SlotId>,
    /// Where each tile slot lies in a packed state, unless it is timed.
    tile_fields: Vec<Option<BitField>>,
    /// The classes that a successor may have put out of order.
    unsorted: Vec<usize>,
}

impl Packer {
    pub fn new(layout: Arc<Layout>, live: &LiveState) -> Self {
        let mut var_of_slot = Vec::new();
        let mut slots_of_word = vec![0..0; live.var_words.len()];
        for (var, slots) in layout.vars.iter().enumerate() {
            for slot in slots.clone() {
                let Holds::Variable { at, first } = layout.slots[slot].holds else { continue };
                let of_word = &mut slots_of_word[at.range().start + first as usize / 64];
                if Range::is_empty(of_word) {
                    of_word.start = slot;
                }
                of_word.end = slot + 1;
                var_of_slot.push(var);
            }
        }
        let tile_fields = layout
            .tile_fields
            .iter()
            .map(|&field| in_state(&layout, field))
            .collect();
        let mut slots_in_word = vec![Vec::new(); layout.words];
        let mut timed_slots = Vec::new();
        for (number, slot) in layout.slots.iter().enumerate() {
            if slot.is_timed {
                timed_slots.push(number);
            } else if slot.field.mask != 0 {
                slots_in_word[slot.field.word as usize].push(number);
            }
        }
        let words = vec![0; layout.words];
        Self {
            slots_in_word,
            timed_slots,
            layout,
            words,
            values: Vec::new(),
            var_of_slot,
            slots_of_word,
            tile_fields,
            unsorted: Vec::new(),
        }
    }

    /// How many words a packed state has.
    pub fn width(&self) -> usize {
        self.words.len()
    }

    /// Makes a packed state the live one.
    pub fn unpack(&mut self, words: &[u64], live: &mut LiveState) {
        live.undo_move();
        let mut values = std::mem::take(&mut self.values);
        let timed_words = self.layout.timeline_row(words);
        let value_of = |number: SlotId| {
            let slot = &self.layout.slots[number];
            slot.field.get(if slot.is_timed { timed_words } else { words })
        };
        for number in values.len()..self.layout.slots.len() {
            values.push(value_of(number));
            self.write_slot(number, values[number], live);
        }
        // A state may have many thousands of slots, of which few differ from those of the last.
        let changed_words = (0..words.len()).filter(|&index| words[index] != self.words[index]);
        let suspects = changed_words.flat_map(|index| &self.slots_in_word[index]);
        for &number in suspects.chain(&self.timed_slots) {
            let value = value_of(number);
            if std::mem::replace(&mut values[number], value) != value {
                self.write_slot(number, value, live);
            }
        }
        self.values = values;
        self.words.copy_from_slice(words);
        live.settle();
    }

    /// Gives the timed slots their values after one more move.
    pub fn advance_timeline(&self, live: &mut LiveState) -> Running<()> {
        let timeline = self.layout.timeline.as_ref().expect("only a timeline is advanced");
        let tick = self.layout.tick(&self.words);
        // Only the evaluator can say what follows the last tick.
        if tick == timeline.last() && !matches!(timeline.end, End::Repeat(_)) {
            return Err(Interruption::Escape);
        }
        let row = &timeline.rows[timeline.next(tick)];
        for &number in &self.timed_slots {
            let value = self.layout.slots[number].field.get(row);
            if value != self.values[number] {
                self.write_slot(number, value, live);
            }
        }
        Ok(())
    }

    fn write_slot(&self, number: SlotId, value: u64, live: &mut LiveState) {
        let layout = &*self.layout;
        let slot = &layout.slots[number];
        match slot.holds {
            Holds::Tick => {}
            Holds::Piece(body) => {
                live.set_stance(
                    body,
                    Stance::at(layout.class_of(body).place(&layout.padded, value)),
                );
            }
            Holds::Variable { at, first } => {
                let index = first as usize / 64;
                let shift = first % 64;
                let others = live.var_words[at.range().start + index] & !(slot.field.mask << shift);
                live.set_var_word(self.var_of_slot[number], index, others | value << shift);
            }
            Holds::Tiles { first, end } => {
                for (tile_slot, field) in (first..end).zip(&layout.tile_fields[first..end]) {
                    let rank = (value >> field.shift) as u16 & field.mask;
                    if rank != live.tiles.ranks[tile_slot] {
                        live.set_tile_slot(tile_slot, rank);
                    }
                }
            }
        }
    }

    /// Packs the state after a move.
    pub fn pack(&mut self, live: &LiveState, words: &mut [u64]) {
        let layout = &*self.layout;
        words.copy_from_slice(&self.words);
        for &change in &live.log {
            match change {
                LoggedChange::Piece { body, .. } => {
                    let body = body as usize;
                    let class = layout.class_of(body);
                    let index = class.bodies.partition_point(|&other| other < body);
                    let slot = &layout.slots[class.slots.start + index];
                    if slot.is_timed {
                        continue;
                    }
                    slot.field
                        .set(words, class.key(&layout.padded, live.pieces.stances[body].place()));
                    self.unsorted.extend(slot.sorted_with);
                }
                LoggedChange::Tile { slot, .. } => {
                    if let Some(field) = self.tile_fields[slot as usize] {
                        field.set(words, live.tiles.ranks[slot as usize].into());
                    }
                }
                LoggedChange::Variable { word, .. } => {
                    for slot in &layout.slots[self.slots_of_word[word as usize].clone()] {
                        if let Holds::Variable { first, .. } = slot.holds
                            && !slot.is_timed
                        {
                            let bits = live.var_words[word as usize] >> (first % 64);
                            slot.field.set(words, bits & slot.field.mask);
                            self.unsorted.extend(slot.sorted_with);
                        }
                    }
                }
            }
        }
        if !self.unsorted.is_empty() {
            self.unsorted.sort_unstable();
            self.unsorted.dedup();
            for class in self.unsorted.drain(..) {
                layout.classes[class].order.sort(words);
            }
        }
        if let Some(timeline) = &layout.timeline {
            layout.set_tick(words, timeline.next(layout.tick(words)));
        }
    }
}

/// The bits of a packed state that hold one tile slot. `None` if it is timed.
fn in_state(layout: &Layout, field: TileField) -> Option<BitField> {
    let chunk = &layout.slots[layout.tiles.start + field.chunk];
    // A field with no bits may lie just past the end of a word.
    let shift = if field.mask == 0 { 0 } else { chunk.field.shift + field.shift };
    (!chunk.is_timed).then_some(BitField { word: chunk.field.word, shift, mask: field.mask.into() })
}
