//! The beats of a move as the player reads them: each as the tracks that it changes.

use serde::Serialize;

use super::offer::winding_ways;
use crate::language::model::BodyId;
use crate::present::render::svg::{BoardGeometry, Way};
use crate::present::scene::Beat;

/// This is the `BeatChanges` of `player/types.d.ts`. A track's value is written as a `V`.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct PageBeat<V> {
    pub changes: Vec<(usize, V)>,
    ways: Vec<(BodyId, Way)>,
    flows: bool,
}

/// Leaves out the beats in which nothing is seen to change. `pictures` have the value of each track
/// before the move, and then after each beat. `write` is given a track's number and its new value.
pub fn page_beats<T: PartialEq, V>(
    geometry: BoardGeometry,
    beats: &[Beat],
    pictures: &[Vec<T>],
    mut write: impl FnMut(usize, &T) -> V,
) -> Vec<PageBeat<V>> {
    let mut seen = Vec::new();
    for (beat, pair) in beats.iter().zip(pictures.windows(2)) {
        let mut changes = Vec::new();
        for (track, (was, now)) in pair[0].iter().zip(&pair[1]).enumerate() {
            if was != now {
                changes.push((track, write(track, now)));
            }
        }
        // A piece that goes all the way round joined edges ends where it began.
        let ways = winding_ways(geometry, &beat.travels);
        if !changes.is_empty() || !ways.is_empty() {
            seen.push(PageBeat { changes, ways, flows: beat.flows });
        }
    }
    seen
}
