//! Guesses the reflections and rotations of a board, and of lists that may stand for one.

use foldhash::HashMap;

use crate::compile::task::{CoveredCells, Layout, SlotId, SlotMeanings, VariableSlots};
use crate::language::model::Cell;
use crate::prove::symmetry::renaming::Renaming;

/// One of the symmetries of a square.
#[derive(Clone, Copy)]
struct Reflection {
    flips_rows: bool,
    flips_columns: bool,
    /// Rows then become columns.
    transposes: bool,
}

/// The least rectangle around some cells.
#[derive(Clone, Copy)]
struct Outline {
    first: Cell,
    last: Cell,
}

/// Slots that stand for cells, such as the members of one set.
struct SlotsOfCells {
    slots: Vec<SlotId>,
    cells: Vec<CoveredCells>,
}

/// Slots whose values stand for cells, such as those of one class of pieces.
struct ValuesOfCells<'m> {
    slots: Vec<SlotId>,
    cells: &'m [CoveredCells],
}

impl Reflection {
    /// All but the identity.
    fn all() -> impl Iterator<Item = Reflection> {
        (1..8).map(|bits| Reflection {
            flips_rows: bits & 1 != 0,
            flips_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    /// `None` if the image lies outside the outline.
    fn of(self, cell: Cell, outline: Outline) -> Option<Cell> {
        let Outline { first, last } = outline;
        let down = if self.flips_rows { last.row - cell.row } else { cell.row - first.row };
        let across = if self.flips_columns { last.col - cell.col } else { cell.col - first.col };
        let row = first.row + if self.transposes { across } else { down };
        let col = first.col + if self.transposes { down } else { across };
        (row <= last.row && col <= last.col).then_some(Cell { row, col, ..cell })
    }
}

pub fn likely_reflections(layout: &Layout, meanings: &SlotMeanings) -> Vec<Renaming> {
    let mut renamings = of_board(layout, meanings);
    renamings.extend(of_lists(layout, meanings));
    let fits = |renaming: &Renaming| {
        let mut changed = (0..layout.slots.len())
            .filter(|&slot| !renaming.fixes(slot))
            .peekable();
        changed.peek().is_some()
            && changed.all(|slot| {
                let values = layout.slots[slot].listed_values();
                values.is_some() && values == layout.slots[renaming.slots[slot]].listed_values()
            })
    };
    renamings.retain(fits);
    renamings
}

fn of_board(layout: &Layout, meanings: &SlotMeanings) -> Vec<Renaming> {
    let mut by_slot = vec![SlotsOfCells {
        slots: meanings.symbols.iter().map(|symbol| symbol.slot).collect(),
        cells: meanings
            .symbols
            .iter()
            .map(|symbol| [symbol.cell][..].into())
            .collect(),
    }];
    let mut by_value = Vec::new();
    for pieces in &meanings.pieces {
        by_value
            .push(ValuesOfCells { slots: pieces.slots.clone().collect(), cells: &pieces.cells });
    }
    for variable in &meanings.variables {
        match variable {
            VariableSlots::Scalar { slot, cells } => {
                by_value.push(ValuesOfCells { slots: vec![*slot], cells });
            }
            VariableSlots::Set(members) => by_slot.push(SlotsOfCells {
                slots: members.iter().map(|member| member.slot).collect(),
                cells: members.iter().map(|member| member.cells.clone()).collect(),
            }),
        }
    }
    for map in meanings
        .maps
        .iter()
        .filter(|map| map.iter().any(|entry| !entry.cells.is_empty()))
    {
        by_slot.extend((0..map[0].slots.len()).map(|index| SlotsOfCells {
            slots: map.iter().map(|entry| entry.slots.start + index).collect(),
            cells: map.iter().map(|entry| entry.cells.clone()).collect(),
        }));
    }
    let of_slots = by_slot.iter().flat_map(|own| &own.cells);
    let numbers = of_slots.chain(by_value.iter().flat_map(|own| own.cells)).flatten();
    let Some(outline) = outline_of(numbers.map(|&number| layout.padded.cell(number.into()))) else {
        return Vec::new();
    };

    let renaming_for = |reflection: Reflection| {
        let image_of = |number: u32| {
            let image = reflection.of(layout.padded.cell(number.into()), outline)?;
            Some(layout.padded.number(image) as u32)
        };
        let mut renaming = Renaming::identity(layout.slots.len());
        for SlotsOfCells { slots, cells } in &by_slot {
            for (&slot, image) in slots.iter().zip(permutation(cells, image_of)?) {
                renaming.slots[slot] = slots[image];
            }
        }
        for ValuesOfCells { slots, cells } in &by_value {
            let values = permutation(cells, image_of)?;
            for &slot in slots {
                renaming.set_values(slot, values.clone());
            }
        }
        Some(renaming)
    };
    Reflection::all().filter_map(renaming_for).collect()
}

fn outline_of(mut cells: impl Iterator<Item = Cell>) -> Option<Outline> {
    let mut first = cells.next()?;
    let mut last = first;
    for cell in cells {
        first = Cell { row: first.row.min(cell.row), col: first.col.min(cell.col), ..first };
        last = Cell { row: last.row.max(cell.row), col: last.col.max(cell.col), ..last };
    }
    Some(Outline { first, last })
}

/// For each of some things, the one that covers the images of its cells. Those that cover the
/// same cells keep their order. `None` if one has no image.
fn permutation(
    things: &[CoveredCells],
    image_of: impl Fn(u32) -> Option<u32>,
) -> Option<Vec<usize>> {
    let sorted = |mut cells: CoveredCells| {
        cells.sort_unstable();
        cells
    };
    let mut covering: HashMap<CoveredCells, Vec<usize>> = HashMap::default();
    for (index, cells) in things.iter().enumerate().rev() {
        covering.entry(sorted(cells.clone())).or_default().push(index);
    }
    let image = |cells: &CoveredCells| {
        let images = cells.iter().map(|&cell| image_of(cell)).collect::<Option<_>>()?;
        covering.get_mut(&sorted(images))?.pop()
    };
    things.iter().map(image).collect()
}

/// Reads the longest variable or map, and each that is as long, as a board in each way that fits.
fn of_lists(layout: &Layout, meanings: &SlotMeanings) -> Vec<Renaming> {
    let changing_slots = |slots: &std::ops::Range<SlotId>| -> Vec<SlotId> {
        slots
            .clone()
            .filter(|&slot| layout.slots[slot].greatest > 0)
            .collect()
    };
    let mut lists: Vec<Vec<SlotId>> = layout.vars.iter().map(changing_slots).collect();
    lists.extend(meanings.map_rows().map(|row| changing_slots(&row)));
    let area = lists.iter().map(Vec::len).max().unwrap_or(0);
    lists.retain(|list| list.len() == area);

    let mut renamings = Vec::new();
    for columns in (2..=area).filter(|&columns| area.is_multiple_of(columns)) {
        let cell_at = |index: usize| Cell {
            row: (index / columns) as i64,
            col: (index % columns) as i64,
            ..Cell::default()
        };
        let outline = Outline { first: cell_at(0), last: cell_at(area - 1) };
        let renaming_for = |reflection: Reflection| {
            let mut renaming = Renaming::identity(layout.slots.len());
            for index in 0..area {
                let image = reflection.of(cell_at(index), outline)?;
                for list in &lists {
                    renaming.slots[list[index]] =
                        list[image.row as usize * columns + image.col as usize];
                }
            }
            Some(renaming)
        };
        for renaming in Reflection::all().filter_map(renaming_for) {
            if !renamings.contains(&renaming) {
                renamings.push(renaming);
            }
        }
    }
    renamings
}
