//! Holds the builder's simplifications against plain arithmetic.

use fastrand::Rng;

use super::Circuit;
use crate::compile::task::{Arith, Op, Table, Term};

/// A term, beside the value that it must have in the state under test.
#[derive(Clone, Copy)]
struct Valued {
    term: Term,
    value: i64,
}

fn read(circuit: &Circuit, slot: usize, greatest: i64) -> Term {
    circuit.add(Op::Read(slot), (0, greatest))
}

fn evaluate(circuit: &Circuit, term: Term, slots: &[i64]) -> i64 {
    let of = |term| evaluate(circuit, term, slots);
    let Some(op) = circuit.op(term) else { return circuit.least(term) };
    match op {
        Op::Read(slot) => slots[slot],
        Op::Arith(op, a, b) => op.apply(of(a), of(b)),
        Op::Compare(op, a, b) => op.apply(of(a), of(b)).into(),
        Op::Gate(gate, a, b) => gate.apply(of(a) as u64, of(b) as u64) as i64,
        Op::Select(flag, a, b) => of(if of(flag) != 0 { a } else { b }),
        Op::Lookup(index, table) | Op::Test(index, table) => {
            table.entries[(of(index) - table.first) as usize]
        }
        other => panic!("no test builds {other:?}"),
    }
}

fn random_number(circuit: &Circuit, rng: &mut Rng, numbers: &[Valued], flags: &[Valued]) -> Valued {
    use Arith::*;
    let a = *rng.choice(numbers).unwrap();
    let b = *rng.choice(numbers).unwrap();
    if rng.u8(..3) == 0 {
        let flag = *rng.choice(flags).unwrap();
        let value = if flag.value != 0 { a.value } else { b.value };
        return Valued { term: circuit.select(flag.term, a.term, b.term), value };
    }
    let ops = [Add, Subtract, Divide, Remainder, Min, Max, And, Xor];
    let op = rng.choice(ops).unwrap();
    Valued { term: circuit.arith(op, a.term, b.term), value: op.apply(a.value, b.value) }
}

fn random_flag(circuit: &Circuit, rng: &mut Rng, numbers: &[Valued], flags: &[Valued]) -> Valued {
    let choice = rng.u8(..6);
    let operands = if choice < 2 { numbers } else { flags };
    let a = *rng.choice(operands).unwrap();
    let b = *rng.choice(operands).unwrap();
    let valued = |term, holds: bool| Valued { term, value: holds.into() };
    match choice {
        0 => valued(circuit.less(a.term, b.term), a.value < b.value),
        1 => valued(circuit.equal(a.term, b.term), a.value == b.value),
        2 => valued(circuit.and(a.term, b.term), a.value != 0 && b.value != 0),
        3 => valued(circuit.or(a.term, b.term), a.value != 0 || b.value != 0),
        4 => valued(circuit.and_not(a.term, b.term), a.value != 0 && b.value == 0),
        _ => valued(circuit.not(a.term), a.value == 0),
    }
}

#[test]
fn simplifying_changes_no_value_and_intervals_hold() {
    let constant = |value| Valued { term: Term::Const(value), value };
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let circuit = Circuit::new();
        // The first slot folds into tables, and the second is too wide to.
        let state = [rng.i64(0..=6), rng.i64(0..=5000)];
        let mut numbers = vec![
            Valued { term: read(&circuit, 0, 6), value: state[0] },
            Valued { term: read(&circuit, 1, 5000), value: state[1] },
        ];
        numbers.extend([constant(-2), constant(0), constant(1), constant(3)]);
        let mut flags = vec![constant(0), constant(1)];
        for _ in 0..40 {
            if rng.u8(..3) > 0 {
                flags.push(random_flag(&circuit, &mut rng, &numbers, &flags));
                continue;
            }
            let number = random_number(&circuit, &mut rng, &numbers, &flags);
            if circuit.budget.has_failed() {
                break;
            }
            numbers.push(number);
        }
        for Valued { term, value } in numbers.into_iter().chain(flags) {
            assert_eq!(evaluate(&circuit, term, &state), value, "seed {seed}");
            assert!((circuit.least(term)..=circuit.greatest(term)).contains(&value), "seed {seed}");
        }
    }
}

#[test]
fn functions_of_one_small_number_fold_into_one_table() {
    let circuit = Circuit::new();
    let n = read(&circuit, 0, 3);
    let square = circuit.arith(Arith::Multiply, n, n);
    let sum = circuit.arith(Arith::Add, square, n);
    let table = Table { first: 0, entries: [0, 2, 6, 12].into() };
    assert_eq!(circuit.op(sum), Some(Op::Lookup(n, table)));
    assert_eq!(circuit.arith(Arith::Subtract, sum, square), n);
}

#[test]
fn nothing_is_built_twice_and_what_intervals_decide_is_not_built() {
    let circuit = Circuit::new();
    let a = read(&circuit, 0, 5000);
    let b = read(&circuit, 1, 5000);
    assert_eq!(circuit.arith(Arith::Add, a, b), circuit.arith(Arith::Add, b, a));
    assert_eq!(circuit.less(a, Term::Const(5001)), Term::TRUE);
    assert_eq!(circuit.op_count(), 3);
}

#[test]
fn a_table_that_is_asked_for_again_is_not_worked_out_again() {
    let circuit = Circuit::new();
    let n = read(&circuit, 0, 9);
    assert_eq!(circuit.arith_by(Arith::Add, n, 3), circuit.arith_by(Arith::Add, n, 3));
    assert_eq!(circuit.budget.table_entries(), 10);
}

#[test]
fn a_possible_overflow_voids_the_circuit() {
    let circuit = Circuit::new();
    circuit.arith(Arith::Add, read(&circuit, 0, i64::MAX), read(&circuit, 1, 1));
    assert!(circuit.budget.has_failed());
}

#[test]
fn numbers_with_many_values_share_a_table() {
    let circuit = Circuit::new();
    let table = Table { first: -5, entries: (-5..=6000).map(|index| index % 7).collect() };
    let numbers = [read(&circuit, 0, 5000), read(&circuit, 1, 6000)];
    let results = numbers.map(|number| circuit.map_by_table(number, &table));
    assert_eq!(results.map(|result| evaluate(&circuit, result, &[4999, 6000])), [1, 1]);
    assert_eq!(results.map(|result| evaluate(&circuit, result, &[3, 12])), [3, 5]);
    assert_eq!(circuit.map_by_table(numbers[0], &table), results[0]);
    assert_eq!(circuit.budget.table_entries(), 6006);
}

#[test]
fn equal_long_tables_of_different_numbers_are_stored_once() {
    let circuit = Circuit::new();
    let entries_for = |slot| {
        let square = circuit.map(read(&circuit, slot, 999), |number| number * number);
        let Some(Op::Lookup(_, table)) = circuit.op(square) else { panic!("it is a table") };
        table.entries
    };
    assert!(std::sync::Arc::ptr_eq(&entries_for(0), &entries_for(1)));
}
