//! Puts what the generator has found in place of the level that it began with.

use super::grid::with_drawings;
use super::layers::GridLayers;
use super::revision::{Revision, Section};
use super::signs;
use crate::base::diagnostic::Span;
use crate::ide::edit::Edit;
use crate::language::check::Files;
use crate::language::syntax::ast::{DeclKind, Expect};
use crate::solve::Solution;
use crate::tools::generate::{Design, LevelWriter};

/// Edits that are meant to turn the level of the design `first` into the one that `new` would
/// write. Each covers just the level, and the one that changes least comes first.
pub fn replacements(
    revision: &Revision,
    first: &Design,
    new: &LevelWriter,
    files: &mut dyn Files,
) -> Vec<Edit> {
    let LevelWriter { design, solution, unmet, .. } = *new;
    let layers = GridLayers { ground: design.drawing.clone(), start: design.start_grid.clone() };
    let Some(mut drawn) = with_drawings(revision, &layers, files) else { return Vec::new() };
    // This is the new board with the turn lists that the text has so far.
    let blueprint = &revision.draft.blueprint;
    let unsigned =
        blueprint.build_varied(layers.ground, layers.start.as_ref(), &[], &design.starts);
    let Some(unsigned) = unsigned else { return Vec::new() };
    move_starts(&mut drawn, first, design);

    // A turn that seems to be of no use may matter after all, where pieces jump or tiles rotate.
    let mut choices = vec![signs::that_differ(&unsigned, &design.signs), design.signs.clone()];
    choices.dedup();
    let mut edits = Vec::new();
    for signs in choices {
        let mut signed = drawn.clone();
        signs::write(&mut signed, &unsigned, &signs);
        update_expectations(&mut signed, solution, unmet);
        edits.push(signed.edit());
    }
    edits
}

/// Changes the cell of each `start` line that has moved. A shared line gets a copy in the level.
fn move_starts(revision: &mut Revision, first: &Design, design: &Design) {
    for decl in revision.own_decls().iter().chain(revision.shared_decls()) {
        let DeclKind::Start(start) = &decl.kind else { continue };
        let mut moved = design.starts.iter().filter(|line| !first.starts.contains(line));
        let Some((_, cell)) = moved.find(|(span, _)| *span == decl.span) else { continue };
        let edit = Edit { span: start.cell.span, text: cell.to_string() };
        if revision.owns(decl.span) {
            revision.replace(edit.span, edit.text);
        } else {
            revision.add_override(decl, vec![edit]);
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
            remove(revision, decl.span);
        }
    }
    for line in cost.into_iter().chain(count) {
        revision.add_line(Section::Expectations, line);
    }
}

/// Removes a declaration, with its whole line if no other code is on that.
fn remove(revision: &mut Revision, decl: Span) {
    let first_line = revision.line_around(decl.start as usize);
    let last_line = revision.line_around(decl.end as usize);
    let before = revision.text(Span { end: decl.start, ..first_line });
    let after = revision.text(Span { start: decl.end, ..last_line }).trim();
    let is_alone = before.trim().is_empty() && (after.is_empty() || after.starts_with("//"));
    let span = match (first_line.start as usize).checked_sub(1) {
        Some(offset) if is_alone => Span { start: revision.line_around(offset).end, ..last_line },
        _ => decl,
    };
    revision.replace(span, String::new());
}
