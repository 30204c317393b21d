//! The dotted lines of what moves as a consequence. A reader needs none of them to make the moves,
//! so they never end a stage, and are drawn only where they have room.

use super::line::TIP_GAP;
use super::plan::MarkPlan;
use super::room::{TakenRoom, blots, length, trimmed};
use super::sketch::{MoveSketch, Wake};
use crate::present::render::svg::point::Vector;

/// A wake starts this far from the middle of its piece.
const START_GAP: f64 = 16.0;
/// A shorter rest of one would be all head.
const LEAST_LENGTH: f64 = 20.0;

/// The points of each wake that has room. A piece has all of its wakes or none, since a part of its
/// way would be taken for the whole.
pub fn placed_wakes(plan: &mut MarkPlan, moves: &[MoveSketch]) -> Vec<Vec<Vector>> {
    let mut placed = Vec::new();
    let mut line = plan.lines.len();
    for ways in ways_by_piece(moves) {
        let mut shafts = Vec::new();
        for wake in &ways {
            shafts.push(place(&mut plan.room, &wake.points, line));
            line += 1;
        }
        if ways[0].is_led || shafts.iter().all(Option::is_some) {
            placed.extend(shafts.into_iter().flatten().filter(|shaft| !shaft.is_empty()));
        }
    }
    placed
}

/// Wakes of moves that follow each other are joined.
fn ways_by_piece(moves: &[MoveSketch]) -> Vec<Vec<Wake>> {
    let mut pieces: Vec<Vec<Wake>> = Vec::new();
    let mut earlier: &[Wake] = &[];
    for sketch in moves {
        for wake in &sketch.wakes {
            let is_alike = |other: &Wake| other.body == wake.body && other.is_led == wake.is_led;
            let Some(ways) = pieces.iter_mut().find(|ways| is_alike(&ways[0])) else {
                pieces.push(vec![wake.clone()]);
                continue;
            };
            match ways.last_mut() {
                Some(last)
                    if last.points.last() == wake.points.first()
                        && earlier.iter().any(is_alike) =>
                {
                    last.points.extend(&wake.points[1..]);
                }
                _ => ways.push(wake.clone()),
            }
        }
        earlier = &sketch.wakes;
    }
    pieces
}

/// A wake may set out along another line, as that of a box does along the line that pushes it. It
/// is drawn from where it comes clear, which may leave nothing; and must stay clear from there on.
fn place(room: &mut TakenRoom, points: &[Vector], line: usize) -> Option<Vec<Vector>> {
    let shaft = trimmed(points, START_GAP, TIP_GAP);
    let blots = blots(&shaft, line, 0.0);
    let Some(first_free) = blots.iter().position(|blot| room.is_free(blot)) else {
        return Some(Vec::new());
    };
    let rest = trimmed(&shaft, blots[first_free].along, 0.0);
    if length(&rest) < LEAST_LENGTH {
        return Some(Vec::new());
    }
    room.take(&blots[first_free..]).then_some(rest)
}
