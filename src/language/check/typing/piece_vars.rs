//! The variables that pieces and groups declare, by their names and by their owners.

use foldhash::{HashMap, HashSet};

use super::on_demand::OnDemand;
use crate::language::check::blueprint::VarLine;
use crate::language::model::Owner;
use crate::language::syntax::ast::{PieceVar, Word};

/// All `var` lines in the blocks of one level's pieces and groups.
#[derive(Default)]
pub struct PieceVars<'a> {
    pub lines: Vec<OnDemand<OwnedVar<'a>, VarLine>>,
    /// These are indexed like `Rules::piece_vars`.
    pub names: Vec<SharedName>,
    pub numbers: HashMap<&'a str, usize>,
    /// Leads from an owner and the number of a name to an index into `lines`.
    pub by_owner: HashMap<(Owner, usize), usize>,
    /// For each single piece, what is written after its `in`.
    pub groups: Vec<Option<&'a Word>>,
    /// The names in lines of a block that could not be read, any of which may be a variable.
    pub unread: HashSet<&'a str>,
}

/// One line of a block.
#[derive(Clone, Copy)]
pub struct OwnedVar<'a> {
    pub owner: Owner,
    /// An index into `Rules::piece_vars`.
    pub piece_var: usize,
    pub var: &'a PieceVar,
}

/// A name that any number of pieces and groups give to a variable.
#[derive(Default)]
pub struct SharedName {
    /// Indexes into `PieceVars::lines`. The first decides the type.
    pub lines: Vec<usize>,
    /// Whether it is used of a piece that is not written by its name, and so may be any.
    pub is_used_of_any: bool,
}

impl<'a> PieceVars<'a> {
    pub fn number(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    /// The line that is the first to declare a name.
    pub fn first(&self, piece_var: usize) -> OwnedVar<'a> {
        self.lines[self.names[piece_var].lines[0]].written
    }

    /// The line of a name in one block.
    pub fn in_block(&self, owner: Owner, piece_var: usize) -> Option<OwnedVar<'a>> {
        let line = *self.by_owner.get(&(owner, piece_var))?;
        Some(self.lines[line].written)
    }
}
