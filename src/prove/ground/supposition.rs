//! Chooses how to split some states so that many effects become plain at once: by the slot that
//! they all read, or by supposing the value of a wire without asking why it has it.

use std::collections::BTreeSet;
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::question::Question;
use super::tabulation::ValueTable;
use super::valuation::{SlotFunction, Valuation};
use crate::compile::task::{Arith, Compare, Op, Term};

/// A pointer has at least this many times as many functions as any other slot.
const POINTER_LEAD: usize = 4;

/// Asks for the value of a *pointer*, if there is one: a slot of which far more wires are functions
/// than of any other, as of the piece that says which of many cells changes.
pub fn about_pointer(valuation: &Valuation) -> Option<Question> {
    valuation
        .cone
        .budget
        .spend(valuation.wires.len() + valuation.domains.len());
    let mut functions = vec![0; valuation.domains.len()];
    for function in valuation.wires.iter().filter_map(|wire| wire.function.as_ref()) {
        functions[function.slot] += 1;
    }
    let slot = (0..functions.len()).max_by_key(|&slot| functions[slot])?;
    let most = std::mem::take(&mut functions[slot]);
    if most < POINTER_LEAD * functions.into_iter().max()?.max(2) {
        return None;
    }
    let values = valuation.domains[slot].as_ref()?.len() as i64;
    let table = Rc::new(ValueTable::new((0..values).collect()));
    Some(Question::Function(SlotFunction { slot, table }))
}

/// An undecided wire on which a term depends, and every value that it can have.
///
/// It is the condition of a branch that itself depends on no other: to suppose an outer one would
/// teach nothing of the others that test the same choice. Or it is the least of several numbers,
/// with which `first` compares each of them, if that has at most `most_values`.
pub fn supposition(
    term: Term,
    valuation: &Valuation,
    most_values: usize,
) -> Option<(Term, Vec<i64>)> {
    let cone = valuation.cone;
    let is_open_minimum = |&term: &Term| {
        let op = cone.index_of(term).map(|index| cone.ops[index]);
        matches!(op, Some(Op::Arith(Arith::Min, ..))) && valuation.of(term).is_open()
    };
    let mut seen = FixedBitSet::with_capacity(cone.ops.len());
    let mut innermost = None;
    let mut waiting = vec![term];
    while let Some(term) = waiting.pop() {
        let Some(index) = cone.index_of(term) else { continue };
        cone.budget.spend(4);
        let op = cone.ops[index];
        if seen.put(index) || !valuation.wires[index].is_open() || op.is_opaque() {
            continue;
        }
        if matches!(op, Op::Compare(Compare::Equal, ..))
            && let Some(least) = op.operands().find(is_open_minimum)
            && let Some(values) = possible_values(least, valuation, most_values)
        {
            return Some((least, values));
        }
        let Op::Select(when, if_set, if_clear) = *op else {
            waiting.extend(op.operands());
            continue;
        };
        match valuation.of(when).constant() {
            Some(0) => waiting.push(if_clear),
            Some(_) => waiting.push(if_set),
            None => {
                innermost = Some(when);
                waiting = vec![when];
            }
        }
    }
    Some((innermost?, vec![0, 1]))
}

/// All that a choice among constants and functions of slots can give, and perhaps more.
fn possible_values(term: Term, valuation: &Valuation, most_values: usize) -> Option<Vec<i64>> {
    let cone = valuation.cone;
    let mut seen = BTreeSet::new();
    let mut values = BTreeSet::new();
    let mut waiting = vec![term];
    while let Some(term) = waiting.pop() {
        cone.budget.spend(16);
        if !seen.insert(term) {
            continue;
        }
        let wire = valuation.of(term);
        if let Some(constant) = wire.constant() {
            values.insert(constant);
        } else if let Some(function) = wire.function {
            values.extend(valuation.values(function.slot).map(|value| function.table[value]));
        } else {
            match *cone.ops[cone.index_of(term)?] {
                Op::Arith(Arith::Min, a, b) | Op::Select(_, a, b) => waiting.extend([a, b]),
                _ => return None,
            }
        }
        if values.len() > most_values {
            return None;
        }
    }
    Some(values.into_iter().collect())
}
