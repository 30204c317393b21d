//! A puzzle as the page holds it, and its checked document.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};

use super::host::argument;
use super::offsets::Offsets;
use crate::base::diagnostic::Span;
use crate::ide::{self, Document};
use crate::language::check::{Files, Opened};
use crate::language::model::Level;
use crate::tools::import::{used_example, used_name};
use crate::tools::load::Input;

/// The most that a puzzle's text may hold, and that a link may unpack to.
pub const MOST_BYTES: usize = 4 << 20;

/// A puzzle, and the other files that it may use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Project {
    pub name: String,
    pub text: String,
    /// By name, what `use` finds before it looks among the examples.
    pub files: BTreeMap<String, String>,
}

/// There are no folders, so only the last part of a path counts.
pub fn file_name(path: &str) -> Cow<'_, str> {
    used_name(path.rsplit(['/', '\\']).next().unwrap_or(path))
}

impl Files for &Project {
    fn open(&mut self, _: &str, path: &str) -> Result<Opened, String> {
        let name = &*file_name(path);
        let bundled = || Some(used_example(name)?.text);
        let text = self.files.get(name).map(String::as_str).or_else(bundled);
        let text = text.ok_or("none of your puzzles has that name, and no example")?;
        Ok(Opened { name: name.into(), identity: name.into(), bytes: text.into() })
    }

    /// A puzzle may use the example that it is named after.
    fn identity(&self, _: &str) -> String {
        String::new()
    }
}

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
