//! A task as *implications* between *atoms*. An atom says that a slot can come to have some value,
//! or one of several.

use std::ops::Range;

use foldhash::HashMap;

use crate::compile::task::{Holds, Layout, SlotId};
use crate::prove::ground::{SlotTransition, StateRegion, ValueMap};

/// Every estimate goes through all implications, so they may have no more atoms than this in all.
const MOST_MENTIONS: usize = 1 << 13;

pub type AtomId = u32;

/// The atom that an end can be reached.
pub const END: AtomId = 0;

/// If all of some atoms hold, so do some others.
pub struct Implication {
    pub given: Vec<AtomId>,
    pub implied: Vec<AtomId>,
}

pub struct ImplicationSet<'l> {
    layout: &'l Layout,
    /// For each slot whose values are listed, the atom of its value 0. Those of its other values
    /// follow. Interchangeable pieces share theirs, since sorting passes values between them.
    pub first_atoms: Vec<Option<AtomId>>,
    pub atoms: usize,
    pub all: Vec<Implication>,
    /// How many atoms those have in all.
    mentions: usize,
    /// The atom that stands for any of several.
    choices: HashMap<Vec<AtomId>, AtomId>,
}

impl<'l> ImplicationSet<'l> {
    /// `None` if they would be too many.
    pub fn new(layout: &'l Layout, moves: &[SlotTransition], ends: &[StateRegion]) -> Option<Self> {
        let mut first_atoms: Vec<Option<AtomId>> = Vec::new();
        let mut atoms = END as usize + 1;
        for (id, slot) in layout.slots.iter().enumerate() {
            if matches!(slot.holds, Holds::Piece(body) if layout.class_of(body).slots.start < id) {
                first_atoms.push(first_atoms[id - 1]);
                continue;
            }
            first_atoms.push(slot.listed_values().map(|_| atoms as AtomId));
            atoms += slot.listed_values().unwrap_or(0);
        }
        let choices = HashMap::default();
        let mut made = Self { layout, first_atoms, atoms, all: Vec::new(), mentions: 0, choices };
        for transition in moves {
            made.add_move(transition)?;
        }
        for end in ends {
            let given = made.conditions(end)?;
            made.add(given, vec![END])?;
        }
        (made.atoms <= MOST_MENTIONS).then_some(made)
    }

    fn add(&mut self, given: Vec<AtomId>, implied: Vec<AtomId>) -> Option<()> {
        if !implied.is_empty() {
            self.mentions += given.len() + implied.len();
            self.all.push(Implication { given, implied });
        }
        (self.mentions <= MOST_MENTIONS).then_some(())
    }

    fn atom(&self, slot: SlotId, value: i64) -> Option<AtomId> {
        Some(self.first_atoms[slot]? + value as AtomId)
    }

    fn all_atoms(&self, slot: SlotId) -> Range<AtomId> {
        let first = self.first_atoms[slot].unwrap_or(0);
        first..first + self.layout.slots[slot].listed_values().unwrap_or(0) as AtomId
    }

    /// An atom for each slot that a region constrains.
    fn conditions(&mut self, region: &StateRegion) -> Option<Vec<AtomId>> {
        let mut given = Vec::new();
        for slot in (0..self.layout.slots.len()).filter(|&slot| region.constrains(slot)) {
            let values = region.telling_values(slot);
            let allowed = values.filter_map(|value| self.atom(slot, value)).collect();
            given.push(self.any_of(allowed)?);
        }
        Some(given)
    }

    fn any_of(&mut self, allowed: Vec<AtomId>) -> Option<AtomId> {
        if let [only] = allowed[..] {
            return Some(only);
        }
        if let Some(&choice) = self.choices.get(&allowed) {
            return Some(choice);
        }
        let choice = self.atoms as AtomId;
        self.atoms += 1;
        for &atom in &allowed {
            self.add(vec![atom], vec![choice])?;
        }
        self.choices.insert(allowed, choice);
        Some(choice)
    }

    fn add_move(&mut self, transition: &SlotTransition) -> Option<()> {
        let given = self.conditions(&transition.from)?;
        let mut implied = Vec::new();
        for assignment in &transition.assignments {
            match assignment.map {
                Some(ValueMap::Constant(value)) => {
                    implied.extend(self.atom(assignment.slot, value));
                }
                _ => implied.extend(self.all_atoms(assignment.slot)),
            }
        }
        self.add(given, implied)
    }
}
