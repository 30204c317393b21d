//! Gives each level its own copy of the lines that add up, so that one level may change them.

use std::mem::discriminant;

use crate::base::diagnostic::Span;
use crate::ide::document::Document;
use crate::ide::edit::Edit;
use crate::ide::level_edits::canvas::sheet::LevelSheet;
use crate::ide::level_edits::rewrite::Section;
use crate::language::check::Files;
use crate::language::model::Owner;
use crate::language::syntax::ast::{Decl, DeclKind, Prop, PropKind};

/// The document with the shared line at this place, and all of its kind, moved into every level.
/// The error is a sentence for the user.
pub fn unshared(
    document: &Document,
    line: Span,
    files: &mut dyn Files,
) -> Result<Document, String> {
    let source = document.sources.get(line.file);
    let (number, _) = source.line_and_column(line.start as usize);
    let refusal = format!(
        "That would change line {number} of {}, which other levels share. Make this change in the text.",
        source.name
    );
    let mut first = LevelSheet::new(document, 0).map_err(|_| refusal.clone())?;
    let moving = kin_of(&first, line).ok_or(&refusal)?;

    let mut edits = Vec::new();
    for level in 0..document.levels().len() {
        let mut sheet = LevelSheet::new(document, level).map_err(|_| refusal.clone())?;
        // They go first, since the order of links counts.
        for copy in moving
            .iter()
            .flat_map(|decl| copies(&sheet, decl))
            .collect::<Vec<_>>()
        {
            sheet.revision.add_line(Section::Grid, copy);
        }
        edits.push(sheet.revision.edit());
    }
    // One revision gathers the edits of all levels.
    for decl in &moving {
        first.revision.remove_code(decl.span);
    }
    for Edit { span, text } in edits {
        first.revision.replace(span, text);
    }
    let own = document.edited(&first.revision.edit(), files);
    let mut levels = document.levels().iter().zip(own.levels());
    if levels.any(|(old, new)| old.level.is_some() && new.level.is_none()) {
        return Err(refusal);
    }
    Ok(own)
}

/// The root file's shared lines of the same kind as the one at this place, if such can be moved.
fn kin_of<'d>(sheet: &LevelSheet<'d>, line: Span) -> Option<Vec<&'d Decl>> {
    let adds_up = |decl: &&Decl| match decl.kind {
        DeclKind::At { .. } | DeclKind::Link { .. } => true,
        _ => matches!(sheet.owner_of(decl), Some(Owner::Group(_))),
    };
    let mut decls: Vec<&Decl> = sheet.revision.program.decls().iter().filter(adds_up).collect();
    let kind = discriminant(&decls.iter().find(|decl| decl.span == line)?.kind);
    decls.retain(|decl| discriminant(&decl.kind) == kind);
    Some(decls)
}

/// Lines that say in one level what a shared one does. What the level overrides is left out.
fn copies(sheet: &LevelSheet, shared: &Decl) -> Vec<String> {
    let whole = vec![sheet.text(shared.span).to_owned()];
    let DeclKind::At { cells, props } = &shared.kind else { return whole };
    let is_overridden = |cell, prop: &Prop| {
        sheet.revision.own_decls().iter().any(|own| {
            let DeclKind::At { cells, props } = &own.kind else { return false };
            props.iter().any(|own| is_same_property(own, prop))
                && cells.iter().any(|own| sheet.cell_of(own) == sheet.cell_of(cell))
        })
    };
    let mut lines = Vec::new();
    let mut is_whole = true;
    for prop in props {
        let kept = cells.iter().filter(|cell| !is_overridden(*cell, prop));
        let kept: Vec<&str> = kept.map(|cell| sheet.text(cell.span)).collect();
        is_whole &= kept.len() == cells.len();
        if !kept.is_empty() {
            lines.push(format!("at {} {}", kept.join(", "), sheet.text(prop.span)));
        }
    }
    if is_whole { whole } else { lines }
}

/// Whether one of two properties would replace the other.
pub fn is_same_property(one: &Prop, other: &Prop) -> bool {
    use PropKind::{Attribute, Doors, Turns, Wall, WallIf};
    match (&one.kind, &other.kind) {
        (Attribute { name, .. }, Attribute { name: other, .. }) => name.text == other.text,
        (Wall | WallIf(_), Wall | WallIf(_)) | (Doors(_), Doors(_)) | (Turns(_), Turns(_)) => true,
        _ => false,
    }
}
