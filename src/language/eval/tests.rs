//! The evaluator does not trust the format of its states: each of its checks catches a wrong one.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{CellKind, Fault, Machine, StateFormat, TileSlot, Tiling, Why, World};
use crate::base::limits::{Limit, Limits};
use crate::language::model::{Level, Set};
use crate::tests::fixtures::level_of;

/// Two cells with tiles that show every angle.
fn level_with(rules: &str) -> Level {
    let text =
        format!("tile '.' doors E\ntile 'x' doors N\n{rules}\ngrid 1 x 2 of '.'\ngoal false");
    level_of(&text).expect(&text)
}

fn level_that_does(statements: &str) -> Level {
    level_with(&format!("move m {{ {statements} }}"))
}

/// Whether the first state's moves are stopped for want of room. With all room they never are.
fn lacks_room(level: &Level, tiling: Tiling, domains: Vec<Set>) -> bool {
    let whole = World::unabridged(level);
    assert!(Machine::new(&whole).successors(&whole.start()).is_ok());
    let world = World::with_format(level, StateFormat { tiling, domains });
    let successors = Machine::new(&world).successors(&world.start());
    successors.is_err_and(|stop| stop.why == Why::Fault(Fault::NoRoom))
}

/// A tiling with all room, but one slot for both cells.
fn with_a_shared_slot(level: &Level) -> Tiling {
    let mut tiling = World::unabridged(level).tiling;
    tiling.kinds[1].slot = Some(0);
    tiling.slots.truncate(1);
    tiling
}

#[test]
fn a_tile_that_was_expected_to_stay_neither_turns_nor_changes() {
    for change in [
        "rotate all clockwise",
        "rotate (1, 1) clockwise",
        "let c = (1, 1); rotate c clockwise",
        "(1, 1).symbol = 'x'",
    ] {
        let level = level_that_does(change);
        assert!(lacks_room(&level, Tiling::still(&level.board), Vec::new()), "{change}");
    }
}

#[test]
fn a_narrowed_set_never_refuses_a_move() {
    let level = level_with("var seen: set of 1..3 = {}\nmove m { seen += 3 }");
    assert!(lacks_room(&level, Tiling::still(&level.board), vec![Set::ints(1, 2)]));
}

#[test]
fn cells_that_share_a_slot_change_only_together() {
    for (change, is_caught) in [
        ("rotate (1, 1) clockwise", true),
        ("(1, 1).symbol = 'x'", true),
        ("rotate {(1, 1), (1, 2)} clockwise", false),
    ] {
        let level = level_that_does(change);
        assert_eq!(
            lacks_room(&level, with_a_shared_slot(&level), Vec::new()),
            is_caught,
            "{change}"
        );
    }
}

#[test]
fn a_swap_loses_no_angle() {
    let level = level_that_does("rotate (1, 1) clockwise; swap (1, 1), (1, 2)");
    let mut unexpected = World::unabridged(&level).tiling;
    unexpected.kinds[1].is_swappable = false;
    assert!(lacks_room(&level, unexpected, Vec::new()));

    let mut unturned = World::unabridged(&level).tiling;
    let first = unturned.faces.len() as u32;
    unturned.push_faces(level.board.map.get(1), 1);
    let faces = first..first + 1;
    unturned.slots[1] = TileSlot { faces: faces.clone(), start: 0 };
    unturned.kinds[1] = CellKind { slot: Some(1), faces, is_swappable: true };
    assert!(lacks_room(&level, unturned, Vec::new()));
}

#[test]
#[should_panic = "the tiling must be one of this board"]
fn a_format_starts_with_the_board_as_it_is_drawn() {
    let level = level_that_does("rotate all clockwise");
    let mut tiling = World::unabridged(&level).tiling;
    tiling.slots[0].start += 1;
    World::with_format(&level, StateFormat { tiling, domains: Vec::new() });
}

#[test]
#[should_panic = "the tiling must be one of this board"]
fn a_slot_counts_angles_as_its_cells_do() {
    let level = level_that_does("rotate all clockwise");
    let mut tiling = World::unabridged(&level).tiling;
    tiling.slots[0].faces.end -= 1;
    World::with_format(&level, StateFormat { tiling, domains: Vec::new() });
}

#[test]
#[should_panic = "a format must not widen a domain"]
fn a_format_allows_no_more_than_a_domain() {
    let level = level_with("var n: 1..3 = 1\nmove m { n += 1 }");
    let tiling = Tiling::still(&level.board);
    World::with_format(&level, StateFormat { tiling, domains: vec![Set::ints(1, 4)] });
}

#[test]
#[should_panic = "a format has room for the start"]
fn a_format_holds_the_start_of_every_set() {
    let level = level_with("var seen: set of 1..3 = {3}\nmove m { seen += 1 }");
    let tiling = Tiling::still(&level.board);
    World::with_format(&level, StateFormat { tiling, domains: vec![Set::ints(1, 2)] }).start();
}

#[test]
fn a_limit_is_neither_an_error_nor_a_refusal_that_try_could_catch() {
    let level = level_with("var n: 0..1 = 0\nmove m { try { while true { n = 1 - n } } }");
    let world = World::unabridged(&level);
    let interrupt = Arc::new(AtomicBool::new(true));
    let limits = Limits { interrupt: Some(interrupt), ..Limits::default() };
    let stop = Machine::within(&world, &limits)
        .successors(&world.start())
        .unwrap_err();
    assert_eq!(stop.why, Why::Limit(Limit::Interrupt));
}
