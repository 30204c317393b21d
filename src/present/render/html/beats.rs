//! The beats of a move as the player reads them: each as the tracks that it changes.

use serde::Serialize;

use super::offer::winding_ways;
use crate::language::model::{BodyId, Cell, State};
use crate::present::render::svg::{Painter, Point, Way};
use crate::present::scene::{Beat, CarriedTile, Ground, Stage};

/// This is the `BeatChanges` of `player/types.d.ts`. A track's value is written as a `V`.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct PageBeat<V> {
    pub changes: Vec<(usize, V)>,
    ways: Vec<(BodyId, Way)>,
    handovers: Vec<[PageSeat; 2]>,
    flows: bool,
}

/// This is the `Seat` of `player/types.d.ts`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
struct PageSeat(usize, Point);

impl<V> PageBeat<V> {
    pub fn new(painter: &Painter, beat: &Beat, changes: Vec<(usize, V)>) -> Self {
        let seat =
            |cell, part| PageSeat(painter.ground_key(cell) + part, painter.geometry.centre(cell));
        let mut handovers = Vec::new();
        for &CarriedTile { from, to } in &beat.carried {
            // Plain floor stays, so that what lies on it is seen to move over it.
            let ground_from =
                if is_plain_floor(painter.stage, &beat.state, to) { to } else { from };
            handovers.push([seat(ground_from, 0), seat(to, 0)]);
            handovers.push([seat(from, 1), seat(to, 1)]);
        }
        let ways = winding_ways(painter.geometry, &beat.travels);
        Self { changes, ways, handovers, flows: beat.flows }
    }
}

fn is_plain_floor(stage: &Stage, state: &State, cell: Cell) -> bool {
    let board = &stage.level.board;
    let Some(index) = board.index(cell) else { return true };
    let figure = stage.tile(stage.world.tiling.face_at(board, state, index));
    let is_coloured = figure.paint.is_some() || figure.tint.is_some();
    figure.ground == Ground::Floor && !is_coloured && !stage.has_passages
}

/// Leaves out the beats in which nothing is seen to change. `pictures` have the value of each track
/// before the move, and then after each beat. `write` is given a track's number and its new value.
pub fn page_beats<T: PartialEq, V>(
    painter: &Painter,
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
        let beat = PageBeat::new(painter, beat, changes);
        // A piece that goes all the way round joined edges ends where it began.
        if !beat.changes.is_empty() || !beat.ways.is_empty() {
            seen.push(beat);
        }
    }
    seen
}
