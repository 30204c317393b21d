//! The variables that a key chooses: those of maps and of pieces.

use super::fault::Fault;
use super::machine::Machine;
use super::stop::{Stop, Why};
use crate::language::model::{Entry, Family, State};

impl Machine<'_, '_> {
    /// The variable of an entry, as an index into `Level::vars`.
    pub(super) fn entry(&mut self, entry: &Entry, state: &State) -> Result<usize, Stop> {
        let key = self.present(&entry.key, state)?;
        self.level.entry(entry.family, key).ok_or_else(|| {
            let why = match entry.family {
                Family::Map(map) => Why::NoKey(map, key),
                Family::PieceVar(piece_var) => {
                    Why::Fault(Fault::PieceLacks { body: key.piece(), piece_var })
                }
            };
            why.at(entry.key.span)
        })
    }
}
