//! Draws what a level says in lines and not in pictures, and keeps those lines true when its board
//! changes.

mod attributes;
mod evacuate;
mod links;
mod numbers;
mod owed;
mod place;
mod properties;
mod renumber;
mod sharing;
mod start;
mod turns;

pub use evacuate::{LostCells, evacuate};
pub use numbers::{AdjustableNumber, level_numbers, set_number};
pub use owed::{drop_unowed, pay_owed};

pub use renumber::renumber;
pub use sharing::unshared;

use super::sheet::{EditObstacle, LevelSheet};
use super::tool::{Tool, Toolset};
use crate::language::model::Cell;

/// A brush for each kind of line that the level has, lacks or may want.
pub fn toolsets(sheet: &LevelSheet) -> Vec<Toolset> {
    let mut toolsets = start::toolsets(sheet);
    toolsets.extend(place::toolsets(sheet));
    toolsets.extend(turns::toolset(sheet));
    toolsets.extend(properties::toolsets(sheet));
    toolsets.extend(links::toolsets(sheet));
    toolsets
}

/// Uses one of those tools on the cells that a stroke has touched, of which there is at least one.
pub fn apply(sheet: &mut LevelSheet, tool: &Tool, cells: &[Cell]) -> Result<(), EditObstacle> {
    let first = cells[0];
    let last = cells[cells.len() - 1];
    match tool {
        Tool::Start { owner, leaves } => start::place(sheet, *owner, *leaves, last),
        Tool::Place { name, number } => place::place(sheet, name, *number, last),
        Tool::Turns => turns::toggle(sheet, cells),
        Tool::Property(property) => properties::toggle(sheet, property, cells),
        Tool::Pointer { name, kind } => properties::point(sheet, name, *kind, first, last),
        Tool::Link { attributes, goes_back } => {
            links::toggle(sheet, attributes, *goes_back, first, last)
        }
        Tool::Symbol(_) | Tool::Series(_) | Tool::Wall(_) => Ok(()),
    }
}
