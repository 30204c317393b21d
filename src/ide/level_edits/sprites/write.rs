//! Puts a sprite into the text: in place of the old one if that is in this file, or else as a new `look`.

use super::sitters::{LookPart, Sitter, WrittenSprite, sitters};
use crate::base::diagnostic::Span;
use crate::ide::document::Document;
use crate::ide::edit::Edit;
use crate::ide::level_edits::passage::{cut_out, indentation, with_its_comments};
use crate::ide::level_edits::rewrite::{Revision, Section};
use crate::language::check::Files;
use crate::language::syntax::INDENT;
use crate::language::syntax::ast::{Decl, DeclKind};

/// The edit that gives a sprite to the sitter with this target, in the level with this index and in
/// all that share its looks. The error is a sentence for the user.
pub fn resprite(
    document: &Document,
    index: usize,
    target: &str,
    sprite: &WrittenSprite,
    files: &mut dyn Files,
) -> Result<Edit, String> {
    let sitters = sitters(document, index)?;
    let sitter = sitters.iter().find(|sitter| sitter.target == target);
    let sitter = sitter.ok_or("This level has no such thing any more.")?;
    let own = sitter.sprite.filter(|part| part.span.file == document.root);
    if sprite.rows.is_empty() {
        let own =
            own.ok_or("This sprite comes through `use`. Draw over it, or change that file.")?;
        return Ok(removal(document, own));
    }

    let candidates = match own {
        Some(own) => vec![in_place_of(document, own, sprite)],
        None => additions(document, index, sitter, sprite),
    };
    let errors = |version: &Document| {
        version
            .checked
            .diagnostics
            .iter()
            .filter(|found| found.is_error())
            .count()
    };
    let mut sound = candidates.into_iter();
    sound
        .find(|edit| errors(&document.edited(edit, files)) <= errors(document))
        .ok_or(format!("`{target}` cannot be given this sprite."))
}

/// The `sprite` property, for a line that has this indentation.
fn property(sprite: &WrittenSprite, indent: &str) -> String {
    let mut text = format!("sprite \"{}\" \"\"\"\n", sprite.colours);
    for row in &sprite.rows {
        text += &format!("{indent}{INDENT}{row}\n");
    }
    format!("{text}{indent}{INDENT}\"\"\"")
}

fn in_place_of(document: &Document, old: LookPart, sprite: &WrittenSprite) -> Edit {
    let indent = indentation(document.text(), old.span.start as usize);
    Edit { span: old.span, text: property(sprite, indent) }
}

fn removal(document: &Document, old: LookPart) -> Edit {
    let is_alone = matches!(&old.look.kind, DeclKind::Look { props, .. } if props.len() == 1);
    let gone = if is_alone { old.look.span } else { old.span };
    let mut text = document.text().to_owned();
    let span = Span::new(document.root, 0..text.len());
    cut_out(&mut text, gone.bytes());
    Edit { span, text }
}

/// Ways to give a sprite to what has none in this file, the best first.
fn additions(
    document: &Document,
    index: usize,
    sitter: &Sitter,
    sprite: &WrittenSprite,
) -> Vec<Edit> {
    let mut edits = Vec::new();
    // A sprite that comes through `use` is overridden for all that share it.
    let target = sitter
        .sprite
        .map_or(sitter.target.as_str(), |used| used.head(document));
    let look = |indent: &str| format!("look {target} {}", property(sprite, indent));
    if let Some(emblem) = sitter.emblem {
        let is_only_its =
            matches!(&emblem.look.kind, DeclKind::Look { targets, .. } if targets.len() == 1);
        if is_only_its && emblem.span.file == document.root {
            edits.push(in_place_of(document, emblem, sprite));
        }
        edits.push(among_the_rules(document, &format!("look {target} label \"\"\n{}", look(""))));
    }
    edits.push(among_the_rules(document, &look("")));

    // Only the level can speak of what it alone declares.
    if let Some(mut revision) = Revision::new(document, index) {
        revision.add_line(Section::Setup, look(revision.indent()));
        edits.push(revision.edit());
    }
    edits
}

/// Adds lines after the last `look` outside the levels, or else after the rules above the first level.
fn among_the_rules(document: &Document, lines: &str) -> Edit {
    let decls = document.program.as_ref().map_or(&[][..], |program| program.decls());
    let is_rule = |decl: &&Decl| !matches!(decl.kind, DeclKind::Level { .. });
    let last_look = decls.iter().rfind(|decl| matches!(decl.kind, DeclKind::Look { .. }));
    let Some(before) = last_look.or(decls.iter().take_while(is_rule).last()) else {
        return document.append(&format!("\n{lines}\n"));
    };
    let end = with_its_comments(document.text(), before.span.bytes()).end;
    Edit { span: document.place(end), text: format!("\n\n{lines}") }
}
