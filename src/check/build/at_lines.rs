//! Finds the cells that `at` lines single out.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::builder::LevelBuilder;
use super::constant::Known;
use crate::check::palette::Property;
use crate::diagnostic::Diagnostic;
use crate::model::Scalar;

/// By cell index: the properties that `at` lines give the cell, each with its line's rank.
pub type SingledOut<'a> = BTreeMap<usize, SmallVec<[(&'a Property, isize); 2]>>;

impl<'a> LevelBuilder<'a> {
    pub fn at_lines(&mut self) -> SingledOut<'a> {
        let mut by_cell = SingledOut::new();
        for at in self.ats {
            for written in &at.cells {
                let cell = self.scalar(written, Known::Size, "a cell of `at`").map(Scalar::cell);
                let Some(cell) = cell else { continue };
                let Some(index) = self.on_board(cell, written.span) else { continue };
                let given = by_cell.entry(index).or_default();
                for prop in &at.props {
                    let rival = given
                        .iter()
                        .rev()
                        .find(|(other, rank)| *rank == at.rank && other.slot() == prop.slot());
                    match prop.slot().zip(rival) {
                        None => given.push((prop, at.rank)),
                        Some((_, (other, _))) if other.span == prop.span => {}
                        Some((slot, (other, _))) => {
                            let name = slot.name(&self.blueprint.rules);
                            let message = format!("`{name}` is set twice for {cell}");
                            let help = "say it all in one of them, and remove the other";
                            self.report(
                                Diagnostic::clash(message, other.span, prop.span).help(help),
                            );
                        }
                    }
                }
            }
        }
        by_cell
    }
}
