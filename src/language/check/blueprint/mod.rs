//! All of a level but its drawing, with names and types resolved.
//!
//! `typing` makes a blueprint, and `build` lays it over a drawing. Editors, importers and the
//! generator keep one, to lay it over other drawings.

mod lines;
mod overlap;
mod palette;
mod property;
mod queries;

pub use lines::{
    AtLine, GoalLine, GridLine, LinkEnds, LinkLine, PictureLine, PieceLine, StartLine, Trip,
    VarLine,
};
pub use overlap::{Claim, overlaps};
pub use palette::{OTHER, Palette, TileLine};
pub use property::{Properties, Property, PropertyKind, PropertySlot, SignExit, winning};
pub use queries::Holding;

use std::sync::{Arc, OnceLock};

use crate::base::diagnostic::Span;
use crate::language::model::{Expected, GoalPicture, Lattice, Owner, Rules, Words};

/// The rules of a level, and the typed lines that can be worked out only on a board.
#[derive(Default)]
pub struct Blueprint {
    pub(super) name: String,
    /// Where a diagnostic about the level as a whole points.
    pub(super) span: Span,
    pub(super) rules: Arc<Rules>,
    pub(super) palette: Palette,
    /// These are indexed like `Rules::pieces`.
    pub(super) pieces: Vec<PieceLine>,
    /// These are indexed like `Rules::groups`.
    pub(super) groups: Vec<PieceLine>,
    /// These are indexed like `Rules::vars`.
    pub(super) vars: Vec<VarLine>,
    /// The outermost come first.
    pub(super) ats: Vec<AtLine>,
    pub(super) starts: Vec<StartLine>,
    pub(super) links: Vec<LinkLine>,
    pub(super) grid: Option<GridLine>,
    pub(super) goal: Option<GoalLine>,
    /// What the goal picture asks for. It is kept for later drawings, which come without the text.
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
    pub fn lattice(&self) -> Lattice {
        self.rules.lattice
    }

    /// The `piece` or `pieces` line that declares an owner.
    pub(super) fn line_of(&self, owner: Owner) -> &PieceLine {
        match owner {
            Owner::Single(piece) => &self.pieces[piece],
            Owner::Group(group) => &self.groups[group],
        }
    }

    pub(super) fn name_of(&self, owner: Owner) -> &str {
        match owner {
            Owner::Single(piece) => &self.rules.pieces[piece].text,
            Owner::Group(group) => &self.rules.groups[group].text,
        }
    }
}
