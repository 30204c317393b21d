//! The characters whose arms point to some of the sides of a square cell.

use crate::language::model::{Lattice, Pattern, Sides};

/// By sides, with N as bit 0.
const HEAVY: [char; 16] =
    ['·', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];
const LIGHT: [&str; 16] =
    [" ", "╵", "╶", "└", "╷", "│", "┌", "├", "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"];

/// A cell that has these doors, if a character can show them all.
pub fn doors(lattice: Lattice, doors: Sides) -> Option<char> {
    let is_flat = !doors.iter().any(|side| side.is_vertical());
    (lattice.pattern == Pattern::Square && is_flat).then(|| HEAVY[number(doors)])
}

/// A corner from which thin walls run these ways.
pub fn post(walls: Sides) -> &'static str {
    LIGHT[number(walls)]
}

fn number(sides: Sides) -> usize {
    let bits = Lattice::SQUARE.directions().iter().enumerate();
    bits.map(|(bit, side)| usize::from(sides.has(side)) << bit).sum()
}
