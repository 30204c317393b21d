//! Finds the cells that `at` lines single out.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::builder::LevelBuilder;
use super::constant::Known;
use crate::base::diagnostic::Diagnostic;
use crate::language::check::palette::Property;
use crate::language::model::Scalar;

/// By cell index: the properties that `at` lines give the cell, the outermost first.
pub type SingledOut<'a> = BTreeMap<usize, SmallVec<[&'a Property; 2]>>;

impl<'a> LevelBuilder<'a> {
    pub fn at_lines(&mut self) -> SingledOut<'a> {
        let mut by_cell = SingledOut::new();
        // Where each slot of a cell is first filled, by the lines of one rank.
        let mut filled_at = HashMap::default();
        for at in self.ats {
            for written in &at.cells {
                let cell = self.scalar(written, Known::Size, "a cell of `at`").map(Scalar::cell);
                let Some(cell) = cell else { continue };
                let Some(index) = self.on_board(cell, written.span) else { continue };
                let given = by_cell.entry(index).or_default();
                for prop in &at.props {
                    let Some(slot) = prop.slot() else {
                        given.push(prop);
                        continue;
                    };
                    match filled_at.entry((index, at.rank, slot)) {
                        Entry::Vacant(empty) => {
                            empty.insert(prop.span);
                            given.push(prop);
                        }
                        // One line may name a cell twice.
                        Entry::Occupied(first) if *first.get() == prop.span => {}
                        Entry::Occupied(first) => {
                            let name = slot.name(&self.blueprint.rules);
                            let message = format!("`{name}` is set twice for {cell}");
                            let help = "say it all in one of them, and remove the other";
                            self.report(
                                Diagnostic::clash(message, *first.get(), prop.span).help(help),
                            );
                        }
                    }
                }
            }
        }
        by_cell
    }
}
