//! The answers of `ide`, in the protocol's types.

use std::collections::HashMap;

use lsp_types::{
    CodeActionKind, CompletionItem, CompletionItemKind, DiagnosticSeverity, Hover, HoverContents,
    MarkupContent, MarkupKind, Position, Range, TextEdit,
};
use serde_json::{Value, json};

use super::buffers::Buffer;
use super::checked_buffer::{CheckedBuffer, Location};
use super::client::{APPLY_EDIT, FixSupport};
use super::positions::{ColumnUnit, LineMap};
use super::uri::Uri;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::ide::{self, CompletionKind, QuickFix};
use crate::language::check::Role;
use crate::language::syntax::SavedAs;
use crate::present::render::diagnostic::shortened;

pub fn hover(checked: &CheckedBuffer, position: Position) -> Option<Hover> {
    let hover = ide::hover(&checked.document, checked.lines().offset(position))?;
    let text = MarkupContent { kind: MarkupKind::PlainText, value: hover.text };
    Some(Hover {
        contents: HoverContents::Markup(text),
        range: Some(checked.lines().range(hover.span)),
    })
}

pub fn definition(checked: &CheckedBuffer, position: Position) -> Option<Location> {
    let span = ide::definition(&checked.document, checked.lines().offset(position))?;
    checked.location(span)
}

pub fn completions(checked: &CheckedBuffer, position: Position) -> Vec<CompletionItem> {
    let found = ide::completions(&checked.document, checked.lines().offset(position), &[]);
    let typed = checked.lines().range(found.typed);
    let items = found
        .words
        .into_iter()
        .enumerate()
        .map(|(rank, completion)| CompletionItem {
            text_edit: Some(TextEdit::new(typed, completion.word.clone()).into()),
            label: completion.word,
            kind: Some(item_kind(completion.kind)),
            detail: completion.description,
            sort_text: Some(format!("{rank:06}")),
            ..CompletionItem::default()
        });
    items.collect()
}

fn item_kind(kind: CompletionKind) -> CompletionItemKind {
    match kind {
        CompletionKind::Declared(_) => CompletionItemKind::VARIABLE,
        CompletionKind::BuiltIn(Role::Function | Role::Quantifier) => CompletionItemKind::FUNCTION,
        CompletionKind::BuiltIn(Role::Field) => CompletionItemKind::FIELD,
        CompletionKind::BuiltIn(Role::Value | Role::Domain | Role::Type)
        | CompletionKind::Keyword => CompletionItemKind::KEYWORD,
        CompletionKind::Constant => CompletionItemKind::CONSTANT,
        CompletionKind::File => CompletionItemKind::FILE,
    }
}

/// One edit of the whole buffer, which keeps its line ends. `None` if it has syntax errors.
pub fn formatting(
    checked: &CheckedBuffer,
    buffer: &Buffer,
    unit: ColumnUnit,
) -> Option<Vec<TextEdit>> {
    let saved_as = SavedAs::detect(buffer.text.as_bytes());
    let formatted = checked.document.formatted()?;
    let text = String::from_utf8(saved_as.encode(&formatted)).ok()?;
    if text == buffer.text {
        return Some(Vec::new());
    }
    Some(vec![TextEdit::new(LineMap::new(&buffer.text, unit).whole(), text)])
}

/// The fixes for the diagnostics on the `asked` lines. `only` has the kinds of action that the
/// client wants, or is empty if it wants all.
pub fn quick_fixes(
    checked: &CheckedBuffer,
    asked: Range,
    only: &[CodeActionKind],
    support: FixSupport,
) -> Vec<Value> {
    let is_wanted = only.is_empty()
        || only.contains(&CodeActionKind::QUICKFIX)
        || only.contains(&CodeActionKind::EMPTY);
    if support == FixSupport::Never || !is_wanted {
        return Vec::new();
    }
    let mut actions = Vec::new();
    for QuickFix { title, edit, mends } in ide::quick_fixes(&checked.document) {
        let Some(Location { uri, range }) = checked.location(mends.label.span) else { continue };
        if range.start.line > asked.end.line || range.end.line < asked.start.line {
            continue;
        }
        let edit = TextEdit::new(checked.lines().range(edit.span), edit.replacement.clone());
        let edit = json!({ "changes": HashMap::from([(uri, [edit])]) });
        actions.push(if support == FixSupport::Edits {
            json!({
                "title": title,
                "kind": CodeActionKind::QUICKFIX,
                "diagnostics": [converted(checked, mends).map(|converted| converted.json)],
                "edit": edit,
                "isPreferred": true,
            })
        } else {
            json!({ "title": title, "command": APPLY_EDIT, "arguments": [edit] })
        });
    }
    actions
}

/// A diagnostic as the protocol has it, and the file in which it is to be shown.
pub struct PlacedDiagnostic {
    pub uri: Uri,
    pub json: Value,
}

/// The diagnostics of a buffer, and of the files that it uses.
pub fn diagnostics(checked: &CheckedBuffer, buffer: &Buffer) -> Vec<PlacedDiagnostic> {
    let mut all = ide::diagnostics(&checked.document);
    if !buffer.uri.is_file() {
        // What such a text uses may be where this server cannot look.
        all.retain(|found| found.code != Code::UnreadableFile);
    }
    all.iter().filter_map(|found| converted(checked, found)).collect()
}

fn converted(checked: &CheckedBuffer, found: &Diagnostic) -> Option<PlacedDiagnostic> {
    let Location { uri, range } = checked.location(found.label.span)?;
    let related = found.related.iter().filter_map(|label| {
        Some(json!({ "location": checked.location(label.span)?, "message": label.text }))
    });
    let help = found.help.as_ref().map(|help| format!("\nhelp: {}", shortened(help)));
    let severity = match found.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
    };
    let json = json!({
        "range": range,
        "severity": severity,
        "code": found.code.name(),
        "source": "maze",
        "message": shortened(&found.message) + &help.unwrap_or_default(),
        "relatedInformation": related.collect::<Vec<_>>(),
    });
    Some(PlacedDiagnostic { uri, json })
}
