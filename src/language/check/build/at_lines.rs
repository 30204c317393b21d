//! Finds the cells that `at` lines single out.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::builder::LevelBuilder;
use super::constant::Built;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::language::check::blueprint::{Property, PropertySlot};
use crate::language::model::Cell;

/// For each cell that `at` lines name, by its index, the properties that they give it. The
/// outermost come first.
pub type AtProperties<'a> = BTreeMap<usize, SmallVec<[&'a Property; 2]>>;

/// A slot of one cell, which the lines of one rank may fill only once.
#[derive(PartialEq, Eq, Hash)]
struct RankedSlot {
    cell_index: usize,
    rank: isize,
    slot: PropertySlot,
}

impl<'a> LevelBuilder<'a> {
    pub fn at_properties(&mut self) -> AtProperties<'a> {
        let mut by_cell = AtProperties::new();
        let mut filled_at: HashMap<RankedSlot, Span> = HashMap::default();
        for at in self.ats {
            for written in &at.cells {
                if self.omits(written) {
                    continue;
                }
                let Some(cell) = self.cell(written, Built::Size, "a cell of `at`") else {
                    continue;
                };
                let Some(cell_index) = self.index_on_board(cell, written.span) else { continue };
                let given = by_cell.entry(cell_index).or_default();
                for prop in &at.props {
                    let Some(slot) = prop.slot() else {
                        given.push(prop);
                        continue;
                    };
                    match filled_at.entry(RankedSlot { cell_index, rank: at.rank, slot }) {
                        Entry::Vacant(empty) => {
                            empty.insert(prop.span);
                            given.push(prop);
                        }
                        // One line may name a cell twice.
                        Entry::Occupied(first) if *first.get() == prop.span => {}
                        Entry::Occupied(first) => {
                            self.report_set_twice(slot, cell, *first.get(), prop.span);
                        }
                    }
                }
            }
        }
        by_cell
    }

    fn report_set_twice(&mut self, slot: PropertySlot, cell: Cell, first: Span, second: Span) {
        let message = format!("`{}` is set twice for {cell}", slot.name(&self.blueprint.rules));
        let help = "say it all in one of them, and remove the other";
        self.report(Diagnostic::clash(message, first, second).help(help));
    }
}
