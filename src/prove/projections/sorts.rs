//! Tells which slots of a task are alike, and among which of them values may move.

use std::collections::{BTreeMap, BTreeSet};

use crate::compile::task::{
    ExplicitTask, FactoredTask, Holds, Op, SlotId, VariableSlots, needed_by,
};

/// Values are followed only among slots with no more than so many, since each that is not followed
/// is a case in the projection.
const MOST_VALUES: u64 = 64;

/// What a slot is. Slots of one sort are alike, and the sorts are in the order of their groups.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum SlotSort {
    Piece,
    /// A scalar variable, an entry of a list or its length, by its greatest value.
    Number(u64),
    /// A member of the set whose slots begin here.
    Member(SlotId),
    /// A tile that can show these symbols. It has none if it only turns.
    Tile(Vec<usize>),
    Tick,
}

/// Slots among which values may move.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum SlotFamily {
    Numbers(u64),
    Symbols,
}

/// The slots of a family. For each value of each, it has a name that they all share.
pub type NamedValues = BTreeMap<SlotId, Vec<usize>>;

/// The slots that the goal reads.
pub fn slots_of_goal(task: &ExplicitTask) -> BTreeSet<SlotId> {
    let is_needed = needed_by(&task.circuit, [task.goal]);
    let mut slots = BTreeSet::new();
    for (wire, op) in task.circuit.iter().enumerate() {
        if let Op::Read(slot) = *op
            && is_needed[wire]
        {
            slots.insert(slot);
        }
    }
    slots
}

/// The sort of each slot that can change, and that a pattern may keep.
pub fn sorts_of_slots(factored: &FactoredTask) -> BTreeMap<SlotId, SlotSort> {
    let layout = &factored.task.layout;
    let mut sorts = BTreeMap::new();
    for (id, slot) in layout.slots.iter().enumerate() {
        let sort = match slot.holds {
            Holds::Piece(_) if !layout.is_alone(id) => continue,
            Holds::Piece(_) => SlotSort::Piece,
            Holds::Variable { .. } => SlotSort::Number(slot.greatest),
            Holds::Tiles { .. } => SlotSort::Tile(Vec::new()),
            Holds::Tick => SlotSort::Tick,
        };
        sorts.insert(id, sort);
    }
    for variable in &factored.meanings.variables {
        if let VariableSlots::Set(members) = variable {
            for member in members {
                sorts.insert(member.slot, SlotSort::Member(members[0].slot));
            }
        }
    }
    for symbol in &factored.meanings.symbols {
        sorts.insert(symbol.slot, SlotSort::Tile(symbol.letters.clone()));
    }
    sorts.retain(|&slot, _| layout.slots[slot].greatest > 0);
    sorts
}

/// Sorts some slots into families.
pub fn families(
    factored: &FactoredTask,
    sorts: &BTreeMap<SlotId, SlotSort>,
) -> BTreeMap<SlotFamily, NamedValues> {
    let layout = &factored.task.layout;
    let is_length = |slot| {
        let slots = layout.var_of(slot).map(|var| &layout.vars[var]);
        slots.is_some_and(|slots| slots.len() > 1 && slots.start == slot)
    };
    let mut families: BTreeMap<SlotFamily, NamedValues> = BTreeMap::new();
    for (&slot, sort) in sorts {
        let (family, names) = match *sort {
            SlotSort::Number(greatest) if greatest < MOST_VALUES && !is_length(slot) => {
                (SlotFamily::Numbers(greatest), (0..=greatest as usize).collect())
            }
            SlotSort::Tile(ref letters) if !letters.is_empty() => {
                (SlotFamily::Symbols, letters.clone())
            }
            _ => continue,
        };
        families.entry(family).or_default().insert(slot, names);
    }
    families
}
