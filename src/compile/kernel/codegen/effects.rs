//! Most effects give a slot a function of its own value. Those need no register, and are worked
//! out only in the lanes that make the move.

use crate::compile::kernel::instruction::Flip;
use crate::compile::task::{Op, Operator, SlotId, Table, Task, Term};

/// A wider slot would need a long table even for a constant.
const WIDEST: u64 = 0xfff;

/// The slot's new value for each old one, or for all.
fn own_function(task: &Task, (slot, value): (SlotId, Term)) -> Option<Result<&Table, i64>> {
    let op = |term: Term| term.wire().map(|wire| &task.circuit[wire]);
    match (value, op(value)) {
        _ if task.layout.slots[slot].field.mask > WIDEST => None,
        (Term::Const(value), _) => Some(Err(value)),
        (_, Some(Op::Lookup(source, table))) if op(*source) == Some(&Op::Read(slot)) => {
            Some(Ok(table))
        }
        _ => None,
    }
}

/// The effects that need registers.
pub fn changes<'t>(task: &'t Task, operator: &'t Operator) -> impl Iterator<Item = (SlotId, Term)> {
    operator
        .effects
        .iter()
        .copied()
        .filter(|&effect| own_function(task, effect).is_none())
}

/// All that an operator reads from registers.
pub fn operands<'t>(task: &'t Task, operator: &'t Operator) -> impl Iterator<Item = Term> {
    changes(task, operator)
        .map(|(_, value)| value)
        .chain([operator.when, operator.cost])
}

pub fn flips<'t>(task: &'t Task, operator: &'t Operator) -> impl Iterator<Item = Flip> {
    operator.effects.iter().filter_map(|&effect| {
        let function = own_function(task, effect)?;
        let field = task.layout.slots[effect.0].field;
        let new = |old: u64| {
            function.map_or_else(
                |value| value,
                |table| table.entries.get(old as usize).map_or(0, |&new| new),
            )
        };
        let bits =
            (0..=field.mask).map(|old| ((new(old) as u64 ^ old) & field.mask) << field.shift);
        Some(Flip { field, bits: bits.collect() })
    })
}
