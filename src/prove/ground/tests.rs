//! What small levels are grounded to.

use super::GroundedTask;
use crate::base::limits::Limits;
use crate::compile::task::SlotId;
use crate::compile::tests::factored_level;
use crate::tests::fixtures::architecture_block;

fn printed(text: &str, observed: &[SlotId]) -> String {
    let level = factored_level(text);
    let limits = Limits::default();
    let grounded = GroundedTask::new(&level.task, &level.start, u64::MAX, &limits).unwrap();
    grounded.print(&level.slot_names, observed.to_vec())
}

const WALK: &str = "tile '.'; piece hero; var fuel: 0..2 = 2
    move walk(d: {E, W}) { step hero d; fuel -= 1 }
    grid 1 x 3 of '.'; start (1, 1); goal (1, 3)";

#[test]
fn a_move_has_a_case_for_each_way_in_which_it_changes_the_slots() {
    let expected = "\
start: fuel = 2, hero = 0
move: when fuel = 1, hero = 0; cost 1; hero := 1; fuel := 0
move: when fuel = 2, hero = 0; cost 1; hero := 1; fuel := 1
move: when fuel = 1, hero = 1; cost 1; hero := 2; fuel := 0
move: when fuel = 2, hero = 1; cost 1; hero := 2; fuel := 1
move: when fuel = 1, hero = 1; cost 1; hero := 0; fuel := 0
move: when fuel = 2, hero = 1; cost 1; hero := 0; fuel := 1
move: when fuel = 1, hero = 2; cost 1; hero := 1; fuel := 0
move: when fuel = 2, hero = 2; cost 1; hero := 1; fuel := 1
goal: when hero = 2
";
    assert_eq!(printed(WALK, &[0, 1]), expected);
}

#[test]
fn a_slot_that_is_not_observed_is_only_a_precondition_as_the_architecture_page_shows() {
    let grounded = printed(architecture_block("maze"), &[1]);
    assert_eq!(grounded, architecture_block("text grounded"));
}

#[test]
fn an_error_is_a_case_of_its_own_and_no_move_leads_on_from_it() {
    let text = "board none; var n: 0..3 = 3; move share { n = 3 / n }; goal n == 1";
    let expected = "\
start: n = 3
move: when n = 1; cost 1; n := 3
move: when n = 2; cost 1; n := 1
move: when n = 3; cost 1; n := 1
goal: when n = 1
error: when n = 0
";
    assert_eq!(printed(text, &[0]), expected);
}
