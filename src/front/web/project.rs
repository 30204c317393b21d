//! The checked document of a puzzle that the page holds.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use serde::Serialize;
use tsify::{Ts, Tsify};

use super::host::argument;
use super::offsets::Offsets;
use crate::base::diagnostic::Span;
pub use crate::front::project::Project;
use crate::ide::{self, Document};
use crate::language::model::Level;
use crate::tools::load::Input;

/// A stretch of the text, counted as JavaScript counts.
#[derive(Serialize, Tsify)]
pub struct Stretch {
    from: u32,
    to: u32,
}

/// The replacement of a stretch of the text.
#[derive(Serialize, Tsify)]
pub struct Edit {
    #[serde(flatten)]
    stretch: Stretch,
    insert: String,
}

/// One version of a project after checking. It derefs to its `Document`.
pub struct CheckedProject {
    pub project: Project,
    document: Document,
    pub offsets: Offsets,
}

thread_local! {
    /// The version that was checked last. Several questions are asked of each.
    static LATEST: RefCell<Option<Rc<CheckedProject>>> = const { RefCell::new(None) };
}

impl CheckedProject {
    /// Checks a project, unless it is the same as at the last call.
    pub fn of(project: &Ts<Project>) -> Result<Rc<Self>, String> {
        let project = argument(project)?;
        // An older version is freed before the new one is checked.
        let latest = LATEST.take().filter(|latest| latest.project == project);
        let checked = latest.unwrap_or_else(|| Rc::new(Self::new(project)));
        LATEST.set(Some(checked.clone()));
        Ok(checked)
    }

    fn new(project: Project) -> Self {
        let input = Input::new(&project.name, project.text.as_str());
        let document = Document::new(input, &mut &project);
        let offsets = Offsets::new(&project.text, document.text());
        Self { project, document, offsets }
    }

    /// A level that has no errors.
    pub fn level(&self, index: usize) -> Result<&Level, String> {
        let checked = self.levels().get(index).ok_or("There is no such level.")?;
        checked.level.as_ref().ok_or("This level has errors.".into())
    }

    /// Converts a span of the root file.
    pub fn stretch(&self, span: Span) -> Stretch {
        Stretch { from: self.offsets.in_units(span.start), to: self.offsets.in_units(span.end) }
    }

    pub fn edit(&self, edit: ide::Edit) -> Edit {
        Edit { stretch: self.stretch(edit.span), insert: edit.text }
    }
}

impl Deref for CheckedProject {
    type Target = Document;

    fn deref(&self) -> &Document {
        &self.document
    }
}
