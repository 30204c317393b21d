//! What the translator's shortcuts are factored into. `tests::random::factored` holds the results
//! against the evaluator.

use crate::compile::task::{Compare, ExplicitTask, Op, SlotId, Term, needed_by};
use crate::compile::tests::factored_level;

/// The slots that a term depends on.
fn slots_read(task: &ExplicitTask, term: Term) -> Vec<SlotId> {
    let mut slots = Vec::new();
    for (op, is_needed) in task.circuit.iter().zip(needed_by(&task.circuit, [term])) {
        if let Op::Read(slot) = *op
            && is_needed
        {
            slots.push(slot);
        }
    }
    slots
}

#[test]
fn a_move_reads_and_changes_only_the_members_that_it_names() {
    // The translator folds the small set into tables, and masks the large one.
    for greatest in [5, 40] {
        let level = factored_level(&format!(
            "board none; var held: set of 0..{greatest} = {{}}
            move take {{ held += 1; require 4 in held }}
            move fill {{ held = 0..{greatest} }}; goal 2 in held"
        ));
        let task = &level.task.task;
        assert_eq!(task.operators[0].effects, [(1, Term::Const(1))]);
        assert_eq!(slots_read(task, task.operators[0].when), [4]);
        assert_eq!(slots_read(task, task.goal), [2]);
    }
}

#[test]
fn tiles_that_are_swapped_round_are_plain_copies() {
    let level = factored_level(
        "tile 'a'..'e'; grid \"\"\"\nabcde\n\"\"\"; goal (1, 1).symbol == 'e'
        move turn { for col in 2..5 { swap (1, 1), (1, col) } }",
    );
    let task = &level.task.task;
    let effects = &task.operators[0].effects;
    assert_eq!(effects.len(), 5);
    for &(slot, value) in effects {
        assert_eq!(slots_read(task, value), [(slot + 4) % 5]);
    }
}

#[test]
fn a_piece_is_compared_with_each_other_one() {
    let level = factored_level(
        "tile '.'; piece a solid; piece b solid; piece c solid; grid 2 x 2 of '.'
        start a at (1, 1); start b at (1, 2); start c at (2, 1)
        move east { step a E }; move others(d: dir) { step b d; step c d }; goal a == (2, 2)",
    );
    let task = &level.task.task;
    assert_eq!(slots_read(task, task.operators[0].when), [0, 1, 2]);
    assert!(
        !task
            .circuit
            .iter()
            .any(|op| matches!(op, Op::Compare(Compare::Disjoint, ..)))
    );
}

#[test]
fn only_a_loop_that_outlasts_its_unrolling_leaves_moves_unknown() {
    let unknown_moves = |greatest: u32| {
        let level = factored_level(&format!(
            "board none; var n: 0..{greatest} = 0; move fill {{ while n < {greatest} {{ n += 1 }} }}
            goal n == 1"
        ));
        level.task.task.unknown_moves
    };
    assert_eq!(unknown_moves(40), Term::FALSE);
    assert_ne!(unknown_moves(400), Term::FALSE);
}

#[test]
fn a_loop_in_the_goal_is_unrolled_as_far_as_one_in_a_move() {
    let level = factored_level(
        "board none; var n: 0..40 = 0; move up { n += 1 }
        def steps_left { var steps = 0; while n + steps < 40 { steps += 1 }; return steps }
        goal steps_left == 3",
    );
    assert_eq!(level.task.task.unknown_goal, Term::FALSE);
}
