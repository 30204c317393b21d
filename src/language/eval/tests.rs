//! The evaluator does not trust the format of its states.

use super::{CellKind, Fault, Machine, StateFormat, TileSlot, Tiling, Why, World};
use crate::language::model::{Level, Set};
use crate::tests::fixtures::level_of;

fn level_with(rules: &str) -> Level {
    let text = format!("tile '.' doors E\ntile 'x'\n{rules}\ngrid 1 x 2 of '.'\ngoal false");
    level_of(&text).expect(&text)
}

/// Whether the first state's moves are stopped for want of room. With all room they never are.
fn lacks_room(level: &Level, tiling: Tiling, domains: Vec<Set>) -> bool {
    let whole = World::unabridged(level);
    assert!(Machine::new(&whole).successors(&whole.start()).is_ok());
    let world = World::with_format(level, StateFormat { tiling, domains });
    let successors = Machine::new(&world).successors(&world.start());
    successors.is_err_and(|stop| stop.why == Why::Fault(Fault::NoRoom))
}

#[test]
fn a_change_that_the_format_did_not_expect_is_an_error() {
    for change in ["rotate all clockwise", "rotate (1, 1) clockwise", "(1, 1).symbol = 'x'"] {
        let level = level_with(&format!("move m {{ {change} }}"));
        assert!(lacks_room(&level, Tiling::still(&level.board), Vec::new()), "{change}");
    }
    let level = level_with("var seen: set of 1..3 = {}\nmove m { seen += 3 }");
    assert!(lacks_room(&level, Tiling::still(&level.board), vec![Set::ints(1, 2)]));
}

#[test]
fn cells_that_share_a_slot_turn_only_together() {
    for (cells, is_refused) in [("(1, 1)", true), ("{(1, 1), (1, 2)}", false)] {
        let level = level_with(&format!("move m {{ rotate {cells} clockwise }}"));
        let mut tiling = Tiling::still(&level.board);
        let tile = level.board.map.get(0);
        let first = tiling.faces.len() as u32;
        tiling.push_faces(tile, level.board.lattice().full_angle());
        let faces = first..tiling.faces.len() as u32;
        tiling.slots.push(TileSlot { faces: faces.clone(), start: 0 });
        tiling.kinds[tile] = CellKind { slot: Some(0), faces, is_swappable: false };
        assert_eq!(lacks_room(&level, tiling, Vec::new()), is_refused, "{cells}");
    }
}
