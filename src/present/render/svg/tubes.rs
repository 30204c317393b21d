//! The columns of a board as glass tubes, with a gap between each two.

use super::canvas::INKED;
use super::geometry::{BoardGeometry, CELL, HALF};
use super::point::Point;
use crate::language::model::{Cell, Dir, Tile};

/// From the middle of a tube to its side. A round piece just fits.
const RADIUS: i64 = 22;
/// How far the glass reaches over the top cell, and how far its lip sticks out.
const LIP: i64 = 4;

/// The path round the part of a cell that lies within its tube.
pub fn outline(tile: &Tile) -> String {
    let width = 2 * RADIUS;
    if tile.thin_walls.has(Dir::S) {
        format!("M-{RADIUS}-{HALF}{}z", glass(CELL))
    } else {
        format!("M-{RADIUS}-{HALF}v{CELL}h{width}v-{CELL}z")
    }
}

/// A path that goes down the left side, round the bottom, and up the right.
fn glass(depth: i64) -> String {
    let straight = depth - RADIUS;
    format!("v{straight}a{RADIUS} {RADIUS} 0 0 0 {} 0v-{straight}", 2 * RADIUS)
}

/// The glass of all tubes, with a streak of light on each.
pub fn all(geometry: BoardGeometry) -> String {
    let topology = geometry.topology;
    let depth = topology.rows as i64 * CELL;
    let mut walls = String::new();
    let mut streaks = String::new();
    for cell in topology.cells().filter(|cell: &Cell| cell.row == 1) {
        let mouth = geometry.centre(cell) - Point::new(RADIUS, HALF);
        let lip = mouth - Point::new(LIP, LIP);
        walls += &format!("M{lip}l{LIP} {LIP}{}l{LIP}-{LIP}", glass(depth));
        streaks += &format!("M{}v{}", mouth + Point::new(9, 12), depth - 36);
    }
    format!(
        "<g fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\
         <path d=\"{walls}\" {INKED} stroke-width=\"3\"/>\
         <path d=\"{streaks}\" stroke=\"#fff\" stroke-width=\"4\" opacity=\".35\"/></g>"
    )
}
