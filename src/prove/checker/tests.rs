//! What the checker accepts and refuses, of guesses that are made by hand.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use smallvec::smallvec;

use super::fact::Fact;
use super::*;
use crate::base::limits::Limits;
use crate::compile::task::SlotId;
use crate::compile::tests::factored_level;
use crate::prove::ground::GroundedTask;

/// The verdict on each fact, against the moves that change the observed slots. Variables have
/// their slots in the order of their declaration, and a set has one for each member.
fn verdicts(rules: &str, observed: &[SlotId], facts: Vec<Rc<dyn Fact>>) -> Vec<bool> {
    let level = factored_level(&format!("board none\ngoal false\n{rules}"));
    let limits = Limits::default();
    let task = GroundedTask::new(&level.task, &level.start, u64::MAX, &limits).unwrap();
    let moves = task.moves(observed.to_vec()).unwrap();
    let conjectures: Vec<_> = facts
        .into_iter()
        .map(|fact| Conjecture { fact, moves: &moves })
        .collect();
    Checker::new(&task).prove(&conjectures)
}

fn within(slot: SlotId, values: &[usize]) -> Rc<dyn Fact> {
    let values = FixedBitSet::from_iter(values.iter().copied());
    Rc::new(Within { slots: slot..slot + 1, values })
}

/// The fact that the set in the first three slots has so many members.
fn count(count: usize) -> Rc<dyn Fact> {
    let tests = (0..3).map(|slot| SlotTest { slot, passing_values: 0b10 }).collect();
    Rc::new(ConstantCount { tests, count })
}

const TRADE: &str = "var held: set of 1..3 = {1}
    var clock: 0..999 = 0
    move wait { clock += 1 }
    move trade(a: held, b: 1..3) { require b not in held; held -= a; held += b }\n";

#[test]
fn a_count_must_hold_at_the_start_and_be_kept_by_every_move() {
    assert_eq!(verdicts(TRADE, &[0, 1, 2], vec![count(1), count(2)]), [true, false]);
    let late = format!("{TRADE} move buy {{ require clock == 999; held += 2 }}");
    assert_eq!(verdicts(&late, &[0, 1, 2], vec![count(1)]), [false]);
}

#[test]
fn a_move_that_a_fact_itself_rules_out_does_not_break_it() {
    let rules = format!("{TRADE} move win {{ require 1 in held and 2 in held; held += 3 }}");
    assert_eq!(verdicts(&rules, &[0, 1, 2], vec![count(1)]), [true]);
}

#[test]
fn nothing_is_proved_of_a_slot_that_is_not_observed() {
    assert_eq!(verdicts(TRADE, &[3], vec![count(1)]), [false]);
}

#[test]
fn facts_may_rest_on_each_other_and_fall_together() {
    let rules = "var a: 0..2 = 0; var b: 0..2 = 0
        move left { require b == 2; a = 2 }
        move right { require a == 2; b = 2 }\n";
    let both = || vec![within(0, &[0, 1]), within(1, &[0, 1])];
    assert_eq!(verdicts(rules, &[0, 1], both()), [true, true]);
    assert_eq!(verdicts(rules, &[0, 1], vec![within(0, &[0, 1])]), [false]);
    let broken = format!("{rules} move climb {{ b += 1 }}");
    assert_eq!(verdicts(&broken, &[0, 1], both()), [false, false]);
}

#[test]
fn nothing_is_proved_past_a_move_that_is_not_known() {
    let rules = "var a: 0..1 = 0; var b: 0..1 = 0
        move spin { var round = 0; while b == 1 and round < 99 { round += 1 } }";
    assert_eq!(verdicts(rules, &[0, 1], vec![within(0, &[0])]), [false]);
    assert_eq!(verdicts(rules, &[0, 1], vec![within(0, &[0]), within(1, &[0])]), [true, true]);
}

#[test]
fn pieces_keep_apart_only_if_no_move_can_join_them() {
    let apart = |moves: &str| {
        let cells: Rc<[_]> = (0..4).map(|cell| smallvec![cell]).collect();
        let piece = |slot| PieceOnBoard { slot, cells: cells.clone(), is_declared_solid: false };
        let fact = Rc::new(Apart { pieces: vec![piece(0), piece(1)] });
        verdicts(&format!("var a: 0..3 = 0; var b: 0..3 = 2\n{moves}"), &[0, 1], vec![fact])
    };
    assert_eq!(apart("move walk { a += 1; require a != b }"), [true]);
    assert_eq!(apart("move exchange { let was = a; a = b; b = was }"), [true]);
    assert_eq!(apart("move walk { a += 1 }"), [false]);
    assert_eq!(apart("move meet { a = 3; b = 3 }"), [false]);
}
