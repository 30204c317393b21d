//! What the editor says that it can do, and what the server offers it in return.

use lsp_types::request::{self as ask, Request as _};
use lsp_types::{
    CodeLensOptions, CompletionOptions, ExecuteCommandOptions, OneOf, ServerCapabilities,
    TextDocumentSyncKind,
};
use serde_json::Value;

use super::positions::ColumnUnit;
use super::tokens;

/// Applies the edit that is its argument.
pub const APPLY_EDIT: &str = "maze.applyEdit";

/// How a quick fix can be offered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FixSupport {
    /// As an edit, which the editor applies itself.
    Edits,
    /// As a command, on which the server asks the editor to apply the edit.
    Commands,
    Never,
}

/// What the editor can do, as far as it matters here.
pub struct Client {
    pub unit: ColumnUnit,
    pub fixes: FixSupport,
    pub can_watch_files: bool,
    /// The request that makes it ask for the costs again, if it takes one.
    pub refresh_costs: Option<&'static str>,
    has_inlay_hints: bool,
}

impl Client {
    /// Each capability is read alone, so that one which is malformed costs no other.
    pub fn new(capabilities: &Value) -> Self {
        let find = |path| capabilities.pointer(path).cloned().unwrap_or_default();
        let has = |path| !matches!(find(path), Value::Null | Value::Bool(false));
        let has_inlay_hints = has("/textDocument/inlayHint");
        let refresh_costs = if has_inlay_hints || !has("/workspace/codeLens") {
            has("/workspace/inlayHint/refreshSupport")
                .then_some(ask::InlayHintRefreshRequest::METHOD)
        } else {
            has("/workspace/codeLens/refreshSupport").then_some(ask::CodeLensRefresh::METHOD)
        };
        let fixes = if has("/textDocument/codeAction/codeActionLiteralSupport") {
            FixSupport::Edits
        } else if has("/workspace/applyEdit") {
            FixSupport::Commands
        } else {
            FixSupport::Never
        };
        let units = serde_json::from_value(find("/general/positionEncodings"));
        Self {
            unit: ColumnUnit::preferred(units.unwrap_or_default()),
            fixes,
            can_watch_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            refresh_costs,
            has_inlay_hints,
        }
    }

    /// What the server tells this editor that it can do.
    pub fn offer(&self) -> ServerCapabilities {
        let commands =
            ExecuteCommandOptions { commands: vec![APPLY_EDIT.into()], ..Default::default() };
        ServerCapabilities {
            position_encoding: Some(self.unit.kind()),
            text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
            hover_provider: Some(true.into()),
            definition_provider: Some(OneOf::Left(true)),
            completion_provider: Some(CompletionOptions {
                trigger_characters: Some(vec![".".into(), "\"".into()]),
                ..Default::default()
            }),
            code_action_provider: Some(true.into()),
            execute_command_provider: (self.fixes == FixSupport::Commands).then_some(commands),
            document_formatting_provider: Some(OneOf::Left(true)),
            semantic_tokens_provider: Some(tokens::options().into()),
            inlay_hint_provider: Some(OneOf::Left(true)),
            // The best cost is shown one way or the other, and not twice.
            code_lens_provider: (!self.has_inlay_hints)
                .then_some(CodeLensOptions { resolve_provider: None }),
            ..ServerCapabilities::default()
        }
    }
}
