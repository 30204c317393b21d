//! Lists all that a level can be drawn with.

use super::edges::edge_brushes;
use super::goal::{GoalDrawing, WILDCARD};
use super::paint::is_placed_by_line;
use super::sheet::LevelSheet;
use super::tool::{Tool, ToolChoice, Toolset};
use super::{lines, things};
use crate::language::check::cut;
use crate::language::model::{Pattern, Symbol};
use crate::language::syntax::ast::PictureForm;

const WALL_HINT: &str = "Tap or drag along the lines between cells.";

/// The brushes for the level itself, or for the picture of its `goal`.
pub fn toolbox(sheet: &LevelSheet, goal: Option<&GoalDrawing>) -> Vec<Toolset> {
    let draft = sheet.draft();
    if draft.drawing.area() == 0 {
        return Vec::new();
    }
    let mut toolsets = things::toolsets(sheet);
    if let Some(goal) = goal {
        if goal.has_wildcard(draft) {
            let choices = vec![ToolChoice::of_symbol(WILDCARD.into())];
            toolsets.push(Toolset::new(
                "anything",
                "The goal asks nothing of these cells.",
                choices,
            ));
        }
        return toolsets;
    }
    // The tool for a `start` line stands in for a symbol that the line overrides.
    toolsets.retain(|set| {
        !matches!(set.choices[0].tool, Tool::Symbol(symbol) if is_placed_by_line(draft, symbol))
    });
    toolsets.extend(lines::toolsets(sheet));
    // A picture of walls has no room for words.
    let is_word = |symbol: &Symbol| cut(&symbol.to_string(), PictureForm::Characters).count() > 1;
    let has_words = draft.drawing.symbols.iter().any(is_word);
    if draft.blueprint.lattice().pattern == Pattern::Square && !has_words {
        toolsets.push(Toolset::single("thin wall", WALL_HINT, Tool::Wall(None)));
    }
    for mark in edge_brushes(draft) {
        let choice = ToolChoice::new("edge", &mark.to_string(), Tool::Wall(Some(mark)));
        toolsets.push(Toolset::new("edge", WALL_HINT, vec![choice]));
    }
    toolsets
}
