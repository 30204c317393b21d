//! The characters whose arms point to some of the sides of a square cell.

use crate::model::{Lattice, Sides};

/// By sides, with N as bit 0.
const HEAVY: [char; 16] =
    ['·', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];
const LIGHT: [&str; 16] =
    [" ", "╵", "╶", "└", "╷", "│", "┌", "├", "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"];

/// A cell that has these doors.
pub fn doors(lattice: Lattice, doors: Sides) -> char {
    HEAVY[number(lattice, doors)]
}

/// A corner from which thin walls run these ways.
pub fn post(lattice: Lattice, walls: Sides) -> &'static str {
    LIGHT[number(lattice, walls)]
}

fn number(lattice: Lattice, sides: Sides) -> usize {
    let bits = lattice.directions().iter().enumerate();
    bits.map(|(bit, side)| usize::from(sides.has(side)) << bit).sum()
}
