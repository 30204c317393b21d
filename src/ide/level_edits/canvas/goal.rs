//! Draws a `goal grid` or a `goal pattern`, and keeps the former as large as the board.

use super::change::{DrawingChange, check_size};
use super::edges::with_rim;
use super::overlay::flattened;
use super::paint::{BrushStroke, painted, put};
use super::sheet::{EditObstacle, LevelSheet};
use crate::ide::level_edits::rewrite::with_goal;
use crate::language::check::{Draft, Files};
use crate::language::model::{Drawing, Sides, Symbol, Topology};
use crate::language::syntax::ast::{Decl, DeclKind};
use crate::tools::redrawing::{Grounds, Resizing, is_paintable_like};

/// The symbol that demands nothing.
pub const WILDCARD: char = '?';
/// The rows and the columns of a pattern that is yet to be drawn.
const NEW_PATTERN_SIDE: usize = 3;

/// The picture of a goal.
pub struct GoalDrawing {
    pub drawing: Drawing,
    pub is_pattern: bool,
}

impl GoalDrawing {
    /// The level's own. If it has none but other levels do, it is one to begin from.
    pub fn of(sheet: &LevelSheet) -> Option<Self> {
        let draft = sheet.draft();
        if let Some(written) = Self::written(sheet) {
            return Some(written);
        }
        let is_pattern = sheet.precedents().find_map(is_pattern)?;
        let mut goal = Self { drawing: flattened(draft), is_pattern };
        goal.drawing.thin_walls.clear();
        goal.drawing.edge_marks.clear();
        if is_pattern {
            goal.drawing = Drawing::filled(1, 1, 1, WILDCARD.into());
            goal.drawing = goal.resized(draft, [1, NEW_PATTERN_SIDE, NEW_PATTERN_SIDE]);
        }
        (draft.drawing.area() > 0).then_some(goal)
    }

    fn written(sheet: &LevelSheet) -> Option<Self> {
        let drawing = sheet.draft().goal.as_ref()?.drawing.clone();
        Some(Self { drawing, is_pattern: sheet.decls.iter().copied().find_map(is_pattern)? })
    }

    pub fn topology(&self, draft: &Draft) -> Topology {
        let Drawing { floors, rows, cols, .. } = self.drawing;
        Topology { floors, rows, cols, ..draft.topology() }
    }

    pub(super) fn has_wildcard(&self, draft: &Draft) -> bool {
        self.is_pattern || draft.blueprint.rules().assigns_symbols
    }

    /// The error is a sentence for the user.
    pub(super) fn changed(&self, draft: &Draft, change: &DrawingChange) -> Result<Self, String> {
        let mut drawing = self.drawing.clone();
        match change {
            DrawingChange::Paint(cells, symbol) => {
                let grounds = Grounds::new(draft);
                drawing = painted(&BrushStroke::new(draft, &grounds, *symbol), &drawing, cells)?;
            }
            DrawingChange::Put(symbols) => {
                for &(cell, symbol) in symbols {
                    put(&mut drawing, cell, symbol);
                }
            }
            DrawingChange::Resize(size) => {
                check_size(*size)?;
                drawing = self.resized(draft, *size);
            }
            DrawingChange::Walls(_) | DrawingChange::Gates(..) => {
                return Err("Thin walls mean nothing to a goal.".into());
            }
        }
        Ok(Self { drawing, ..*self })
    }

    /// A pattern at another size.
    fn resized(&self, draft: &Draft, size: [usize; 3]) -> Drawing {
        let [floors, rows, cols] = size;
        let blank = Drawing::filled(floors, rows, cols, Symbol::BLANK);
        let is_paintable = is_paintable_like(draft.blueprint.lattice(), &self.drawing, &blank);
        let added = |index, _| if is_paintable(index) { WILDCARD.into() } else { Symbol::BLANK };
        Resizing::inside(self.topology(draft), size, Sides::NONE).apply(&self.drawing, added)
    }

    /// The level's `goal grid` with just the cells of its new `ground`, if those are others.
    pub(super) fn following(
        sheet: &LevelSheet,
        change: &DrawingChange,
        ground: &Drawing,
    ) -> Option<Self> {
        let draft = sheet.draft();
        let lattice = draft.blueprint.lattice();
        let mut goal = Self::written(sheet)
            .filter(|goal| !goal.is_pattern && goal.drawing.size() == draft.drawing.size())?;
        let filler =
            if goal.has_wildcard(draft) { WILDCARD.into() } else { Grounds::new(draft).plain };
        let is_wall = |symbol| draft.blueprint.is_wall(symbol);
        let old = goal.drawing.clone();
        if let Some(resizing) = change.resizing(draft) {
            goal.drawing = resizing.apply(&old, |index, _| {
                Some(ground.symbol_at(index))
                    .filter(|&symbol| is_wall(symbol))
                    .unwrap_or(filler)
            });
        }
        for cell in 0..ground.area() {
            let is_gap = ground.symbol_at(cell).is_gap_in(lattice);
            if is_gap != goal.drawing.symbol_at(cell).is_gap_in(lattice) {
                put(&mut goal.drawing, cell, if is_gap { Symbol::BLANK } else { filler });
            }
        }
        (!goal.drawing.looks_like(&old)).then_some(goal)
    }

    pub(super) fn write(
        &self,
        sheet: &mut LevelSheet,
        files: &mut dyn Files,
    ) -> Result<(), EditObstacle> {
        let mut written = with_goal(&sheet.revision, &self.drawing, self.is_pattern, files);
        if written.is_none() {
            // Between posts, any cell may be blank.
            let drawing = with_rim(sheet.draft().topology(), self.drawing.clone());
            written = with_goal(&sheet.revision, &drawing, self.is_pattern, files);
        }
        sheet.revision = written.ok_or("The goal's picture cannot be written so.")?;
        Ok(())
    }
}

/// Tells the two pictures of a goal apart. It gives `None` for any other declaration.
fn is_pattern(decl: &Decl) -> Option<bool> {
    match decl.kind {
        DeclKind::GoalGrid(_) => Some(false),
        DeclKind::GoalPattern(_) => Some(true),
        _ => None,
    }
}
