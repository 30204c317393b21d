//! Keeps the lines that name cells pointing at the same cells, when a change gives those cells
//! other coordinates. A hex board counts from its first cells, and a wall round a board moves as it
//! grows.

use super::coordinates::{Coordinate, Coordinates, coordinates_in};
use crate::ide::edit::Edit;
use crate::ide::level_edits::rewrite::Revision;
use crate::language::check::replaces;
use crate::language::model::Owner;
use crate::language::syntax::ast::{Decl, DeclKind};
use crate::language::syntax::parse_lossless;
use crate::tools::redrawing::{CellRenumbering, LineShift};

/// Adds edits for all the coordinates that the level's lines name. The error is a sentence for the
/// user, about a line that cannot be kept true.
pub fn renumber(revision: &mut Revision, renumbering: CellRenumbering) -> Result<(), String> {
    if renumbering.rows == LineShift::None && renumbering.cols == LineShift::None {
        return Ok(());
    }
    let document = revision.document;
    let decls = decls_in_force(revision);
    let board_maps = board_maps(revision);
    for (file, _) in document.sources.names() {
        let tokens = parse_lossless(&document.sources, file).tokens;
        for decl in decls.iter().filter(|decl| decl.span.file == file) {
            let mut edits = Vec::new();
            for coordinates in coordinates_in(&document.sources, decl, &tokens, &board_maps) {
                let moved = edits_of(revision, &coordinates, renumbering);
                edits.extend(moved.ok_or_else(|| refusal(revision, decl))?);
            }
            apply(revision, decl, edits)?;
        }
    }
    Ok(())
}

/// The names of the maps whose keys are `cell` or a tag.
fn board_maps<'d>(revision: &Revision<'d>) -> Vec<&'d str> {
    let mut names = Vec::new();
    for decl in revision.own_decls().iter().chain(revision.shared_decls()) {
        let DeclKind::Var { name, keys: Some(keys), .. } = &decl.kind else { continue };
        let keys = revision.text(keys.span);
        if keys == "cell" || revision.draft.blueprint.has_tag_called(keys) {
            names.push(name.text.as_str());
        }
    }
    names
}

/// The declarations that apply to the level, and that nothing further in replaces. No `expect` is
/// among them, since it is about the board as it was.
fn decls_in_force<'d>(revision: &Revision<'d>) -> Vec<&'d Decl> {
    let own = revision.own_decls();
    let is_replaced = |decl: &Decl| {
        if matches!(decl.kind, DeclKind::Start(_)) {
            return owner_of(revision, decl).is_none();
        }
        let is_replaced_by = |inner: &[Decl]| inner.iter().any(|inner| replaces(inner, decl));
        let is_in_used_file = decl.span.file != revision.document.root;
        is_replaced_by(own) || is_in_used_file && is_replaced_by(revision.program.decls())
    };
    let shared = revision.shared_decls().filter(|decl| !is_replaced(decl));
    let all = own.iter().chain(shared);
    all.filter(|decl| !matches!(decl.kind, DeclKind::Expect(_))).collect()
}

/// What a `start` line places, unless another line replaces it.
fn owner_of(revision: &Revision, decl: &Decl) -> Option<Owner> {
    let mut lines = revision.draft.blueprint.start_lines();
    lines.find(|line| line.span == decl.span).map(|line| line.owner)
}

/// The edits that keep some coordinates true. It gives `None` if they may have to change, and it
/// cannot be told whether or how.
fn edits_of(
    revision: &Revision,
    coordinates: &Coordinates,
    renumbering: CellRenumbering,
) -> Option<Vec<Edit>> {
    let drawing = &revision.draft.drawing;
    let axes = [
        (coordinates.row, drawing.rows as i64, renumbering.rows),
        (coordinates.col, drawing.cols as i64, renumbering.cols),
    ];
    let is_whole_cell = !matches!(coordinates.row, Coordinate::Absent)
        && !matches!(coordinates.col, Coordinate::Absent);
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
            (Coordinate::Number { value, span }, LineShift::All(by)) => {
                edits.push(Edit { span, text: value.saturating_add(by).to_string() });
            }
            (Coordinate::Number { value, span }, LineShift::Last(by))
                if is_whole_cell && value == count =>
            {
                edits.push(Edit { span, text: (value + by).to_string() });
            }
            (Coordinate::Computed, LineShift::All(_)) => {
                is_unknown |= coordinates.is_surely_a_place;
            }
            _ => {}
        }
    }
    let is_certain = !is_unknown && (edits.is_empty() || coordinates.is_surely_a_place);
    is_certain.then_some(edits)
}

/// Makes the edits of one declaration. A line that other levels share is left as it is, and this
/// level gets its own if it can.
fn apply(revision: &mut Revision, decl: &Decl, edits: Vec<Edit>) -> Result<(), String> {
    let document = revision.document;
    let serves_one_level = decl.span.file == document.root && document.levels().len() == 1;
    if edits.is_empty() || revision.owns(decl.span) || serves_one_level {
        for edit in edits {
            revision.replace(edit.span, edit.text);
        }
        return Ok(());
    }
    // Only these lines of a level replace the shared ones. Others would add to them.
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
