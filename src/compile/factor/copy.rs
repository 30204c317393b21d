//! Copies an op into a new circuit, where its operands may be simpler.

use crate::compile::task::{Flood, LogicGate, Op, Term, interval};
use crate::compile::translate::Circuit;
use crate::language::model::TileMap;

/// `operands` are the new terms for those of `Op::operands`. The op must not be a part of a loop,
/// or read a slot.
pub fn copy_op(circuit: &Circuit, op: &Op, operands: &[Term], tiles: &TileMap) -> Term {
    let result_at = |index| op.apply([index, 0, 0], tiles);
    match (op, operands) {
        (&Op::Arith(op, ..), &[a, b]) => circuit.arith(op, a, b),
        (&Op::Compare(op, ..), &[a, b]) => circuit.compare(op, a, b),
        (Op::Gate(LogicGate::And, ..), &[a, b]) => circuit.and(a, b),
        (Op::Gate(LogicGate::Or, ..), &[a, b]) => circuit.or(a, b),
        (Op::Gate(LogicGate::AndNot, ..), &[a, b]) => circuit.and_not(a, b),
        (Op::Select(..), &[when, a, b]) => circuit.select(when, a, b),
        (Op::Lookup(_, table), &[index]) => circuit.map_by_table(index, table),
        (Op::Test(..), &[index]) => circuit.test(index, |index| result_at(index) != 0),
        (Op::Tile(_), &[cell]) => {
            let kinds = interval::spanning((0..tiles.len() as i64).map(result_at));
            circuit.add(Op::Tile(cell), kinds)
        }
        (Op::Flood(flood), &[from, ref rest @ ..]) => {
            let (blocked, gates) = rest.split_at(flood.blocked.len());
            let ways = flood.ways.clone();
            let flood = Flood { from, blocked: blocked.to_vec(), ways, gates: gates.to_vec() };
            circuit.add(Op::Flood(Box::new(flood)), interval::ANY)
        }
        (Op::Reaches(..), &[flood, place]) => circuit.add_flag(Op::Reaches(flood, place)),
        _ => unreachable!("reads and loops are not copied"),
    }
}

/// The ops of a finished circuit. `None` if it has exceeded its budget, which makes it void.
pub fn ops_of(circuit: Circuit) -> Option<Vec<Op>> {
    if circuit.budget.has_failed() { None } else { Some(circuit.into_ops()) }
}
