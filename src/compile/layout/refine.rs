//! A finer view of the same packed states, in which each slot holds just one thing.
//!
//! A kernel is fastest with many members of a set in one slot. To reason about states, it is better
//! that each member, and each tile, has a slot of its own.

use crate::base::bits::bits_for;
use crate::compile::task::{BitField, Class, Holds, Layout, Slot, TileField};
use crate::language::eval::World;
use crate::language::model::VarKind;

/// The same bits, with a slot for each member of a set and for each of a state's tile slots.
/// The layout must have no timeline.
pub fn refined(world: &World, layout: &Layout) -> Layout {
    let mut slots = Vec::new();

    let mut vars = Vec::new();
    for (own, declared) in layout.vars.iter().zip(&world.level.vars) {
        let first = slots.len();
        for slot in &layout.slots[own.clone()] {
            if declared.kind == VarKind::Set {
                split_into_members(slot, &mut slots);
            } else {
                slots.push(slot.clone());
            }
        }
        vars.push(first..slots.len());
    }

    let first_tile = slots.len();
    let mut tile_fields = Vec::new();
    for (number, field) in layout.tile_fields.iter().enumerate() {
        let chunk = &layout.slots[layout.tiles.start + field.chunk];
        slots.push(Slot {
            holds: Holds::Tiles { first: number, end: number + 1 },
            greatest: world.tiling.slots[number].faces.len() as u64 - 1,
            field: part_of(chunk, field.shift, field.mask.into()),
            is_timed: false,
        });
        tile_fields.push(TileField { chunk: number, shift: 0, mask: field.mask });
    }
    let tiles = first_tile..slots.len();

    let mut classes = Vec::new();
    for class in &layout.classes {
        let first = slots.len();
        slots.extend_from_slice(&layout.slots[class.slots.clone()]);
        classes.push(Class { slots: first..slots.len(), ..class.clone() });
    }

    Layout {
        slots,
        vars,
        tiles,
        tile_fields,
        classes,
        class_numbers: layout.class_numbers.clone(),
        set_bits: 1,
        timeline: None,
        ..*layout
    }
}

/// Adds a slot for each bit of a chunk of a set variable.
fn split_into_members(chunk: &Slot, slots: &mut Vec<Slot>) {
    let Holds::Variable { at, first } = chunk.holds else { return };
    for bit in 0..bits_for(chunk.greatest) {
        let holds = Holds::Variable { at, first: first + u64::from(bit) };
        slots.push(Slot { holds, greatest: 1, field: part_of(chunk, bit, 1), is_timed: false });
    }
}

/// Some of the bits of a slot, from `shift` upward.
fn part_of(whole: &Slot, shift: u32, mask: u64) -> BitField {
    BitField { word: whole.field.word, shift: whole.field.shift + shift, mask }
}
