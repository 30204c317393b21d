//! Rules that mean the same take the same fast path, however they are put.

use super::*;
use crate::compile;
use crate::compile::kernel::Instruction;
use crate::compile::task::Obstacle;
use crate::solve::Storage;

/// How a level is stored, and what it costs.
fn storage(text: &str) -> (Storage, Option<u64>) {
    let answer = run(&world_of(&level_of(text).expect(text)), Thresholds::USUAL, Request::ROUTE);
    (answer.stats.storage, answer.outcome.cost())
}

/// The instructions for a level's moves, if the kernel makes them all by itself and as the evaluator does.
fn code(text: &str) -> Vec<Instruction> {
    let level = level_of(text).expect(text);
    let world = world_of(&level);
    assert_eq!(lockstep::walk(&world).unwrap().moves.len(), level.rules.moves.len());
    let rules = compile::compile(
        &world,
        &world.start(),
        KERNEL,
        compile::Horizon::None,
        &Limits::default(),
    );
    let kernel = std::sync::Arc::into_inner(rules).unwrap().kernel.unwrap();
    kernel.moves.code.into_iter().map(|line| line.instruction).collect()
}

#[test]
fn planes_take_a_goal_and_a_rotation_in_any_wording() {
    let level = |press: &str, goal: &str| {
        storage(&format!(
            "tile '+'; tile '-' {{ doors E W; is mill }}; piece p; start (1, 1)
            move walk(d: dir) {{ step p d }}; move press {{ {press} }}; {goal}
            def mills = mill; action spin(c: cell) {{ rotate c clockwise }}
            grid \"\"\"\n{}\"\"\"",
            ("+-".repeat(25) + "\n").repeat(50)
        ))
    };
    let plain = level("rotate mill clockwise", "goal (rows, 3)");
    assert!(matches!(plain, (Storage::Planes { modes: 2, .. }, Some(51))), "{plain:?}");
    for press in [
        "for c in mill { rotate c clockwise }",
        "for c in mills { spin(c) }",
        "rotate mills clockwise",
        "rotate cell - (cell - mill) clockwise",
    ] {
        assert_eq!(level(press, "goal (rows, 3)"), plain, "{press}");
    }
    for goal in [
        "def done = p == (rows, 3); goal done",
        "def is_at(c: cell) = p == c; def home = (rows, 3); goal is_at(home)",
        "def last = p.row == rows; goal last and p.col == 3",
    ] {
        assert_eq!(level("rotate mill clockwise", goal), plain, "{goal}");
    }
}

#[test]
fn a_search_that_outgrows_its_hash_table_counts_each_state_once() {
    let text = "board none; var a: 0..2047 = 0; var b: 0..4095 = 0
        move left { a += 1 }; move right { b += 1 }; goal a + b == 600";
    let request = Request::COST;
    let limits = Limits { is_blind: true, ..Limits::default() };
    let Answer { outcome, stats, .. } =
        solve(&world_of(&level_of(text).unwrap()), request, &limits);
    assert_eq!((outcome.cost(), stats.states), (Some(600), 601 * 602 / 2));
    // With so many bits it changes over after 2^17 states.
    assert!(matches!(stats.storage, Storage::Packed { bits: 23, .. }));
}

#[test]
fn a_set_has_bits_only_for_what_it_can_hold() {
    let level = |rules: &str| {
        storage(&format!(
            "tile '.'; piece p; start (1, 1); grid 9 x 9 of '.'; at (2, 2), (5, 7), (9, 1) is star; {rules}"
        ))
    };
    let plain = level(
        "var left: set of star = star; move walk(d: dir) { step p d; left -= p.cell }; goal left == {}",
    );
    for rules in [
        "var left: set of cell = star; move walk(d: dir) { step p d; left = left - {p.cell} }; goal left == {}",
        "var got: set of cell = {}; move walk(d: dir) { step p d; if p in star { got += p.cell } }; goal got == star",
    ] {
        assert_eq!(level(rules), plain, "{rules}");
    }
}

#[test]
fn a_parameter_has_an_operator_only_for_each_value_that_one_place_allows() {
    for rule in [
        "go(c: cell) { require distance(c, p) == 1; p = c }",
        "go(c: {p + d for d in dir}) { p = c }",
        "go(c: {p + N, p + E, p + S, p + W} - wall) { p = c }",
    ] {
        let code = code(&format!(
            "tile '.'; piece p; start (1, 1); goal (9, 9); grid 9 x 9 of '.'; move {rule}"
        ));
        assert_eq!(
            code.iter()
                .filter(|instruction| matches!(
                    instruction,
                    Instruction::Emit(_) | Instruction::EmitFlip(_)
                ))
                .count(),
            4
        );
    }
}

#[test]
fn a_set_of_a_few_cells_gives_a_few_operators_however_many_parameters_have_one() {
    let code = code(
        "tile '.'; piece a; piece b; piece c; start a at (1, 1); start b at (1, 2); start c at (6, 6)
        def near(p: cell) = {p, p + N, p + S, (p.row, 1)}; goal a == (6, 1); grid 6 x 6 of '.'
        move tick(x: near(a), y: near(b), z: near(c)) { a = x; b = y; c = z }",
    );
    let emits = code.iter().filter(|instruction| {
        matches!(instruction, Instruction::Emit(_) | Instruction::EmitFlip(_))
    });
    assert_eq!(emits.count(), 4 * 4 * 4);
}

#[test]
fn long_loops_large_floods_and_scans_need_no_evaluator() {
    let on = |size: &str, rules: &str| {
        code(&format!("tile '.'; piece p; start (1, 1); goal (2, 2); grid {size} of '.'; {rules}"))
    };
    let has_loop = |code: Vec<Instruction>| {
        code.iter()
            .any(|instruction| matches!(instruction, Instruction::Repeat(_)))
    };
    assert!(has_loop(on("3 x 300", "move slide(d: dir) { while can_step(p, d) { step p d } }")));
    assert!(has_loop(on(
        "3 x 3",
        "var n: 0..999 = 1; move mix(k: 1..2) { repeat 100 + n % 7 { var i = 0; while i < k * 9 { n = (3 * n + i) % 1000; i += 1 } } }"
    )));
    for size in ["20 x 20", "40 x 40"] {
        on(
            size,
            "piece box solid; start box at (4, 4); move push(d: dir) { require box - d in reach(p); p = box.cell - d; step box d }",
        );
    }
    on(
        "90 x 90",
        "at (1, 1), (80, 3) is gate; move warp { p = first(c in cell: c != p and c in gate) }",
    );
}

#[test]
fn a_rule_that_is_too_large_to_unroll_is_named_and_the_others_keep_their_kernel() {
    let level = level_of(
        "tile '.'; piece p; start (1, 1); goal (2, 2); grid 3 x 3 of '.'
        move walk(d: dir) { step p d }; move odd { require count(i in 1..200000: i % (p.row + p.col) == 0) > 0 }; after { }",
    );
    let level = level.unwrap();
    let world = world_of(&level);
    let rules = compile::compile(
        &world,
        &world.start(),
        KERNEL,
        compile::Horizon::None,
        &Limits::default(),
    );
    let obstacle = rules.task.as_ref().err().copied();
    assert_eq!(obstacle, Some(Obstacle::Move(1)));
    assert!(rules.kernel.is_ok());
    assert_eq!(rules.left_out.moves, [1]);
}
