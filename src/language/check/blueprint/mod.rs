//! All of a level but its drawing, with names and types resolved.
//!
//! `typing` makes a blueprint, and `build` lays it over a drawing. Editors, importers and the
//! generator keep one, to lay it over other drawings.

mod edge_marks;
mod kinship;
mod lines;
mod overlap;
mod palette;
mod property;
mod queries;
mod written;

pub use edge_marks::EdgeMarks;
pub use lines::{
    AtLine, EdgeLine, GoalLine, GridLine, KeyStart, LinkEnds, LinkLine, MapLine, PictureLine,
    PieceLine, PieceVarLine, StartLine, Trip, VarLine,
};
pub use overlap::{Claim, overlaps};
pub use palette::{OTHER, Palette, TileLine};
pub use property::{Properties, Property, PropertyKind, PropertySlot, SignExit, winning};
pub use queries::Holding;
pub use written::{CellRole, WrittenStart};

use std::sync::{Arc, OnceLock};

use crate::base::diagnostic::{FileId, Span};
use crate::language::model::{
    Drawing, Expected, GoalPicture, Lattice, Owner, Rules, Topology, Words,
};

/// The rules of a level, and the typed lines that can be worked out only on a board.
#[derive(Default)]
pub struct Blueprint {
    pub(super) name: String,
    /// Where a diagnostic about the level as a whole points.
    pub(super) span: Span,
    /// The level's block. It is `None` for a file that is one level.
    pub(super) block: Option<Span>,
    /// The file that has the level.
    pub(super) file: FileId,
    pub(super) rules: Arc<Rules>,
    pub(super) palette: Palette,
    /// These are indexed like `Rules::pieces`.
    pub(super) pieces: Vec<PieceLine>,
    /// These are indexed like `Rules::groups`.
    pub(super) groups: Vec<PieceLine>,
    /// These are indexed like `Rules::vars`.
    pub(super) vars: Vec<VarLine>,
    /// These are indexed like `Rules::maps`.
    pub(super) maps: Vec<MapLine>,
    /// The outermost come first.
    pub(super) edges: Vec<EdgeLine>,
    /// The outermost come first.
    pub(super) ats: Vec<AtLine>,
    pub(super) starts: Vec<StartLine>,
    pub(super) links: Vec<LinkLine>,
    pub(super) grid: Option<GridLine>,
    pub(super) start_grid: Option<PictureLine>,
    pub(super) goal: Option<GoalLine>,
    /// What the goal's picture or pattern asks for. It is kept for later drawings, which come without the text.
    pub(super) pictured: OnceLock<GoalPicture>,
    pub(super) expected: Expected,
    pub(super) words: Words,
    pub(super) excused: Excused,
}

/// The kinds of line that may seem to be missing only because a declaration could not be read.
#[derive(Default)]
pub(super) struct Excused {
    pub tile: bool,
    pub at: bool,
    pub start: bool,
    pub grid: bool,
    pub goal: bool,
}

impl Blueprint {
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn lattice(&self) -> Lattice {
        self.rules.lattice
    }

    /// The shape of the board that a drawing gives.
    pub(super) fn topology_of(&self, drawing: &Drawing) -> Topology {
        let &Drawing { floors, rows, cols, .. } = drawing;
        Topology { lattice: self.rules.lattice, wrap: self.rules.wrap, floors, rows, cols }
    }

    pub fn edges_by_mark(&self) -> EdgeMarks<'_> {
        EdgeMarks::new(&self.edges)
    }

    /// The `piece` or `pieces` line that declares an owner.
    pub(super) fn line_of(&self, owner: Owner) -> &PieceLine {
        match owner {
            Owner::Single(piece) => &self.pieces[piece],
            Owner::Group(group) => &self.groups[group],
        }
    }

    pub fn name_of(&self, owner: Owner) -> &str {
        match owner {
            Owner::Single(piece) => &self.rules.pieces[piece].text,
            Owner::Group(group) => &self.rules.groups[group].text,
        }
    }
}
