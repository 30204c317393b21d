//! The outlook of reading a variable or an attribute.

use super::assessor::Assessor;
use super::extent::{Extent, Outlook, Risks};
use crate::compile::normal::Entry;
use crate::language::model::{Family, VarKind};

impl Assessor<'_> {
    /// That of reading an attribute of any cell.
    pub(super) fn attribute(&mut self, tag: usize) -> Outlook {
        let board = &self.level.board;
        *self.attributes.entry(tag).or_insert_with(|| {
            let mut risks = Risks { may_refuse: true, ..Risks::default() };
            let mut extent = Extent::EMPTY;
            for tile in &board.tiles {
                match board.traits_of(tile).attribute(tag) {
                    Some(value) => extent = extent.or(Extent::of_value(value)),
                    // A wall that lacks it only refuses the move.
                    None => risks.may_fault |= !tile.wall,
                }
            }
            Outlook { risks, extent }
        })
    }

    pub(super) fn variable(&self, var: usize) -> Extent {
        let declared = &self.level.vars[var];
        let domain = Extent::of_set(&declared.domain);
        match declared.kind {
            VarKind::Scalar => domain.member(),
            VarKind::Set => domain,
            VarKind::List { longest, .. } => Extent { members: longest as u64, ..domain },
        }
    }

    pub(super) fn entry(&mut self, entry: &Entry, risks: &mut Risks) -> Extent {
        let key = self.present(&entry.key, risks);
        match entry.family {
            Family::Map(_) => risks.may_refuse = true,
            Family::PieceVar(piece_var) => risks.may_fault |= !key.has_variable(piece_var),
        }
        if let Some(&extent) = self.families.get(&entry.family) {
            return extent;
        }
        let extents = self.samples(entry.family).into_iter().map(|var| self.variable(var));
        let extent = extents.fold(Extent::EMPTY, Extent::or);
        self.families.insert(entry.family, extent);
        extent
    }

    /// Some variables of a family, which between them have all its kinds and domains.
    fn samples(&self, family: Family) -> Vec<usize> {
        let level = self.level;
        match family {
            Family::Map(map) => level.maps[map].vars.clone().take(1).collect(),
            Family::PieceVar(piece_var) => {
                let members = level.rosters.iter().filter_map(|roster| roster.last().copied());
                let bodies = (0..level.rules.pieces.len()).chain(members);
                bodies.filter_map(|body| level.bodies[body].var(piece_var)).collect()
            }
        }
    }
}
