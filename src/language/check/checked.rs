//! What the checker hands to the rest of the program.

use super::blueprint::Blueprint;
use super::grid::{self, GridText, ReadGrid};
use super::mention::Mention;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::language::model::{Drawing, Level, Topology};

/// All that a check makes of a file.
#[derive(Default)]
pub struct Checked {
    pub title: Option<String>,
    /// It is empty if the file is only a set of rules.
    pub levels: Vec<CheckedLevel>,
    /// The errors and then the warnings, each in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// The names, in the order of the text. They are kept only with `Detail::Editing`.
    pub mentions: Vec<Mention>,
}

/// One level of a file, whether or not it can run.
pub struct CheckedLevel {
    pub name: String,
    /// The whole declaration.
    pub span: Span,
    /// It is `None` if an error touches the level.
    pub level: Option<Level>,
    /// It is kept only with `Detail::Editing`, and only if the grid could be read.
    pub draft: Option<Box<Draft>>,
}

/// What a level was made from. Editors and the generator make variants of the level from it.
pub struct Draft {
    pub blueprint: Blueprint,
    pub drawing: Drawing,
    /// Where the cells are written. It is `None` unless the grid is a picture.
    pub text: Option<GridText>,
    /// It is `None` unless the level has a `start grid` that could be read. If it has another size
    /// than `drawing`, the level has an error.
    pub start_grid: Option<ReadGrid>,
    /// The same, for a `goal grid` or a `goal pattern`.
    pub goal: Option<ReadGrid>,
    /// The message of the first error that touches this level.
    pub error: Option<String>,
}

impl Draft {
    pub fn topology(&self) -> Topology {
        self.blueprint.topology_of(&self.drawing)
    }

    /// Why no `grid` line reads back as this drawing. A table or an image may give such a one.
    pub fn why_unwritable(&self) -> Option<&'static str> {
        grid::why_unwritable(&self.drawing, self.blueprint.lattice().has_floors)
    }

    /// The `grid` line of a drawing that is to stand in for this one.
    pub fn write(&self, drawing: &Drawing, indent: &str) -> String {
        let form = self.text.as_ref().map(|text| text.form);
        grid::write(drawing, form, &self.blueprint, indent)
    }

    /// Does the same as `write`, for the `start grid`.
    pub fn write_start_grid(&self, drawing: &Drawing, indent: &str) -> String {
        let form = self.start_grid.as_ref().map(|grid| grid.text.form);
        grid::write_start_grid(drawing, form, &self.blueprint, indent)
    }

    /// Does the same as `write`, for a `goal grid` or a `goal pattern`.
    pub fn write_goal(&self, drawing: &Drawing, is_pattern: bool, indent: &str) -> String {
        let form = self.goal.as_ref().map(|grid| grid.text.form);
        let kind = if is_pattern { "pattern" } else { "grid" };
        format!("goal {kind} {}", grid::write_picture(drawing, form, &self.blueprint, indent))
    }
}
