//! The answers of `ide`, in the protocol's types.

use lsp_types::{
    CodeAction, CodeActionKind, CompletionItem, CompletionItemKind, CompletionOptions,
    DiagnosticRelatedInformation, DiagnosticSeverity, Hover, HoverContents, Location,
    MarkupContent, MarkupKind, NumberOrString, Position, Range, TextEdit, Uri, WorkspaceEdit,
};

use super::analysis::Analysis;
use super::buffers::Buffer;
use super::positions::{Encoding, Lines};
use crate::check::Role;
use crate::diagnostic::{Diagnostic, Severity};
use crate::ide::{self, CompletionKind, QuickFix};
use crate::render::diagnostic::shortened;
use crate::syntax::SavedAs;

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

pub fn completion_options() -> CompletionOptions {
    CompletionOptions { trigger_characters: Some(vec![".".into()]), ..CompletionOptions::default() }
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

/// Those for the diagnostics on these lines.
pub fn quick_fixes(analysis: &Analysis, asked: Range) -> Vec<CodeAction> {
    let action = |QuickFix { title, edit, mends }| {
        let (uri, diagnostic) = converted(analysis, mends)?;
        let Range { start, end } = diagnostic.range;
        let edit = TextEdit::new(analysis.lines().range(edit.span), edit.replacement.clone());
        (start.line <= asked.end.line && asked.start.line <= end.line).then(|| CodeAction {
            title,
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![diagnostic]),
            edit: Some(WorkspaceEdit::new([(uri, vec![edit])].into())),
            is_preferred: Some(true),
            ..CodeAction::default()
        })
    };
    ide::quick_fixes(&analysis.document).filter_map(action).collect()
}

/// Each with its file.
pub fn diagnostics(analysis: &Analysis) -> Vec<(Uri, lsp_types::Diagnostic)> {
    let all = ide::diagnostics(&analysis.document);
    all.iter().filter_map(|found| converted(analysis, found)).collect()
}

fn converted(analysis: &Analysis, found: &Diagnostic) -> Option<(Uri, lsp_types::Diagnostic)> {
    let Location { uri, range } = analysis.location(found.label.span)?;
    let related = found.related.iter().filter_map(|label| {
        let location = analysis.location(label.span)?;
        Some(DiagnosticRelatedInformation { location, message: label.text.clone() })
    });
    let help = found.help.as_ref().map(|help| format!("\nhelp: {}", shortened(help)));
    let converted = lsp_types::Diagnostic {
        range,
        severity: Some(match found.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
        }),
        code: Some(NumberOrString::String(found.code.name().into())),
        source: Some("maze".into()),
        message: shortened(&found.message) + &help.unwrap_or_default(),
        related_information: Some(related.collect()),
        ..Default::default()
    };
    Some((uri, converted))
}
