//! Gives each part of a state just the bits that it needs.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::classes::Bodies;
use super::constants::Constants;
use super::free_bits::{FreeBits, all_ones};
use super::places::ConfinedClass;
use super::records::MemberRecord;
use crate::base::bits::bits_for;
use crate::compile::task::{
    BitField, CHUNK_BITS, Class, Holds, Layout, MemberOrder, Padded, Slot, SlotId, TileField,
    Timeline,
};
use crate::compile::timeline::Autonomy;
use crate::language::eval::World;
use crate::language::model::{Dir, Level, State, Use, VarKind};

/// The parts of a state whose slots lie in a row of the timeline.
pub struct TimedParts<'t> {
    pub autonomy: &'t Autonomy,
    /// It is `None` while the timeline is still to be worked out.
    pub timeline: Option<Arc<Timeline>>,
}

/// The layout of a state that has these classes of pieces.
pub fn allot(
    world: &World,
    start: &State,
    constants: &Constants,
    classes: Vec<ConfinedClass>,
    timed: Option<TimedParts>,
) -> Layout {
    let level = world.level;
    let timed_parts = timed.as_ref().map(|timed| &timed.autonomy.parts);
    let mut allotter = Allotter::default();

    let mut carriers = vec![None; level.vars.len()];
    for (number, class) in classes.iter().enumerate().filter(|(_, class)| class.bodies.len() > 1) {
        for own in class.bodies.iter().flat_map(|&body| &level.bodies[body].vars) {
            carriers[own.var] = Some(number);
        }
    }
    for (var, carrier) in carriers.into_iter().enumerate() {
        let first_slot = allotter.slots.len();
        if !constants.has(var) {
            allotter.is_timed = timed_parts.is_some_and(|parts| parts.has_var(level, var));
            allotter.sorted_with = carrier;
            allotter.variable(world, var);
        }
        allotter.vars.push(first_slot..allotter.slots.len());
    }
    allotter.sorted_with = None;

    allotter.is_timed = timed_parts.is_some_and(|parts| parts.has_tiles());
    let first_chunk = allotter.slots.len();
    let tile_fields = allotter.tiles(world);
    let tiles = first_chunk..allotter.slots.len();

    // Places come last, in the highest bits, so that states on nearby cells have nearby numbers.
    let padded = Padded::new(level.board.topology);
    let mut class_numbers = vec![0; level.bodies.len()];
    let mut allotted = Vec::new();
    for (number, class) in classes.into_iter().enumerate() {
        for &body in &class.bodies {
            class_numbers[body] = number;
        }
        allotter.is_timed = timed_parts.is_some_and(|parts| parts.has_body(class.bodies[0]));
        allotter.sorted_with = (class.bodies.len() > 1).then_some(number);
        allotted.push(allotter.class(level, start, class, &padded));
    }

    let timeline = timed.and_then(|timed| timed.timeline);
    if let Some(timeline) = &timeline {
        allotter.is_timed = false;
        allotter.sorted_with = None;
        allotter.slot(Holds::Tick, timeline.last() as u64);
    }

    let end = allotter.in_state;
    Layout {
        slots: allotter.slots,
        vars: allotter.vars,
        constants: constants.of_removable_pieces(world),
        tiles,
        tile_fields,
        classes: allotted,
        class_numbers,
        padded,
        timeline,
        words: end.word as usize + 1,
        bits: u64::from(end.word) * 64 + u64::from(end.used),
    }
}

/// Lays slots one after another, none across two words.
#[derive(Default)]
struct Allotter {
    slots: Vec<Slot>,
    vars: Vec<Range<SlotId>>,
    in_state: FreeBits,
    in_row: FreeBits,
    /// Whether the next slots go to a row of the timeline, and not to the state.
    is_timed: bool,
    /// The class that the next slots are sorted with. They get their bits once it is complete.
    sorted_with: Option<usize>,
}

/// Some of a state's tile slots, which are packed side by side into one slot of the layout.
struct TileChunk {
    tile_slots: Range<usize>,
    bits: u32,
}

impl Allotter {
    /// Adds a slot for the values from 0 to `greatest`.
    fn slot(&mut self, holds: Holds, greatest: u64) {
        let Self { is_timed, sorted_with, .. } = *self;
        let field = match sorted_with {
            Some(_) => BitField::EMPTY,
            None => self.free_bits().take(bits_for(greatest)),
        };
        self.slots
            .push(Slot { holds, greatest, field, is_timed, sorted_with });
    }

    fn free_bits(&mut self) -> &mut FreeBits {
        if self.is_timed { &mut self.in_row } else { &mut self.in_state }
    }

    fn variable(&mut self, world: &World, var: usize) {
        let size = world.domains[var].len();
        let from_bit = |first| Holds::Variable { at: world.var_slot(var), first };
        match world.level.vars[var].kind {
            VarKind::Scalar => self.slot(from_bit(0), size - 1),
            VarKind::Set => {
                for first in (0..size).step_by(CHUNK_BITS as usize) {
                    let members = (size - first).min(CHUNK_BITS.into());
                    self.slot(from_bit(first), all_ones(members as u32));
                }
            }
            // In a plain state, the length and each value have a word of their own.
            VarKind::List { shortest, longest } => {
                self.slot(from_bit(0), (longest - shortest) as u64);
                for place in 1..=longest as u64 {
                    self.slot(from_bit(64 * place), size.saturating_sub(1));
                }
            }
        }
    }

    /// Adds a slot for each chunk of tile slots, and returns where each tile slot lies.
    fn tiles(&mut self, world: &World) -> Vec<TileField> {
        let mut fields = Vec::new();
        let mut chunks: Vec<TileChunk> = Vec::new();
        for (number, tile_slot) in world.tiling.slots.iter().enumerate() {
            let bits = bits_for(tile_slot.faces.len() as u64 - 1);
            if chunks.last().is_none_or(|chunk| chunk.bits + bits > CHUNK_BITS) {
                chunks.push(TileChunk { tile_slots: number..number, bits: 0 });
            }
            let last = chunks.len() - 1;
            let chunk = &mut chunks[last];
            fields.push(TileField { chunk: last, shift: chunk.bits, mask: all_ones(bits) as u16 });
            chunk.tile_slots.end = number + 1;
            chunk.bits += bits;
        }
        for TileChunk { tile_slots, bits } in chunks {
            self.slot(
                Holds::Tiles { first: tile_slots.start, end: tile_slots.end },
                all_ones(bits),
            );
        }
        fields
    }

    /// Adds a slot for each piece of a class.
    fn class(
        &mut self,
        level: &Level,
        start: &State,
        class: ConfinedClass,
        padded: &Padded,
    ) -> Class {
        let ConfinedClass { bodies, places } = class;
        let place_count = places.as_ref().map_or(padded.len, Vec::len) as u64;
        // To be off the board is one more place.
        let absent = if level.may_be_absent(bodies[0]) { Some(place_count) } else { None };
        let last_place = absent.unwrap_or_else(|| place_count - 1);
        let headings = possible_headings(level, start, &bodies);
        let last_heading = headings.len().saturating_sub(1) as u64;
        let greatest = last_place << bits_for(last_heading) | last_heading;

        let first_slot = self.slots.len();
        for &body in &bodies {
            self.slot(Holds::Piece(body), greatest);
        }
        let slots = first_slot..self.slots.len();
        let mut carried = Vec::new();
        let mut order = MemberOrder::default();
        if self.sorted_with.is_some() {
            let mut free = *self.free_bits();
            for (&body, slot) in bodies.iter().zip(slots.clone()) {
                let record =
                    MemberRecord::of(level, &self.vars, body, slot, bits_for(last_heading));
                record.lay_out(&mut self.slots, &mut free, &mut order);
                carried.extend(record.carried);
            }
            *self.free_bits() = free;
        }
        Class { bodies, places, absent, headings, slots, carried, order, ranks: Default::default() }
    }
}

/// The headings that the pieces of a class can have, or none if no rule can observe them.
fn possible_headings(level: &Level, start: &State, bodies: &Bodies) -> SmallVec<[Option<Dir>; 9]> {
    if !level.heading_matters(bodies[0]) {
        return SmallVec::new();
    }
    let lattice = level.board.lattice();
    let is_used = |how| level.use_of(bodies[0], how).is_some();
    let is_faced = is_used(Use::Face);
    let steps = is_used(Use::Step);
    let is_added = is_used(Use::Add);
    let is_possible = |&heading: &Option<Dir>| {
        let can_be_gained =
            heading.is_some_and(|dir| is_faced || steps && lattice.directions().has(dir));
        let mut places = bodies.iter().filter_map(|&body| start.find(body));
        is_added || can_be_gained || places.any(|place| place.heading == heading)
    };
    let all = std::iter::once(None).chain(lattice.compass().iter().map(Some));
    all.filter(is_possible).collect()
}
