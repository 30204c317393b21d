//! Builds ops on single bits, each of which is a number, 0 or 1.

use crate::compile::task::{Arith, Term};
use crate::compile::translate::Circuit;

/// The bit that is set where two bits both are.
pub fn both(circuit: &Circuit, a: Term, b: Term) -> Term {
    match (a, b) {
        (Term::Const(1), other) | (other, Term::Const(1)) => other,
        _ => circuit.arith(Arith::And, a, b),
    }
}

/// One bit of a number.
pub fn bit_of_number(circuit: &Circuit, number: Term, bit: u32) -> Term {
    let (low, high) = circuit.interval(number);
    if low >= 0 && high >> bit == 0 {
        return Term::ZERO;
    }
    if circuit.is_foldable(number) {
        return circuit.map(number, |number| number >> bit & 1);
    }
    let shifted = circuit.arith_by(Arith::ShiftRight, number, bit.into());
    circuit.arith_by(Arith::And, shifted, 1)
}

/// The result at the index that some bits spell, of which the lowest comes first. It is a flag or a
/// number, as `is_flag` says. A bit that makes no difference is not tested.
pub fn decide(circuit: &Circuit, bits: &[Term], results: &[i64], is_flag: bool) -> Term {
    if results.iter().all(|&result| result == results[0]) {
        return Term::Const(results[0]);
    }
    let (&highest, lower) = bits.split_last().expect("different results have different indexes");
    let (clear_half, set_half) = results.split_at(results.len() / 2);
    let if_clear = decide(circuit, lower, clear_half, is_flag);
    if highest == Term::ZERO || clear_half == set_half {
        return if_clear;
    }
    let if_set = decide(circuit, lower, set_half, is_flag);
    let is_set = circuit.test(highest, |bit| bit != 0);
    if is_flag {
        circuit.select_flag(is_set, if_set, if_clear)
    } else {
        circuit.select(is_set, if_set, if_clear)
    }
}
