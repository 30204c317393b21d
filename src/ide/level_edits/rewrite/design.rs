//! Puts what the generator has found in place of the level that it began with.

use super::grid::with_drawings;
use super::layers::GridLayers;
use super::revision::{Revision, Section};
use super::signs;
use crate::base::diagnostic::Span;
use crate::ide::edit::Edit;
use crate::language::check::{Design, Files};
use crate::language::model::Level;
use crate::language::syntax::ast::{DeclKind, Expect};
use crate::solve::Solution;
use crate::tools::generate::{ChangedLine, LineChanger, NewLevel, says_it_needs, start_picture};

/// Edits that are meant to turn a level into a new one that was made from it. Each covers just the
/// level, and the one that changes least comes first.
pub fn replacements(revision: &Revision, new: &NewLevel, files: &mut dyn Files) -> Vec<Edit> {
    let design = new.design;
    let draft = revision.draft;
    let Some(built) = draft.blueprint.build_varied(design) else { return Vec::new() };
    let layers = GridLayers { ground: design.drawing.clone(), start: start_picture(draft, design) };
    let Some(mut drawn) = with_drawings(revision, &layers, files) else { return Vec::new() };
    change_lines(&mut drawn, design, &built);
    update_expectations(&mut drawn, new.solution, new.unmet);
    add_needs(&mut drawn, new);
    let edit = drawn.edit();
    if design.signs.is_empty() {
        return vec![edit];
    }

    // The turn lists go into `at` lines that may have just changed, so the text is read again.
    let document = revision.document.edited(&edit, files);
    let Some(reread) = Revision::new(&document, revision.index) else { return Vec::new() };
    let Some(unsigned) = &document.levels()[revision.index].level else { return Vec::new() };
    let all: Vec<_> = built
        .board
        .cells()
        .map(|(index, cell)| (cell, design.signs[index]))
        .collect();

    // A turn that seems to be of no use may matter after all, where pieces jump or tiles rotate.
    let mut choices = vec![signs::that_differ(unsigned, &all), all];
    choices.dedup();
    let mut edits = Vec::new();
    for signs in choices {
        let mut signed = reread.clone();
        signs::write(&mut signed, unsigned, &signs);
        edits.push(Edit { span: edit.span, text: signed.edit().text });
    }
    edits
}

/// Gives the level's lines the design's cells and start values. A shared line is overridden.
fn change_lines(revision: &mut Revision, design: &Design, level: &Level) {
    let sources = &revision.document.sources;
    let original = revision.document.levels()[revision.index].span;
    let changer = LineChanger { sources, program: revision.program, original, design, level };
    for ChangedLine { decl, text, overriding } in changer.changed_lines() {
        if !revision.owns(decl.span) {
            revision.add_line(Section::Setup, overriding);
        } else if text.is_empty() {
            revision.remove(decl.span);
        } else {
            revision.replace(decl.span, text);
        }
    }
}

/// Adds the `expect needs` lines that the level lacks.
fn add_needs(revision: &mut Revision, new: &NewLevel) {
    for name in new.needs {
        let mut decls = revision.own_decls().iter().chain(revision.shared_decls());
        if !decls.any(|decl| says_it_needs(decl, name)) {
            revision.add_line(Section::Expectations, format!("expect needs {name}"));
        }
    }
}

/// Brings the level's `expect` lines up to date, adds those that it lacks, and removes the `unmet`.
fn update_expectations(revision: &mut Revision, solution: &Solution, unmet: &[Span]) {
    let mut cost = Some(format!("expect cost {}", solution.cost));
    let mut count = Some(format!("expect solutions {}", solution.count));
    for decl in revision.own_decls() {
        let line = match decl.kind {
            DeclKind::Expect(
                Expect::Cost(_) | Expect::CostRange { .. } | Expect::Solvable | Expect::Unsolvable,
            ) => cost.take(),
            DeclKind::Expect(Expect::Solutions(_)) => count.take(),
            _ => None,
        };
        if let Some(line) = line {
            revision.replace(decl.span, line);
        } else if unmet.contains(&decl.span) {
            revision.remove(decl.span);
        }
    }
    for line in cost.into_iter().chain(count) {
        revision.add_line(Section::Expectations, line);
    }
}
