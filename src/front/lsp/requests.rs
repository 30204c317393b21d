//! The answers of `ide`, in the protocol's types.

use std::collections::HashMap;

use lsp_types::{
    CodeActionKind, CompletionItem, CompletionItemKind, DiagnosticSeverity, Hover, HoverContents,
    MarkupContent, MarkupKind, Position, Range, TextEdit,
};
use serde_json::{Value, json};

use super::analysis::{Analysis, Location};
use super::buffers::Buffer;
use super::client::{APPLY_EDIT, Fixes};
use super::positions::{Encoding, Lines};
use super::uri::Uri;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::ide::{self, CompletionKind, QuickFix};
use crate::language::check::Role;
use crate::language::syntax::SavedAs;
use crate::present::render::diagnostic::shortened;

pub fn hover(analysis: &Analysis, position: Position) -> Option<Hover> {
    let hover = ide::hover(&analysis.document, analysis.lines().offset(position))?;
    let text = MarkupContent { kind: MarkupKind::PlainText, value: hover.text };
    Some(Hover {
        contents: HoverContents::Markup(text),
        range: Some(analysis.lines().range(hover.span)),
    })
}

pub fn definition(analysis: &Analysis, position: Position) -> Option<Location> {
    analysis.location(ide::definition(&analysis.document, analysis.lines().offset(position))?)
}

pub fn completions(analysis: &Analysis, position: Position) -> Vec<CompletionItem> {
    let completions = ide::completions(&analysis.document, analysis.lines().offset(position));
    let items = completions.into_iter().map(|completion| CompletionItem {
        label: completion.word,
        kind: Some(item_kind(completion.kind)),
        detail: completion.description,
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
    }
}

/// One edit of the whole buffer, which keeps its line ends. `None` if it has syntax errors.
pub fn formatting(
    analysis: &Analysis,
    buffer: &Buffer,
    encoding: Encoding,
) -> Option<Vec<TextEdit>> {
    let saved_as = SavedAs::detect(buffer.text.as_bytes());
    let text = String::from_utf8(saved_as.encode(&analysis.document.formatted()?)).ok()?;
    if text == buffer.text {
        return Some(Vec::new());
    }
    Some(vec![TextEdit::new(Lines::new(&buffer.text, encoding).whole(), text)])
}

/// Those for the diagnostics on these lines, if `only` is empty or takes in quick fixes.
pub fn quick_fixes(
    analysis: &Analysis,
    asked: Range,
    only: &[CodeActionKind],
    form: Fixes,
) -> Vec<Value> {
    let action = |QuickFix { title, edit, mends }| {
        let Location { uri, range: Range { start, end } } = analysis.location(mends.label.span)?;
        let edit = TextEdit::new(analysis.lines().range(edit.span), edit.replacement.clone());
        let edit = json!({ "changes": HashMap::from([(uri, [edit])]) });
        (start.line <= asked.end.line && asked.start.line <= end.line).then(|| match form {
            Fixes::Edits => json!({
                "title": title,
                "kind": CodeActionKind::QUICKFIX,
                "diagnostics": [converted(analysis, mends).map(|(_, diagnostic)| diagnostic)],
                "edit": edit,
                "isPreferred": true,
            }),
            _ => json!({ "title": title, "command": APPLY_EDIT, "arguments": [edit] }),
        })
    };
    let is_wanted = [CodeActionKind::QUICKFIX, CodeActionKind::EMPTY]
        .iter()
        .any(|kind| only.contains(kind));
    let is_offered = form != Fixes::Never && (only.is_empty() || is_wanted);
    ide::quick_fixes(&analysis.document)
        .filter(|_| is_offered)
        .filter_map(action)
        .collect()
}

/// Each with its file.
pub fn diagnostics(analysis: &Analysis, buffer: &Buffer) -> Vec<(Uri, Value)> {
    let mut all = ide::diagnostics(&analysis.document);
    // What such a text uses may be where this server cannot look.
    all.retain(|found| buffer.uri.is_file() || found.code != Code::UnreadableFile);
    all.iter().filter_map(|found| converted(analysis, found)).collect()
}

fn converted(analysis: &Analysis, found: &Diagnostic) -> Option<(Uri, Value)> {
    let Location { uri, range } = analysis.location(found.label.span)?;
    let related = found.related.iter().filter_map(|label| {
        Some(json!({ "location": analysis.location(label.span)?, "message": label.text }))
    });
    let help = found.help.as_ref().map(|help| format!("\nhelp: {}", shortened(help)));
    let severity = match found.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
    };
    let converted = json!({
        "range": range,
        "severity": severity,
        "code": found.code.name(),
        "source": "maze",
        "message": shortened(&found.message) + &help.unwrap_or_default(),
        "relatedInformation": related.collect::<Vec<_>>(),
    });
    Some((uri, converted))
}
