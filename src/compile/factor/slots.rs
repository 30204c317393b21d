//! Splits each slot that packs several things into a slot for each.

use std::ops::Range;
use std::sync::Arc;

use super::fusion::FusedLayout;
use crate::base::bits::bits_for;
use crate::compile::task::{BitField, Class, Holds, Layout, MemberOrder, Slot, SlotId, TileField};
use crate::language::eval::World;
use crate::language::model::VarKind;

/// A layout of the same bits as another, with a slot for each member of a set and for each tile.
pub struct SplitLayout {
    pub layout: Arc<Layout>,
    /// One for each slot of the other layout.
    pub splits: Vec<SlotSplit>,
}

/// What has become of one slot.
pub struct SlotSplit {
    /// The new slots. There is just one if it packs nothing.
    pub parts: Range<SlotId>,
    pub packing: Packing,
}

/// What a slot, or a wire, holds side by side in its bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Packing {
    /// It is one number.
    Nothing,
    Tiles,
    Members,
    /// It has been fused into another slot, and so is left out.
    Vacant,
}

impl SplitLayout {
    pub fn new(world: &World, fused: &FusedLayout) -> Self {
        let packed = &*fused.layout;
        let mut packings = tile_packings(packed);
        for (slots, variable) in packed.vars.iter().zip(&world.level.vars) {
            if matches!(variable.kind, VarKind::Set) {
                packings[slots.clone()].fill(Packing::Members);
            }
        }
        for slot in packed.plain_slots().filter(|&slot| fused.is_vacant(slot)) {
            packings[slot] = Packing::Vacant;
        }
        Self::by_packings(world, packed, packings)
    }

    /// Splits the tiles, and leaves the sets as they are.
    pub fn of_tiles(world: &World, packed: &Layout) -> Self {
        Self::by_packings(world, packed, tile_packings(packed))
    }

    fn by_packings(world: &World, packed: &Layout, packings: Vec<Packing>) -> Self {
        let mut slots = Vec::new();
        let mut splits = Vec::new();
        for (whole, packing) in packed.slots.iter().zip(packings) {
            let first = slots.len();
            slots.extend(parts_of(whole, packing, world, packed));
            if whole.is_timed {
                // The circuit reads the tick in their place, so a state is taken to hold 0 there.
                for part in &mut slots[first..] {
                    part.greatest = 0;
                    part.field = BitField::EMPTY;
                    part.is_timed = true;
                }
            }
            splits.push(SlotSplit { parts: first..slots.len(), packing });
        }

        // The slots keep their order, so a range of the old ones is a range of the new.
        let first_part = |slot: SlotId| splits.get(slot).map_or(slots.len(), |own| own.parts.start);
        let renumbered = |old: &Range<SlotId>| first_part(old.start)..first_part(old.end);
        let class = |class: &Class| Class {
            slots: renumbered(&class.slots),
            carried: class
                .carried
                .iter()
                .flat_map(|&slot| splits[slot].parts.clone())
                .collect(),
            order: if packed.slots[class.slots.start].is_timed {
                MemberOrder::default()
            } else {
                class.order.clone()
            },
            ..class.clone()
        };
        // Each tile has a slot to itself.
        let mut tile_fields = Vec::new();
        for (chunk, field) in packed.tile_fields.iter().enumerate() {
            tile_fields.push(TileField { chunk, shift: 0, ..*field });
        }
        let layout = Layout {
            vars: packed.vars.iter().map(renumbered).collect(),
            constants: packed.constants.clone(),
            tiles: renumbered(&packed.tiles),
            tile_fields,
            classes: packed.classes.iter().map(class).collect(),
            class_numbers: packed.class_numbers.clone(),
            // The tick is a slot like any other.
            timeline: None,
            slots,
            ..*packed
        };
        Self { layout: Arc::new(layout), splits }
    }
}

/// Which slots pack tiles. None does if each tile has a slot to itself already.
fn tile_packings(layout: &Layout) -> Vec<Packing> {
    let mut packings = vec![Packing::Nothing; layout.slots.len()];
    if layout.tiles.len() < layout.tile_fields.len() {
        packings[layout.tiles.clone()].fill(Packing::Tiles);
    }
    packings
}

/// The slots that one is split into.
fn parts_of(whole: &Slot, packing: Packing, world: &World, layout: &Layout) -> Vec<Slot> {
    let within_whole =
        |shift: u32, mask: u64| BitField { shift: whole.field.shift + shift, mask, ..whole.field };
    match whole.holds {
        Holds::Variable { .. } if packing == Packing::Vacant => Vec::new(),
        Holds::Variable { at, first } if packing == Packing::Members => {
            let member = |bit: u32| Slot {
                holds: Holds::Variable { at, first: first + u64::from(bit) },
                greatest: 1,
                field: within_whole(bit, 1),
                is_timed: false,
                sorted_with: None,
            };
            (0..bits_for(whole.greatest)).map(member).collect()
        }
        Holds::Tiles { first, end } => {
            let tile = |tile: usize| {
                let TileField { shift, mask, .. } = layout.tile_fields[tile];
                Slot {
                    holds: Holds::Tiles { first: tile, end: tile + 1 },
                    greatest: world.tiling.slots[tile].faces.len() as u64 - 1,
                    field: within_whole(shift, mask.into()),
                    is_timed: false,
                    sorted_with: None,
                }
            };
            (first..end).map(tile).collect()
        }
        Holds::Variable { .. } | Holds::Piece(_) | Holds::Tick => vec![whole.clone()],
    }
}
