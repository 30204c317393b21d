//! Uses a tool on a level, or changes its size or one of its numbers.

use super::change::DrawingChange;
use super::goal::GoalDrawing;
use super::overlay::flattened;
use super::redraw::redraw;
use super::redrawing::{Redrawing, Redrawn};
use super::sheet::LevelSheet;
use super::tool::{Tool, ToolChoice, Toolset};
use super::toolbox::toolbox;
use super::{lines, series};
use crate::ide::document::Document;
use crate::language::check::Files;
use crate::language::model::{Cell, Dir, Drawing, Symbol};
use crate::tools::redrawing::is_paintable_like;

/// What the pointer has touched, in order.
pub struct PointerStroke<'s> {
    /// The key of a tool, or any symbol.
    pub tool: &'s str,
    pub cells: Vec<usize>,
    /// For thin walls, the side of each of those cells.
    pub sides: Vec<Dir>,
}

/// What is drawn on. The errors of its methods are sentences for the user.
#[derive(Clone, Copy)]
pub struct DrawingTarget<'d> {
    pub document: &'d Document,
    pub level: usize,
    /// Whether it is the picture of the level's goal.
    pub is_goal: bool,
}

impl DrawingTarget<'_> {
    pub fn stroke(self, stroke: &PointerStroke, files: &mut dyn Files) -> Result<Redrawn, String> {
        let sheet = LevelSheet::new(self.document, self.level)?;
        let draft = sheet.draft();
        let goal = self.goal(&sheet)?;
        let toolsets = toolbox(&sheet, goal.as_ref());
        let seen = goal.map_or_else(|| flattened(draft), |goal| goal.drawing);
        let is_paintable = is_paintable_like(draft.blueprint.lattice(), &seen, &seen);
        let mut cells = stroke.cells.clone();
        cells.retain(|&cell| cell < seen.area() && is_paintable(cell));
        if cells.is_empty() {
            return Err("There is no cell there.".into());
        }
        let next = next_choice(&toolsets, stroke, &seen);
        let mut choices = toolsets.iter().flat_map(|set| &set.choices);
        let tool = match next.or(choices.find(|choice| choice.key == stroke.tool)) {
            Some(choice) => choice.tool.clone(),
            None if stroke.tool.contains('\n') => return Err("That brush is gone.".into()),
            None => Tool::Symbol(Symbol::new(stroke.tool)),
        };
        let edges = || cells.iter().copied().zip(stroke.sides.iter().copied()).collect();
        let change = match &tool {
            Tool::Symbol(symbol) => series::painted_with(draft, &seen, *symbol, &cells),
            Tool::Series(pool) => series::drawn_from(&draft.blueprint, &seen, pool, &cells)?,
            Tool::Wall(None) => DrawingChange::Walls(edges()),
            Tool::Wall(Some(mark)) => DrawingChange::Gates(edges(), *mark),
            _ => {
                let cells: Vec<Cell> =
                    cells.iter().map(|&cell| draft.topology().cell(cell)).collect();
                let mut redrawing = Redrawing::new(self.document, self.level, files);
                redrawing.take(&|sheet, _| lines::apply(sheet, &tool, &cells))?;
                return Ok(redrawing.finish());
            }
        };
        let next_tool = next.map(|choice| choice.key.clone());
        Ok(Redrawn { next_tool, ..self.change(&change, files)? })
    }

    pub fn change(self, change: &DrawingChange, files: &mut dyn Files) -> Result<Redrawn, String> {
        let sheet = LevelSheet::new(self.document, self.level)?;
        let mut redrawing = Redrawing::new(self.document, self.level, files);
        match self.goal(&sheet)? {
            // A `goal grid` has the size of the board, so the two change together.
            Some(goal) if goal.is_pattern || !matches!(change, DrawingChange::Resize(_)) => {
                let changed = goal.changed(sheet.draft(), change)?;
                redrawing.take(&|sheet, files| changed.write(sheet, files))?;
            }
            _ => redraw(&mut redrawing, sheet.draft(), change)?,
        }
        Ok(redrawing.finish())
    }

    /// Gives other values to one of `level_numbers`.
    pub fn set_number(
        self,
        name: &str,
        values: &[i32],
        files: &mut dyn Files,
    ) -> Result<Redrawn, String> {
        let mut redrawing = Redrawing::new(self.document, self.level, files);
        redrawing.take(&|sheet, _| lines::set_number(sheet, name, values))?;
        Ok(redrawing.finish())
    }

    fn goal(self, sheet: &LevelSheet) -> Result<Option<GoalDrawing>, String> {
        if !self.is_goal {
            return Ok(None);
        }
        Ok(Some(GoalDrawing::of(sheet).ok_or("This level's goal is no picture.")?))
    }
}

/// The choice after the one in hand, if the stroke is a tap on a cell that has that one already.
fn next_choice<'t>(
    toolsets: &'t [Toolset],
    stroke: &PointerStroke,
    seen: &Drawing,
) -> Option<&'t ToolChoice> {
    let [cell] = stroke.cells[..] else { return None };
    if seen.symbol_at(cell).to_string() != stroke.tool {
        return None;
    }
    toolsets.iter().filter(|set| set.cycles).find_map(|set| {
        let place = set.choices.iter().position(|choice| choice.key == stroke.tool)?;
        Some(&set.choices[(place + 1) % set.choices.len()])
    })
}
