//! The characters whose arms point to some of the sides of a square cell.

use crate::language::model::{Lattice, Pattern, Sides};

// Both tables are indexed by a bit for each side, clockwise from N as the lowest.
const HEAVY: [char; 16] =
    ['·', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];
const LIGHT: [&str; 16] =
    [" ", "╵", "╶", "└", "╷", "│", "┌", "├", "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"];

/// The character for a cell that has these doors, if one can show them all.
pub fn doors(lattice: Lattice, doors: Sides) -> Option<char> {
    let is_flat = !doors.iter().any(|side| side.is_vertical());
    (lattice.pattern == Pattern::Square && is_flat).then(|| HEAVY[bits(doors)])
}

/// The character for a corner from which thin walls run these ways.
pub fn post(walls: Sides) -> &'static str {
    LIGHT[bits(walls)]
}

fn bits(sides: Sides) -> usize {
    let mut bits = 0;
    for (bit, side) in Lattice::SQUARE.directions().iter().enumerate() {
        if sides.has(side) {
            bits |= 1 << bit;
        }
    }
    bits
}
