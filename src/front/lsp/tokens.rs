//! Semantic tokens: highlights as the protocol packs them, each counted from the one before.

use lsp_types::{
    Position, SemanticToken, SemanticTokenType as Type, SemanticTokens, SemanticTokensFullOptions,
    SemanticTokensLegend, SemanticTokensOptions,
};

use super::checked_buffer::CheckedBuffer;
use crate::ide::{self, HighlightKind};

/// The types of tokens. A token names its type by an index into this.
const LEGEND: [Type; 9] = [
    Type::KEYWORD,
    Type::VARIABLE,
    Type::FUNCTION,
    Type::TYPE,
    Type::NUMBER,
    Type::STRING,
    Type::ENUM_MEMBER,
    Type::COMMENT,
    Type::OPERATOR,
];

pub fn options() -> SemanticTokensOptions {
    let legend = SemanticTokensLegend { token_types: LEGEND.into(), token_modifiers: Vec::new() };
    SemanticTokensOptions {
        legend,
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..SemanticTokensOptions::default()
    }
}

pub fn semantic_tokens(checked: &CheckedBuffer) -> SemanticTokens {
    let document = &checked.document;
    let lines = checked.lines();
    let mut data = Vec::new();
    let mut last = Position::default();
    for highlight in ide::highlights(document) {
        // Not every client takes a token that spans lines.
        for range in lines.ranges_by_line(highlight.span) {
            let start = range.start;
            // A column counts from the last token only if that is on the same line.
            let origin = if start.line == last.line { last.character } else { 0 };
            data.push(SemanticToken {
                delta_line: start.line - last.line,
                delta_start: start.character - origin,
                length: range.end.character - start.character,
                token_type: number_in_legend(highlight.kind),
                token_modifiers_bitset: 0,
            });
            last = start;
        }
    }
    SemanticTokens { result_id: None, data }
}

fn number_in_legend(kind: HighlightKind) -> u32 {
    let kind = match kind {
        HighlightKind::Keyword => Type::KEYWORD,
        HighlightKind::Variable => Type::VARIABLE,
        HighlightKind::Function => Type::FUNCTION,
        HighlightKind::Type => Type::TYPE,
        HighlightKind::Number => Type::NUMBER,
        HighlightKind::Quoted => Type::STRING,
        HighlightKind::Constant => Type::ENUM_MEMBER,
        HighlightKind::Comment => Type::COMMENT,
        HighlightKind::Operator => Type::OPERATOR,
    };
    LEGEND
        .iter()
        .position(|known| *known == kind)
        .expect("the legend has every kind") as u32
}
