//! Gives each part of a state just the bits that it needs.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::autonomy::Autonomy;
use super::classes::Bodies;
use crate::base::bits::bits_for;
use crate::compile::task::{
    BitField, CHUNK_BITS, Class, Holds, Layout, Padded, Slot, SlotId, TileField, Timeline,
};
use crate::language::eval::World;
use crate::language::model::{Dir, Level, State, Use, VarKind, Variable};

/// Lays slots one after another, none across two words.
#[derive(Default)]
struct Allotter {
    slots: Vec<Slot>,
    /// In a state, and in a row of the timeline: the word at hand, and its bits that are used.
    ends: [(u32, u32); 2],
    /// Which of those the next slots go to.
    is_timed: bool,
}

impl Allotter {
    /// Each is what it holds and its greatest value.
    fn allot(&mut self, slots: impl IntoIterator<Item = (Holds, u64)>) -> Range<SlotId> {
        let first = self.slots.len();
        for (holds, greatest) in slots {
            let field = self.field(bits_for(greatest));
            self.slots
                .push(Slot { holds, greatest, field, is_timed: self.is_timed });
        }
        first..self.slots.len()
    }

    /// Packs tile slots of these sizes into chunks.
    fn allot_tiles(
        &mut self,
        sizes: impl Iterator<Item = usize>,
    ) -> (Range<SlotId>, Vec<TileField>) {
        let mut fields = Vec::new();
        let mut chunks = Vec::<(Range<usize>, u32)>::new();
        for (slot, size) in sizes.enumerate() {
            let bits = bits_for(size as u64 - 1);
            if chunks.last().is_none_or(|(_, used)| used + bits > CHUNK_BITS) {
                chunks.push((slot..slot, 0));
            }
            let chunk = chunks.len() - 1;
            let (slots, used) = &mut chunks[chunk];
            fields.push(TileField { chunk, shift: *used, mask: all_ones(bits.into()) as u16 });
            slots.end = slot + 1;
            *used += bits;
        }
        let slot = |(slots, bits): (Range<usize>, u32)| {
            (Holds::Tiles { first: slots.start, end: slots.end }, all_ones(bits.into()))
        };
        (self.allot(chunks.into_iter().map(slot)), fields)
    }

    fn field(&mut self, bits: u32) -> BitField {
        if bits == 0 {
            return BitField { word: 0, shift: 0, mask: 0 };
        }
        let (word, used) = &mut self.ends[usize::from(self.is_timed)];
        if *used + bits > u64::BITS {
            *word += 1;
            *used = 0;
        }
        *used += bits;
        BitField { word: *word, shift: *used - bits, mask: all_ones(bits.into()) }
    }
}

fn all_ones(bits: u64) -> u64 {
    u64::MAX >> (64 - bits)
}

/// Each class comes with the places where its pieces can be, if those are listed.
pub fn build(
    world: &World,
    start: &State,
    classes: impl IntoIterator<Item = (Bodies, Option<Vec<u32>>)>,
    timed: Option<(&Autonomy, Option<Arc<Timeline>>)>,
) -> Layout {
    let (autonomy, timeline) =
        timed.map_or((None, None), |(autonomy, timeline)| (Some(autonomy), timeline));
    let level = world.level;
    let mut allotter = Allotter::default();
    let variable = |(var, declared): (usize, &Variable)| {
        allotter.is_timed = autonomy.is_some_and(|own| own.has_var(var));
        let size = world.domains[var].len();
        let holds = |first| Holds::Variable { at: world.var_slot(var), first };
        let chunk = |first: u64| (holds(first), all_ones((size - first).min(CHUNK_BITS.into())));
        match declared.kind {
            VarKind::Scalar => allotter.allot([(holds(0), size - 1)]),
            VarKind::Set => allotter.allot((0..size).step_by(CHUNK_BITS as usize).map(chunk)),
            VarKind::List { shortest, longest } => {
                let values =
                    (1..=longest as u64).map(|place| (holds(64 * place), size.saturating_sub(1)));
                allotter.allot([(holds(0), (longest - shortest) as u64)].into_iter().chain(values))
            }
        }
    };
    let vars = level.vars.iter().enumerate().map(variable).collect();
    allotter.is_timed = autonomy.is_some_and(Autonomy::has_tiles);
    let (tiles, tile_fields) =
        allotter.allot_tiles(world.tiling.slots.iter().map(|slot| slot.faces.len()));
    // Places come last, in the highest bits, so that states on nearby cells have nearby numbers.
    let padded = Padded::new(level.board.topology);
    let mut class_numbers = vec![0; level.bodies.len()];
    let class = |(number, (bodies, places)): (usize, (Bodies, Option<Vec<u32>>))| {
        for &body in bodies.iter() {
            class_numbers[body] = number;
        }
        let count = places.as_ref().map_or(padded.len, Vec::len) as u64;
        let absent = level.may_be_absent(bodies[0]).then_some(count);
        let last_place = absent.unwrap_or_else(|| count - 1);
        let headings = headings(level, start, &bodies);
        let last_heading = headings.len().saturating_sub(1) as u64;
        let greatest = last_place << bits_for(last_heading) | last_heading;
        allotter.is_timed = autonomy.is_some_and(|own| own.has_body(bodies[0]));
        let slots = allotter.allot(bodies.iter().map(|&body| (Holds::Piece(body), greatest)));
        Class { bodies, places, absent, headings, slots }
    };
    let classes = classes.into_iter().enumerate().map(class).collect();
    allotter.is_timed = false;
    allotter.allot(
        timeline
            .as_ref()
            .map(|timeline| (Holds::Tick, timeline.rows.len() as u64 - 1)),
    );
    let Allotter { slots, ends: [(word, used), _], .. } = allotter;
    let bits = u64::from(word) * 64 + u64::from(used);
    let words = word as usize + 1;
    let set_bits = CHUNK_BITS;
    Layout {
        slots,
        vars,
        tiles,
        tile_fields,
        classes,
        class_numbers,
        padded,
        set_bits,
        timeline,
        words,
        bits,
    }
}

/// The same bits, with a slot for each member of a set and for each of a state's tile slots.
/// The layout must have no timeline.
pub fn refined(world: &World, layout: &Layout) -> Layout {
    let mut slots = Vec::new();
    let mut add = |more: Vec<Slot>| {
        slots.extend(more);
        slots.len()
    };
    let part = |whole: &Slot, shift: u32, mask| BitField {
        shift: whole.field.shift + shift,
        mask,
        ..whole.field
    };
    let members = |whole: &Slot| {
        let Holds::Variable { at, first } = whole.holds else { return Vec::new() };
        let holds = |bit| Holds::Variable { at, first: first + u64::from(bit) };
        (0..bits_for(whole.greatest))
            .map(|bit| Slot {
                holds: holds(bit),
                greatest: 1,
                field: part(whole, bit, 1),
                is_timed: false,
            })
            .collect()
    };
    let mut end = 0;
    let mut range_of = |more| std::mem::replace(&mut end, add(more))..end;
    let variable = |(own, declared): (&Range<SlotId>, &Variable)| match declared.kind {
        VarKind::Set => range_of(layout.slots[own.clone()].iter().flat_map(members).collect()),
        _ => range_of(layout.slots[own.clone()].to_vec()),
    };
    let vars = layout.vars.iter().zip(&world.level.vars).map(variable).collect();
    let tile = |(slot, field): (usize, &TileField)| Slot {
        holds: Holds::Tiles { first: slot, end: slot + 1 },
        greatest: world.tiling.slots[slot].faces.len() as u64 - 1,
        field: part(
            &layout.slots[layout.tiles.start + field.chunk],
            field.shift,
            field.mask.into(),
        ),
        is_timed: false,
    };
    let tiles = range_of(layout.tile_fields.iter().enumerate().map(tile).collect());
    let alone = |(chunk, field): (usize, &TileField)| TileField { chunk, shift: 0, ..*field };
    let class = |class: &Class| Class {
        slots: range_of(layout.slots[class.slots.clone()].to_vec()),
        ..class.clone()
    };
    let classes = layout.classes.iter().map(class).collect();
    let tile_fields = layout.tile_fields.iter().enumerate().map(alone).collect();
    let class_numbers = layout.class_numbers.clone();
    Layout {
        slots,
        vars,
        tiles,
        tile_fields,
        classes,
        class_numbers,
        set_bits: 1,
        timeline: None,
        ..*layout
    }
}

fn headings(level: &Level, start: &State, bodies: &Bodies) -> SmallVec<[Option<Dir>; 9]> {
    if !level.heading_matters(bodies[0]) {
        return SmallVec::new();
    }
    let uses = |how| level.use_of(bodies[0], how).is_some();
    let lattice = level.board.lattice();
    let faces = uses(Use::Face);
    let steps = uses(Use::Step);
    let is_added = uses(Use::Add);
    let is_possible = |&heading: &Option<Dir>| {
        heading.is_some_and(|dir| faces || steps && lattice.directions().has(dir))
            || bodies
                .iter()
                .any(|&body| start.find(body).is_some_and(|place| place.heading == heading))
            || is_added
    };
    [None]
        .into_iter()
        .chain(lattice.compass().iter().map(Some))
        .filter(is_possible)
        .collect()
}
