//! Keeps the lines that name cells pointing at the same cells, when a change gives those cells other
//! coordinates. A hex board counts from its first cells, and a wall round a board moves as it grows.

use super::coordinates::{Coordinate, Coordinates, coordinates_in};
use crate::ide::edit::Edit;
use crate::ide::rewrite::Revision;
use crate::language::check::replaces;
use crate::language::model::Owner;
use crate::language::syntax::ast::{Decl, DeclKind};
use crate::language::syntax::parse_lossless;

/// How the rows, or the columns, are numbered after a change.
#[derive(Clone, Copy, PartialEq)]
pub enum Shift {
    None,
    /// Every line moves by so much.
    All(i64),
    /// Only the last line does.
    Last(i64),
}

#[derive(Clone, Copy)]
pub struct Renumbering {
    pub rows: Shift,
    pub cols: Shift,
}

/// The error is a sentence for the user, about a line that cannot be kept true.
pub fn renumber(revision: &mut Revision, renumbering: Renumbering) -> Result<(), String> {
    if renumbering.rows == Shift::None && renumbering.cols == Shift::None {
        return Ok(());
    }
    let document = revision.document;
    let decls = decls_in_force(revision);
    for (file, _) in document.sources.names() {
        let tokens = parse_lossless(&document.sources, file).tokens;
        for decl in decls.iter().filter(|decl| decl.span.file == file) {
            let mut edits = Vec::new();
            for coordinates in coordinates_in(&document.sources, decl, &tokens) {
                let moved = edits_of(revision, &coordinates, renumbering);
                edits.extend(moved.ok_or_else(|| refusal(revision, decl))?);
            }
            apply(revision, decl, edits)?;
        }
    }
    Ok(())
}

/// Those that apply to the level, and that nothing further in replaces.
fn decls_in_force<'d>(revision: &Revision<'d>) -> Vec<&'d Decl> {
    let own = revision.own_decls();
    let is_replaced = |decl: &Decl| {
        let is_used = decl.span.file != revision.document.root;
        let of_file = revision.program.decls().iter().filter(|_| is_used);
        match decl.kind {
            DeclKind::Start(_) => owner_of(revision, decl).is_none(),
            _ => own.iter().chain(of_file).any(|inner| replaces(inner, decl)),
        }
    };
    own.iter()
        .chain(revision.shared_decls().filter(|decl| !is_replaced(decl)))
        .collect()
}

/// What a `start` line places, unless another line replaces it.
fn owner_of(revision: &Revision, decl: &Decl) -> Option<Owner> {
    let mut lines = revision.draft.blueprint.start_lines();
    lines.find(|line| line.span == decl.span).map(|line| line.owner)
}

/// `None` if the coordinates may have to change, and it cannot be told whether or how.
fn edits_of(
    revision: &Revision,
    coordinates: &Coordinates,
    renumbering: Renumbering,
) -> Option<Vec<Edit>> {
    let drawing = &revision.draft.drawing;
    let axes = [
        (coordinates.row, drawing.rows as i64, renumbering.rows),
        (coordinates.col, drawing.cols as i64, renumbering.cols),
    ];
    let is_whole_cell = !axes
        .iter()
        .any(|(coordinate, ..)| matches!(coordinate, Coordinate::Absent));
    let mut edits = Vec::new();
    let mut is_unknown = false;
    for (coordinate, count, shift) in axes {
        match (coordinate, shift) {
            // What is off the board is no place on it.
            (Coordinate::Number { value, .. }, _)
                if is_whole_cell && !(1..=count).contains(&value) =>
            {
                return Some(Vec::new());
            }
            (Coordinate::Number { value, span }, Shift::All(by)) => {
                edits.push(Edit { span, text: value.saturating_add(by).to_string() });
            }
            (Coordinate::Number { value, span }, Shift::Last(by))
                if is_whole_cell && value == count =>
            {
                edits.push(Edit { span, text: (value + by).to_string() });
            }
            (Coordinate::Computed, Shift::All(_)) => is_unknown |= coordinates.is_surely_a_place,
            _ => {}
        }
    }
    let is_certain = !is_unknown && (edits.is_empty() || coordinates.is_surely_a_place);
    is_certain.then_some(edits)
}

/// A line that other levels share is left as it is, and this level gets its own if it can.
fn apply(revision: &mut Revision, decl: &Decl, edits: Vec<Edit>) -> Result<(), String> {
    let document = revision.document;
    let serves_one_level = decl.span.file == document.root && document.levels().len() == 1;
    if edits.is_empty() || revision.owns(decl.span) || serves_one_level {
        for edit in edits {
            revision.replace(edit.span, edit.text);
        }
        return Ok(());
    }
    let places_single = matches!(owner_of(revision, decl), Some(Owner::Single(_)));
    if !places_single && !matches!(decl.kind, DeclKind::Goal(_)) {
        return Err(refusal(revision, decl));
    }
    revision.add_override(decl, edits);
    Ok(())
}

fn refusal(revision: &Revision, decl: &Decl) -> String {
    let source = revision.document.sources.get(decl.span.file);
    let (line, _) = source.line_and_column(decl.span.start as usize);
    format!(
        "That would give some cells other coordinates, and line {line} of {} may name one of them. Make this change in the text.",
        source.name
    )
}
