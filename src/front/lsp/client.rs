//! What the editor says that it can do, and what the server offers it in return.

use lsp_types::request::{self as ask, Request as _};
use lsp_types::{
    CodeLensOptions, CompletionOptions, ExecuteCommandOptions, OneOf, ServerCapabilities,
    TextDocumentSyncKind,
};
use serde_json::Value;

use super::positions::Encoding;
use super::tokens;

/// Applies the edit that is its argument.
pub const APPLY_EDIT: &str = "maze.applyEdit";

/// How a quick fix can be offered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fixes {
    Edits,
    Commands,
    Never,
}

pub struct Client {
    pub encoding: Encoding,
    pub fixes: Fixes,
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
        let (refresh, method) = if has_inlay_hints || !has("/workspace/codeLens") {
            ("/workspace/inlayHint/refreshSupport", ask::InlayHintRefreshRequest::METHOD)
        } else {
            ("/workspace/codeLens/refreshSupport", ask::CodeLensRefresh::METHOD)
        };
        let encodings = serde_json::from_value(find("/general/positionEncodings"));
        Self {
            encoding: Encoding::preferred(encodings.unwrap_or_default()),
            fixes: match () {
                _ if has("/textDocument/codeAction/codeActionLiteralSupport") => Fixes::Edits,
                _ if has("/workspace/applyEdit") => Fixes::Commands,
                _ => Fixes::Never,
            },
            can_watch_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            refresh_costs: has(refresh).then_some(method),
            has_inlay_hints,
        }
    }

    pub fn offer(&self) -> ServerCapabilities {
        let commands =
            ExecuteCommandOptions { commands: vec![APPLY_EDIT.into()], ..Default::default() };
        ServerCapabilities {
            position_encoding: Some(self.encoding.kind()),
            text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
            hover_provider: Some(true.into()),
            definition_provider: Some(OneOf::Left(true)),
            completion_provider: Some(CompletionOptions {
                trigger_characters: Some(vec![".".into()]),
                ..Default::default()
            }),
            code_action_provider: Some(true.into()),
            execute_command_provider: (self.fixes == Fixes::Commands).then_some(commands),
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
