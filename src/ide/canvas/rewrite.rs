//! Puts a changed drawing into the text.

use super::change::Change;
use crate::check::{Draft, Files, Program};
use crate::diagnostic::Span;
use crate::ide::document::Document;
use crate::ide::edit::Edit;
use crate::model::{Drawing, Symbol};
use crate::syntax::INDENT;
use crate::syntax::ast::DeclKind;
use crate::syntax::token::TokenKind;

/// The new text is read back, so it means just what was drawn. The error is a sentence for the user.
pub fn redraw(
    document: &Document,
    level: usize,
    change: &Change,
    files: &mut dyn Files,
) -> Result<Edit, String> {
    let checked = document.levels().get(level);
    let draft = checked
        .and_then(|checked| checked.draft.as_deref())
        .filter(|draft| draft.drawing.area() > 0);
    let (Some(program), Some(checked), Some(draft)) = (&document.program, checked, draft) else {
        return Err("This level has no grid that can be read.".into());
    };
    let drawing = change.made_to(draft)?;
    let edit = in_place(document, (program, checked.span), |indent| draft.write(&drawing, indent));
    let edited = document.edited(&edit, files);
    match edited.levels().get(level).and_then(|checked| checked.draft.as_deref()) {
        Some(read) if shows(read, &drawing) => Ok(edit),
        _ => Err(why_unwritable(&drawing).into()),
    }
}

/// A level that only shares a grid gets its own, so that no other level changes.
fn in_place(
    document: &Document,
    (program, level): (&Program, Span),
    grid: impl Fn(&str) -> String,
) -> Edit {
    let own = program.own_decls(level);
    let mut decls = own.unwrap_or(program.decls()).iter();
    if let Some(decl) = decls.find(|decl| matches!(decl.kind, DeclKind::Grid(_))) {
        let line = document.sources.get(document.root).line_around(decl.span.start as usize);
        let line = &document.text()[line];
        return Edit { span: decl.span, text: grid(&line[..line.len() - line.trim_start().len()]) };
    }
    let mut tokens =
        document.tokens().iter().filter(|token| own.is_some() && level.contains(token.span));
    match tokens.find(|token| token.kind == TokenKind::OpenBlock) {
        Some(brace) => {
            let rest = &document.text()[brace.span.end as usize..];
            let line_end = if rest.starts_with('\n') { "" } else { "\n" };
            let text = format!("\n{INDENT}{}{line_end}", grid(INDENT));
            Edit { span: document.place(brace.span.end as usize), text }
        }
        None => document.append(&format!("\n{}\n", grid(""))),
    }
}

/// A hex board is as large as its cells reach, so there blanks do not count.
fn shows(read: &Draft, wanted: &Drawing) -> bool {
    let lattice = read.blueprint.lattice();
    let symbols = |drawing: &Drawing| -> Vec<Symbol> {
        let all = (0..drawing.area()).map(|cell| drawing.symbol_at(cell));
        all.filter(|symbol| !symbol.is_gap_in(lattice)).collect()
    };
    let read = &read.drawing;
    symbols(read) == symbols(wanted)
        && read.thin_walls == wanted.thin_walls
        && (lattice.is_hex() || (read.rows, read.cols) == (wanted.rows, wanted.cols))
}

fn why_unwritable(drawing: &Drawing) -> &'static str {
    let has_blank = (0..drawing.area()).any(|cell| drawing.symbol_at(cell) == Symbol::BLANK);
    match () {
        _ if !drawing.thin_walls.is_empty() => {
            "A grid with thin walls has room for only one character in a cell."
        }
        _ if has_blank => {
            "A grid cannot be written with those blanks: it has none among words, and no whole line of them at its edge."
        }
        _ => "A grid cannot be written with that symbol there.",
    }
}
