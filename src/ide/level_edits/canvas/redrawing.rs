//! Changes a level in several steps, each on the text that the last has left, and makes one edit of
//! them all.

use super::lines::unshared;
use super::sheet::{EditObstacle, LevelSheet};
use crate::base::diagnostic::Span;
use crate::ide::document::Document;
use crate::ide::edit::Edit;
use crate::language::check::Files;

/// What has come of a stroke.
pub struct Redrawn {
    pub edit: Edit,
    /// What else it has done, for the user. It is usually empty.
    pub note: String,
    /// The key of the tool that is to be in hand now, if that is another.
    pub next_tool: Option<String>,
}

/// One step of a change. It gathers its edits in the sheet.
pub type RedrawingStep<'s> =
    &'s dyn Fn(&mut LevelSheet, &mut dyn Files) -> Result<(), EditObstacle>;

/// A change that is under way.
pub struct Redrawing<'d> {
    original: &'d Document,
    level: usize,
    files: &'d mut dyn Files,
    /// The last version that was checked, unless that is the original.
    latest: Option<Document>,
    /// The last step's edit. Checking takes long in a large file, so it waits for another step.
    pending: Option<Edit>,
    notes: Vec<String>,
}

impl<'d> Redrawing<'d> {
    pub fn new(original: &'d Document, level: usize, files: &'d mut dyn Files) -> Self {
        Self { original, level, files, latest: None, pending: None, notes: Vec::new() }
    }

    /// The error is a sentence for the user.
    pub fn take(&mut self, step: RedrawingStep) -> Result<(), String> {
        loop {
            if let Some(edit) = self.pending.take() {
                let document = self.latest.as_ref().unwrap_or(self.original);
                self.latest = Some(document.edited(&edit, self.files));
            }
            let document = self.latest.as_ref().unwrap_or(self.original);
            let mut sheet = LevelSheet::new(document, self.level)?;
            match step(&mut sheet, self.files) {
                Ok(()) => {
                    let edit = sheet.revision.edit();
                    self.pending = (sheet.text(edit.span) != edit.text).then_some(edit);
                    self.notes.append(&mut sheet.notes);
                    return Ok(());
                }
                Err(EditObstacle::Refused(sentence)) => return Err(sentence),
                // Each round leaves fewer shared lines, so the loop ends.
                Err(EditObstacle::Shared(line)) => {
                    let own = unshared(document, line, self.files)?;
                    self.latest = Some(own);
                    self.notes
                        .push("Each level now has its own copy of the shared lines.".into());
                }
            }
        }
    }

    pub fn finish(self) -> Redrawn {
        let mut text = self.latest.as_ref().unwrap_or(self.original).text().to_owned();
        if let Some(edit) = &self.pending {
            text.replace_range(edit.span.bytes(), &edit.text);
        }
        let edit = difference(self.original, &text);
        Redrawn { edit, note: self.notes.join(" "), next_tool: None }
    }
}

/// The shortest edit that gives a document this text.
fn difference(document: &Document, new: &str) -> Edit {
    let old = document.text();
    let length = |(char, _): (char, char)| char.len_utf8();
    let pairs = old.chars().zip(new.chars());
    let start: usize = pairs.take_while(|(old, new)| old == new).map(length).sum();
    let pairs = old[start..].chars().rev().zip(new[start..].chars().rev());
    let end: usize = pairs.take_while(|(old, new)| old == new).map(length).sum();
    let span = Span::new(document.root, start..old.len() - end);
    Edit { span, text: new[start..new.len() - end].into() }
}
