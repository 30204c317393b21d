//! Gives all the twins of a state one key: the least of its images, each with its families sorted.

use std::sync::{Arc, Mutex, PoisonError};

use smallvec::SmallVec;

use super::family::SymmetryFamily;
use super::group::SymmetryGroup;
use super::renaming::{Renaming, sort_pieces};
use super::simulator::Simulator;
use crate::compile::task::{BitField, FactoredTask, Layout, SlotId, Term};
use crate::search::Canonicaliser;

/// Neighbouring slots of up to so many bits are renamed by one look-up. A few such tables for each
/// image stay in the processor's cache.
const MOST_RUN_BITS: u32 = 9;
/// The low bits of a member's rank, which say which slot first names it.
const NAMING_BITS: u32 = u16::BITS;
/// About so many fields are read and written in the time of one unit of effort.
const FIELDS_PER_EFFORT: usize = 32;

/// The keys of one group.
pub struct Keys {
    task: Arc<FactoredTask>,
    families: Vec<FamilySorter>,
    images: Vec<ImageTables>,
    /// Those that no thread is using.
    simulators: Mutex<Vec<Simulator>>,
}

struct FamilySorter {
    /// The fields of each member in turn.
    fields: Vec<BitField>,
    /// How many bits each of one member's fields has.
    widths: Vec<u32>,
    naming_fields: Vec<BitField>,
    /// For each member.
    names: Vec<u64>,
    /// For each value of a naming slot, the member that it stands for.
    named: Vec<Option<usize>>,
}

/// A renaming, as tables.
struct ImageTables {
    /// The bits of the slots that it leaves as they are.
    kept: Vec<u64>,
    runs: Vec<RunTable>,
}

/// What some neighbouring slots add to an image.
struct RunTable {
    field: BitField,
    /// A whole state for each value of the field.
    states: Vec<u64>,
}

impl Keys {
    pub fn new(task: Arc<FactoredTask>, group: &SymmetryGroup) -> Self {
        let layout = &task.task.layout;
        Self {
            families: group
                .families
                .iter()
                .map(|own| FamilySorter::new(layout, own))
                .collect(),
            images: group.images.iter().map(|own| ImageTables::new(layout, own)).collect(),
            simulators: Mutex::default(),
            task,
        }
    }

    /// Whether the task knows the moves and the goal of every state.
    pub fn cover_all(&self) -> bool {
        self.task.task.unknown_moves == Term::FALSE && self.task.task.unknown_goal == Term::FALSE
    }

    fn sort_families(&self, state: &mut [u64], ranks: &mut Vec<u128>) {
        for family in &self.families {
            family.sort(state, ranks);
        }
    }

    fn with_simulator(&self, work: impl FnOnce(&mut Simulator) -> bool) -> bool {
        let spare = || self.simulators.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = spare().pop();
        let mut simulator = taken.unwrap_or_else(|| Simulator::new(self.task.clone()));
        let result = work(&mut simulator);
        spare().push(simulator);
        result
    }
}

impl Canonicaliser for Keys {
    fn canonicalise(&self, states: &mut [u64]) {
        let layout = &self.task.task.layout;
        let mut ranks = Vec::new();
        let mut original = vec![0; layout.words];
        let mut image = original.clone();
        let has_classes = layout.classes.iter().any(|class| class.bodies.len() > 1);
        for key in states.chunks_exact_mut(layout.words) {
            original.copy_from_slice(key);
            self.sort_families(key, &mut ranks);
            for tables in &self.images {
                tables.apply(&original, &mut image);
                if has_classes {
                    sort_pieces(layout, &mut image);
                }
                self.sort_families(&mut image, &mut ranks);
                if image[..] < *key {
                    key.copy_from_slice(&image);
                }
            }
        }
    }

    fn covers(&self, states: &[u64], ends: u64) -> bool {
        let task = &self.task.task;
        if self.cover_all() && ends == 0 {
            return true;
        }
        self.with_simulator(|simulator| {
            states.chunks_exact(task.layout.words).zip(0..).all(|(state, lane)| {
                simulator.enter(state);
                // The task does not say whether an error is the goal's or a move's. Only in a goal
                // does that matter, since its moves are never made.
                let is_ambiguous = ends >> lane & 1 == 1
                    && simulator.holds(task.goal)
                    && task.errors.iter().any(|&error| simulator.holds(error));
                !is_ambiguous
                    && !simulator.holds(task.unknown_moves)
                    && !simulator.holds(task.unknown_goal)
            })
        })
    }

    fn effort(&self) -> u64 {
        let fields_of = |family: &FamilySorter| family.fields.len() + family.naming_fields.len();
        let sorted: usize = self.families.iter().map(fields_of).sum();
        let looked_up: usize = self.images.iter().map(|image| image.runs.len()).sum();
        (sorted * (self.images.len() + 1) + looked_up).div_ceil(FIELDS_PER_EFFORT) as u64
    }
}

impl FamilySorter {
    fn new(layout: &Layout, family: &SymmetryFamily) -> Self {
        let field = |&slot: &SlotId| layout.slots[slot].field;
        let members = &family.members;
        let values = family
            .naming_slots
            .first()
            .map_or(0, |&slot| layout.slots[slot].greatest + 1);
        let named = |value| members.iter().position(|member| member.name as u64 == value);
        Self {
            fields: members.iter().flat_map(|member| &member.slots).map(field).collect(),
            widths: members[0]
                .slots
                .iter()
                .map(|slot| field(slot).mask.count_ones())
                .collect(),
            naming_fields: family.naming_slots.iter().map(field).collect(),
            names: members.iter().map(|member| member.name as u64).collect(),
            named: (0..values).map(named).collect(),
        }
    }

    #[inline]
    fn fields_of(&self, member: usize) -> &[BitField] {
        &self.fields[member * self.widths.len()..][..self.widths.len()]
    }

    /// Orders the members by their own slots, and then by which slot first names them. Two that
    /// tie are named nowhere and hold the same, so their order makes no difference.
    fn sort(&self, state: &mut [u64], ranks: &mut Vec<u128>) {
        if self.widths.len() == 1 && self.naming_fields.is_empty() {
            return self.sort_fields(state);
        }
        ranks.clear();
        for member in 0..self.names.len() {
            let mut rank = 0;
            for (field, width) in self.fields_of(member).iter().zip(&self.widths) {
                rank = rank << width | u128::from(field.get(state));
            }
            ranks.push(rank << NAMING_BITS);
        }
        for (field, number) in self.naming_fields.iter().zip(1..) {
            if let Some(member) = self.named[field.get(state) as usize]
                && ranks[member] as u16 == 0
            {
                ranks[member] |= number;
            }
        }
        if ranks.is_sorted() {
            return;
        }

        if !self.naming_fields.is_empty() {
            self.rename(state, ranks);
        }
        ranks.sort_unstable();
        for (member, rank) in ranks.iter().enumerate() {
            let mut rest = rank >> NAMING_BITS;
            for (field, width) in self.fields_of(member).iter().zip(&self.widths).rev() {
                field.set(state, rest as u64 & field.mask);
                rest >>= width;
            }
        }
    }

    /// The same for members that are one field each, such as pieces, by an insertion sort in place.
    #[inline]
    fn sort_fields(&self, state: &mut [u64]) {
        let fields = &self.fields[..];
        for next in 1..fields.len() {
            let value = fields[next].get(state);
            let mut place = next;
            while place > 0 && fields[place - 1].get(state) > value {
                fields[place].set(state, fields[place - 1].get(state));
                place -= 1;
            }
            fields[place].set(state, value);
        }
    }

    /// Gives each member that is named the name of the place that its rank will take it to.
    fn rename(&self, state: &mut [u64], ranks: &[u128]) {
        let new_name = |rank| self.names[ranks.iter().filter(|&other| other < rank).count()];
        let new_names: SmallVec<[u64; 16]> = ranks.iter().map(new_name).collect();
        for field in &self.naming_fields {
            if let Some(member) = self.named[field.get(state) as usize] {
                field.set(state, new_names[member]);
            }
        }
    }
}

impl ImageTables {
    /// Every slot that the renaming changes must have few enough values to list.
    fn new(layout: &Layout, renaming: &Renaming) -> Self {
        let mut kept = vec![u64::MAX; layout.words];
        let mut runs: Vec<Vec<SlotId>> = Vec::new();
        for slot in (0..layout.slots.len()).filter(|&slot| !renaming.fixes(slot)) {
            let field = layout.slots[slot].field;
            // A slot with one value, such as the length of a fixed list, lies nowhere.
            if field.bits() == 0 {
                continue;
            }
            field.set(&mut kept, 0);
            let fits = |run: &&mut Vec<SlotId>| {
                let first = layout.slots[run[0]].field;
                let last = layout.slots[run[run.len() - 1]].field;
                let comes_next = last.word == field.word && last.shift < field.shift;
                comes_next && spanning(first, field).mask >> MOST_RUN_BITS == 0
            };
            match runs.last_mut().filter(fits) {
                Some(run) => run.push(slot),
                None => runs.push(vec![slot]),
            }
        }
        Self { kept, runs: runs.iter().map(|run| RunTable::new(layout, renaming, run)).collect() }
    }

    #[inline]
    fn apply(&self, state: &[u64], image: &mut [u64]) {
        let width = state.len();
        for (index, word) in image.iter_mut().enumerate() {
            *word = state[index] & self.kept[index];
            for run in &self.runs {
                *word |= run.states[run.field.get(state) as usize * width + index];
            }
        }
    }
}

/// The bits from one field to a later one of the same word.
fn spanning(first: BitField, last: BitField) -> BitField {
    let bits = (last.shift + last.mask.count_ones()).saturating_sub(first.shift);
    BitField { mask: u64::MAX.checked_shr(u64::BITS - bits).unwrap_or(0), ..first }
}

impl RunTable {
    fn new(layout: &Layout, renaming: &Renaming, run: &[SlotId]) -> Self {
        let field = spanning(layout.slots[run[0]].field, layout.slots[run[run.len() - 1]].field);
        let mut states = vec![0; (field.mask as usize + 1) * layout.words];
        let mut source = vec![0; layout.words];
        for (image, bits) in states.chunks_exact_mut(layout.words).zip(0..) {
            field.set(&mut source, bits);
            for &slot in run {
                let value = renaming.value(slot, layout.slots[slot].field.get(&source));
                layout.slots[renaming.slots[slot]].field.set(image, value);
            }
        }
        Self { field, states }
    }
}
