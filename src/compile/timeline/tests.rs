//! The timelines of small programs.

use std::sync::Arc;

use super::Horizon;
use crate::base::limits::Limits;
use crate::compile::layout::Planner;
use crate::compile::task::{End, Timeline};
use crate::compile::{Thresholds, compact_world};
use crate::tests::fixtures::level_of;

fn timeline_of(text: &str) -> Arc<Timeline> {
    let level = level_of(text).expect(text);
    let world = compact_world(&level);
    let start = world.start();
    let thresholds = Thresholds { bits_for_timeline: 0, ..Thresholds::USUAL };
    let planner = Planner::new(&world, &start, thresholds, Horizon::First, &Limits::default());
    planner.layout(None).timeline.clone().expect("something is timed")
}

#[test]
fn the_example_of_this_module_repeats_after_six_ticks() {
    let timeline = timeline_of(
        "tile '.' is pit
         piece hero
         var phase: 0..2 = 0
         var lit: bool = false
         var hp: 0..3 = 3
         move walk(d: dir) { step hero d }
         after {
             phase = (phase + 1) % 3
             if phase == 0 { lit = not lit }
             if lit and hero in pit { hp -= 1 }
         }
         grid 1 x 3 of '.'
         start (1, 1)
         goal (1, 3)",
    );
    assert_eq!(timeline.rows.len(), 6);
    assert!(matches!(timeline.end, End::Repeat(0)));
}

/// The `require` lets only soft cells change, so a state has no room to store an `x` at (1, 3). But
/// the `require` writes nothing and is not timed, so the timeline runs on to that cell. The
/// evaluator gives `Fault::NoRoom` there, which stops the timeline like any other error.
#[test]
fn a_timeline_stops_at_a_tile_that_states_have_no_room_for() {
    let timeline = timeline_of(
        "tile '.' is soft
         tile 'o'
         tile 'x'
         var spot: cell = (1, 1)
         move wait { }
         after { require spot in soft; spot.symbol = 'x'; spot += E }
         grid \"\"\"\n..oo\n\"\"\"
         goal spot == (1, 3)",
    );
    assert_eq!(timeline.rows.len(), 3);
    assert!(matches!(timeline.end, End::Stop));
}
