//! What the editor asks. `ide` has the answers, as it has for the language server.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::host::{Reply, replies, reply};
use super::project::{CheckedProject, Edit, Project, Stretch};
use crate::base::diagnostic::{Diagnostic, Label, Span, grouped};
use crate::front::project::MOST_LEVELS;
use crate::ide;
use crate::language::check::CheckedLevel;
use crate::present::render::clean;
use crate::present::render::diagnostic::shortened;

/// What checking a puzzle tells the page.
#[derive(Serialize, Tsify)]
pub struct Outline {
    title: String,
    levels: Vec<LevelOutline>,
    findings: Vec<Finding>,
    /// The texts of the files that it uses, by name.
    used: BTreeMap<String, String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LevelOutline {
    name: String,
    /// All of its text.
    whole: Stretch,
    /// Where its cost is to stand, if it has no errors.
    head: Option<Stretch>,
    /// Whether it has `expect unsolvable`.
    expects_unsolvable: bool,
    /// If it has no errors, an id that changes only with what it means.
    meaning: Option<String>,
}

/// A diagnostic, for the editor to underline.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    #[serde(flatten)]
    stretch: Stretch,
    is_error: bool,
    code: &'static str,
    message: String,
    /// Its help, its note and its other places.
    remarks: Vec<String>,
    fix: Option<Fix>,
}

#[derive(Serialize, Tsify)]
pub struct Fix {
    title: String,
    edit: Edit,
}

/// A stretch of the text, and something that is said of it.
#[derive(Serialize, Tsify)]
pub struct Passage {
    #[serde(flatten)]
    stretch: Stretch,
    text: String,
}

/// The words for a cursor, the likeliest first, and the text that the chosen one replaces.
#[derive(Serialize, Tsify)]
pub struct Completions {
    typed: Stretch,
    words: Vec<Completion>,
}

#[derive(Serialize, Tsify)]
pub struct Completion {
    word: String,
    description: Option<String>,
}

#[wasm_bindgen]
pub fn check(project: &Ts<Project>) -> Reply<Outline> {
    let checked = CheckedProject::of(project)?;
    if checked.levels().len() > MOST_LEVELS {
        return Err(format!("A puzzle may have {} levels here.", grouped(MOST_LEVELS)));
    }
    let level = |(CheckedLevel { name, span, level, .. }, meaning): (&CheckedLevel, _)| {
        // A level that a used file declares has no name in this text to stand by.
        let head = level.as_ref().map(|level| {
            if level.span.file == checked.root { level.span } else { Span::default() }
        });
        LevelOutline {
            name: clean(name).into(),
            whole: checked.stretch(*span),
            head: head.map(|head| checked.stretch(head)),
            expects_unsolvable: level.as_ref().is_some_and(|level| level.expected.is_unsolvable()),
            meaning,
        }
    };
    let mut found = ide::diagnostics(&checked);
    found.retain(|found| found.label.span.file == checked.root);
    let used = checked.sources.names().filter(|&(file, _)| file != checked.root);
    reply(Outline {
        title: clean(checked.title().unwrap_or_default()).into(),
        levels: checked.levels().iter().zip(checked.level_ids()).map(level).collect(),
        findings: found.iter().map(|found| finding(&checked, found)).collect(),
        used: used
            .map(|(file, name)| (name.into(), checked.sources.get(file).text.clone()))
            .collect(),
    })
}

/// A diagnostic of a used file is put at the start of the text, and says where it is.
pub fn finding(checked: &CheckedProject, found: &Diagnostic) -> Finding {
    let span = found.label.span;
    let is_here = span.file == checked.root;
    let mut remarks: Vec<String> = found.help.iter().chain(&found.note).cloned().collect();
    remarks.extend(found.related.iter().map(|label| with_place(checked, label)));
    if !is_here {
        remarks.push(with_place(checked, &found.label));
    }
    let fix = ide::quick_fixes(checked).find(|fix| fix.mends == found).map(|fix| {
        let edit = ide::Edit { span: fix.edit.span, text: fix.edit.replacement.clone() };
        Fix { title: fix.title, edit: checked.edit(edit) }
    });
    Finding {
        stretch: checked.stretch(if is_here { span } else { Span::default() }),
        is_error: found.is_error(),
        code: found.code.name(),
        message: clean(&shortened(&found.message)).into(),
        remarks: remarks
            .iter()
            .map(|remark| clean(&shortened(remark)).into())
            .collect(),
        fix,
    }
}

/// A label's text after its line, and after its file if that is another.
fn with_place(checked: &CheckedProject, label: &Label) -> String {
    let Label { span, text } = label;
    let source = checked.sources.get(span.file);
    let (line, _) = source.line_and_column(span.start as usize);
    if span.file == checked.root {
        format!("line {line}: {text}")
    } else {
        format!("{}, line {line}: {text}", source.name)
    }
}

/// The highlights that touch a part of the text. Each one's `text` names its kind.
#[wasm_bindgen]
pub fn highlights(project: &Ts<Project>, from: u32, to: u32) -> Result<Vec<Ts<Passage>>, String> {
    let checked = CheckedProject::of(project)?;
    let from = checked.offsets.in_bytes(from) as u32;
    let to = checked.offsets.in_bytes(to) as u32;
    let seen =
        ide::highlights(&checked).filter(|found| found.span.end > from && found.span.start < to);
    replies(seen.map(|found| Passage {
        stretch: checked.stretch(found.span),
        text: format!("{:?}", found.kind),
    }))
}

#[wasm_bindgen]
pub fn hover(project: &Ts<Project>, at: u32) -> Result<Option<Ts<Passage>>, String> {
    let checked = CheckedProject::of(project)?;
    let Some(hover) = ide::hover(&checked, checked.offsets.in_bytes(at)) else { return Ok(None) };
    reply(Passage { stretch: checked.stretch(hover.span), text: hover.text }).map(Some)
}

/// Where the name at a place is declared, if that is in this file.
#[wasm_bindgen]
pub fn definition(project: &Ts<Project>, at: u32) -> Result<Option<Ts<Stretch>>, String> {
    let checked = CheckedProject::of(project)?;
    match ide::definition(&checked, checked.offsets.in_bytes(at)) {
        Some(span) if span.file == checked.root => reply(checked.stretch(span)).map(Some),
        _ => Ok(None),
    }
}

#[wasm_bindgen]
pub fn completions(project: &Ts<Project>, at: u32) -> Reply<Completions> {
    let checked = CheckedProject::of(project)?;
    let files: Vec<_> = checked.project.files.keys().map(String::as_str).collect();
    let found = ide::completions(&checked, checked.offsets.in_bytes(at), &files);
    let words = found.words.into_iter();
    reply(Completions {
        typed: checked.stretch(found.typed),
        words: words
            .map(|found| Completion { word: found.word, description: found.description })
            .collect(),
    })
}

/// The text in its canonical layout, or nothing if it has syntax errors.
#[wasm_bindgen]
pub fn format(project: &Ts<Project>) -> Result<Option<String>, String> {
    Ok(CheckedProject::of(project)?.formatted())
}
