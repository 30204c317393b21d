//! Holds bytecode against the evaluator, with floors on how often each of its shortcuts is taken.

use std::collections::{BTreeMap, BTreeSet};

use super::generators::random_rules::program_with_scans;
use super::generators::shapes::{Pattern, Shape};
use super::oracle::Oracle;
use super::*;
use crate::compile;
use crate::compile::bytecode::{SuccessorSink, Vm};
use crate::compile::kernel::Successors;
use crate::language::eval::{MAX_ROUNDS, Machine};
use crate::language::model::State;
use crate::solve::{Engine, Storage};

const MOST_STATES: usize = 300;
const MOST_CELLS: usize = 24;

/// What some bytecode did by itself, without escaping to the evaluator.
#[derive(Default)]
pub struct RanAsBytecode {
    /// The names of the moves that it made.
    pub moves: BTreeSet<String>,
    /// The names of its instructions, in order.
    instructions: Vec<String>,
    /// In how many states it escaped though the rules have no error there.
    pub needless_escapes: usize,
}

/// Runs one machine on some states in turn, so that each meets the memos of those before it.
/// `None` if there are no states.
pub fn hold_bytecode(
    world: &World,
    states: &[State],
    thresholds: Thresholds,
) -> Option<RanAsBytecode> {
    let limits = Limits::default();
    let rules =
        compile::compile(world, states.first()?, thresholds, compile::Horizon::None, &limits);
    let layout = &rules.layout;
    let bytecode = rules.bytecode(world).expect("the rules are small");
    let mut vm = Vm::new(bytecode, world, layout.clone(), &limits);
    let mut machine = Machine::new(world);
    let mut ran =
        RanAsBytecode { instructions: bytecode.instruction_names(), ..Default::default() };
    let mut state = states[0].clone();
    for words in states.iter().map(|state| layout.packed(state)) {
        layout.unpack(&words, &mut state);
        vm.unpack(&words);
        match (vm.is_goal(bytecode), machine.is_goal(&state)) {
            (Ok(is_goal), wanted) => assert_eq!(Ok(is_goal), wanted, "the goal in {state:?}"),
            (Err(_), wanted) => ran.needless_escapes += usize::from(wanted.is_ok()),
        }

        let mut out = Successors::default();
        let mut sink = SuccessorSink { out: &mut out, lane: 0, most_words: u64::MAX };
        let wanted = machine.successors(&state);
        if vm
            .make_moves(bytecode, 0..world.level.rules.moves.len(), &mut sink)
            .is_err()
        {
            ran.needless_escapes += usize::from(wanted.is_ok() && layout.timeline.is_none());
            continue;
        }
        let wanted = wanted.unwrap_or_else(|stop| panic!("it misses {stop:?} in {state:?}"));
        assert_eq!(out.len, wanted.len(), "the number of moves in {state:?}");
        for (index, (choice, cost, next)) in wanted.iter().enumerate() {
            let made = &out.words[index * layout.words..][..layout.words];
            assert_eq!(made, &layout.packed(next)[..], "{choice:?} in {state:?}");
            assert_eq!(out.costs[index], *cost, "{choice:?} in {state:?}");
            let rule = &world.level.rules.moves[choice.rule().unwrap()];
            ran.moves.insert(rule.name.text.clone());
        }
    }
    Some(ran)
}

fn engine(world: &World, thresholds: Thresholds) -> Option<Engine> {
    match run(world, thresholds, Request::COST).stats.storage {
        Storage::Packed { engine, .. } => Some(engine),
        _ => None,
    }
}

#[test]
fn shortcuts_and_memos_change_no_move() {
    let seeds = cases(600);
    // By instruction, how many programs have it and made one of the moves that are full of scans.
    let mut programs_with: BTreeMap<String, u64> = BTreeMap::new();
    let mut needless_escapes = 0;
    let mut divided = 0;
    for seed in seeds.clone() {
        let shape = Shape::for_seed(seed);
        if shape.pattern == Pattern::None {
            continue;
        }
        with_level(seed, &program_with_scans(seed, shape), |level| {
            // Nested scans of a long board would take the evaluator minutes.
            if level.board.topology.area() > MOST_CELLS {
                return;
            }
            let world = world_of(level);
            let states = lockstep::some_states(&world);
            hold_bytecode(
                &world,
                &states,
                Thresholds { bits_for_kernel: u64::MAX, ..Thresholds::USUAL },
            );
            let Some(ran) = hold_bytecode(&world, &states, BYTECODE) else { return };
            needless_escapes += u64::from(ran.needless_escapes > 0);
            if ran.moves.contains("s1") || ran.moves.contains("s2") {
                for name in BTreeSet::from_iter(ran.instructions) {
                    *programs_with.entry(name).or_default() += 1;
                }
            }
            if seed % 8 == 0
                && let Some(oracle) = Oracle::new(level, MOST_STATES)
            {
                packed::hold_ways_against(&oracle, &world, &[PLAIN, BYTECODE, DIVIDED]);
                divided += u64::from(engine(&world, DIVIDED) == Some(Engine::KernelAndBytecode));
            }
        });
    }
    let is_often =
        |name: &str| programs_with.get(name).is_some_and(|&count| count * 30 > seeds.end);
    let shortcuts = [
        "Recall",
        "ListMembersAt",
        "FilterTiles",
        "UndoTo",
        "Unite",
        "JumpIfPresent",
        "NextOfQueue",
        "SiftList",
        "SiftQueue",
        "LookUnlessEqual",
        "PushShifted",
    ];
    assert_coverage(
        shortcuts.into_iter().all(is_often) && divided >= 10 && needless_escapes * 100 < seeds.end,
        &format!("{divided} divided, {needless_escapes} escaped needlessly, {programs_with:?}"),
    );
}

/// A level with some rules, on a row of ten cells of which nine have a member of `g`.
fn small_level(rules: &str) -> Level {
    let text = format!(
        "tile '.'; tile 'x' holds g; piece p; pieces g; var n: 0..3 = 0; start (1, 1); goal n == 3
        {rules}
        grid \"\"\"\n.xxxxxxxxx\n\"\"\""
    );
    level_of(&text).expect(&text)
}

/// What came of making the first rule's moves by bytecode, from the start of a small level.
struct FirstMoves {
    has_escaped: bool,
    logged_changes: usize,
}

fn first_moves(rules: &str) -> FirstMoves {
    let level = small_level(rules);
    let world = world_of(&level);
    let limits = Limits::default();
    let rules = compile::compile(&world, &world.start(), BYTECODE, compile::Horizon::None, &limits);
    let bytecode = rules.bytecode(&world).unwrap();
    let mut vm = Vm::new(bytecode, &world, rules.layout.clone(), &limits);
    vm.unpack(&rules.layout.packed(&world.start()));
    let mut sink = SuccessorSink { out: &mut Successors::default(), lane: 0, most_words: u64::MAX };
    let has_escaped = vm.make_moves(bytecode, 0..1, &mut sink).is_err();
    FirstMoves { has_escaped, logged_changes: vm.count_changes() }
}

/// The outcome of a small level, which must be the same as by the evaluator alone.
fn outcome_by_bytecode(rules: &str) -> Outcome {
    let level = small_level(rules);
    let world = world_of(&level);
    let wanted = run(&world, PLAIN, Request::ROUTE).outcome;
    let outcome = run(&world, BYTECODE, Request::ROUTE).outcome;
    assert_eq!(outcome.route(), wanted.route(), "{rules}");
    assert_eq!(error_of(&outcome), error_of(&wanted), "{rules}");
    outcome
}

#[test]
fn a_guard_that_is_tested_early_hides_no_error() {
    for rules in [
        "move go(a: 0..1, b: 0..1) { require 1 / b > 0; require a > 5 }",
        "move go(a: 0..1, b: 0..1 / a) { require a > 5 }",
        "move go(a: 0..1, b: 0..1) cost a - b { require a > 5 }",
        "move go(a: 0..1, b: 0..1) { require int(if b == 0 then 'x' else '1') > 0; require a > 5 }",
        "move go(a: 1..1001 + n, b: 1..1000) { require a > 5000 }",
        "move go { require any(m in g: 1 / (m.col - 2) > 0 and m == p + S) }",
    ] {
        assert!(matches!(outcome_by_bytecode(rules), Outcome::Error(_)), "{rules}");
    }
}

#[test]
#[ignore = "long"]
fn rounds_that_are_saved_still_count_towards_an_endless_loop() {
    // Each has a test, and about how many rounds the evaluator counts for it and for its `repeat`.
    for (test, rounds) in [
        ("not any(m in g: m == p)", 10),
        ("count(i in 1..1000: i > n) > 0", 1001),
        ("count(c in cell: c.col == n) < 2", 11),
        ("count(d in dir: p + d in g) == 1", 5),
    ] {
        let repeated =
            |times: u64| first_moves(&format!("move go {{ repeat {times} {{ require {test} }} }}"));
        assert!(repeated(MAX_ROUNDS / rounds + 1).has_escaped, "{test}");
        assert!(!repeated(MAX_ROUNDS / rounds / 10).has_escaped, "{test}");
    }
}

#[test]
fn an_endless_loop_of_changes_ends_before_its_log_is_large() {
    let moves = first_moves("move go { while true { step p E; step p W } }");
    assert!(moves.has_escaped);
    assert!(moves.logged_changes < 1 << 20, "{} changes were logged", moves.logged_changes);
}

#[test]
fn nested_quantifiers_are_not_unrolled_without_end() {
    let mut condition = "n == 0".to_owned();
    for (depth, size) in [30, 12, 8, 6, 5, 4, 3, 3, 2, 2].into_iter().enumerate() {
        condition = format!("any(i{depth} in 1..{size}: {condition})");
    }
    let text = format!(
        "board none; var n: 0..1 = 0; goal n == 1; move go {{ require {condition}; n = 1 }}"
    );
    let level = level_of(&text).unwrap();
    let world = world_of(&level);
    let ran = hold_bytecode(&world, &[world.start()], BYTECODE).unwrap();
    assert!(ran.instructions.len() < 1000, "{} instructions", ran.instructions.len());
}

#[test]
fn values_that_outgrow_their_words_are_left_to_the_evaluator() {
    for rules in [
        "move go { let far = p * (5000000 + n); if far.row > 0 and far in wall { n += 1 } }",
        "move go { var c: cell = p; repeat 40 { c = c + c }; if c.col > 4000000000 { n += 1 } }",
        "move go { var s = 0..2000000; s -= 7; if 8 in s { n = 3 } }",
    ] {
        assert!(matches!(outcome_by_bytecode(rules), Outcome::Solved(_)), "{rules}");
    }
}

#[test]
fn symbols_of_several_characters_keep_the_order_of_their_texts() {
    let rules = "move go {
        let words = {symbol(300 + n), symbol(21 + n), '4', symbol(100 + n)}
        require [int(s) for s in words] == [100 + n, 21 + n, 300 + n, 4]
        require symbol(100 + n) < symbol(21 + n)
        n += 1
    }";
    assert_eq!(outcome_by_bytecode(rules).cost(), Some(3));
}
