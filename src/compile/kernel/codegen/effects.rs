//! Most effects give a slot a function of its own value. Those become *flips*, which need no
//! register, and are worked out only in the lanes that make the move.

use crate::compile::kernel::instruction::Flip;
use crate::compile::task::{Op, Operator, SlotId, Table, Task, Term};

/// A flip has an entry for each value of its field. A field with a greater mask than this would need
/// a long table even for a constant.
const WIDEST_MASK: u64 = 0xfff;

/// A slot's new value, where that depends on nothing but its old one.
enum OwnFunction<'t> {
    Constant(i64),
    /// It is looked up by the old value.
    Lookup(&'t Table),
}

impl<'t> OwnFunction<'t> {
    /// The function of the effect that gives `slot` this `value`, if that effect can be a flip.
    fn of(task: &'t Task, slot: SlotId, value: Term) -> Option<Self> {
        if task.layout.slots[slot].field.mask > WIDEST_MASK {
            return None;
        }
        if let Term::Const(value) = value {
            return Some(Self::Constant(value));
        }
        let Op::Lookup(index, table) = &task.circuit[value.wire()?] else { return None };
        let is_by_own_value = task.circuit[index.wire()?] == Op::Read(slot);
        is_by_own_value.then_some(Self::Lookup(table))
    }

    fn apply(&self, old: u64) -> u64 {
        match self {
            Self::Constant(value) => *value as u64,
            // A field may have room for values that its slot never takes.
            Self::Lookup(table) => table.entries.get(old as usize).map_or(0, |&new| new as u64),
        }
    }
}

/// The effects that need registers, each as a slot and its new value.
pub fn writes<'t>(task: &'t Task, operator: &'t Operator) -> impl Iterator<Item = (SlotId, Term)> {
    let effects = operator.effects.iter().copied();
    effects.filter(|&(slot, value)| OwnFunction::of(task, slot, value).is_none())
}

/// All that an operator reads from registers.
pub fn operands<'t>(task: &'t Task, operator: &'t Operator) -> impl Iterator<Item = Term> {
    let values = writes(task, operator).map(|(_, value)| value);
    values.chain([operator.when, operator.cost])
}

/// The effects that need no register.
pub fn flips<'t>(task: &'t Task, operator: &'t Operator) -> impl Iterator<Item = Flip> {
    operator.effects.iter().filter_map(|&(slot, value)| {
        let function = OwnFunction::of(task, slot, value)?;
        let field = task.layout.slots[slot].field;
        let changed_bits = |old: u64| ((function.apply(old) ^ old) & field.mask) << field.shift;
        Some(Flip { field, bits: (0..=field.mask).map(changed_bits).collect() })
    })
}
