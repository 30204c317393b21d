//! Semantic tokens: the grammar's own view of a file, for colouring.

use lsp_types::{
    SemanticToken, SemanticTokenType as Type, SemanticTokens, SemanticTokensFullOptions,
    SemanticTokensLegend, SemanticTokensOptions,
};

use super::document::Document;
use crate::diagnostic::Span;
use crate::syntax::{TokenKind, tokens};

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

pub fn semantic_tokens(document: &Document) -> SemanticTokens {
    let (lines, mut data, mut last) =
        (document.lines(document.root), Vec::new(), lsp_types::Position::default());
    for token in tokens(&document.sources, document.root).0 {
        let kind = match token.kind {
            TokenKind::Keyword => Type::KEYWORD,
            TokenKind::Name => name_type(document, token.span),
            TokenKind::Number => Type::NUMBER,
            TokenKind::Quoted | TokenKind::Picture(_) => Type::STRING,
            TokenKind::Constant => Type::ENUM_MEMBER,
            TokenKind::Comment => Type::COMMENT,
            TokenKind::Operator => Type::OPERATOR,
            _ => continue,
        };
        let token_type = LEGEND.iter().position(|known| *known == kind).unwrap_or(0) as u32;
        // Not every client takes a token that spans lines.
        let mut start = token.span.start as usize;
        for part in document.sources.text(token.span).split('\n') {
            let (from, to) = (lines.position(start), lines.position(start + part.len()));
            start += part.len() + 1;
            if !part.is_empty() && from >= last {
                let delta_start =
                    from.character - if from.line == last.line { last.character } else { 0 };
                let length = to.character - from.character;
                data.push(SemanticToken {
                    delta_line: from.line - last.line,
                    delta_start,
                    length,
                    token_type,
                    token_modifiers_bitset: 0,
                });
                last = from;
            }
        }
    }
    SemanticTokens { result_id: None, data }
}

fn name_type(document: &Document, span: Span) -> Type {
    let mentions = &document.checked.mentions;
    let about = mentions
        .binary_search_by_key(&span, |mention| mention.span)
        .map(|index| mentions[index].about.as_str());
    let is_called = document.sources.get(span.file).text[span.end as usize..].starts_with('(');
    match about.map(|about| about.split(' ').next().unwrap_or_default()) {
        Ok("def" | "action" | "move") => Type::FUNCTION,
        _ if is_called => Type::FUNCTION,
        Ok("enum") => Type::TYPE,
        Err(_)
            if ["int", "bool", "dir", "compass", "turn", "cell", "symbol", "piece"]
                .contains(&document.sources.text(span)) =>
        {
            Type::TYPE
        }
        _ => Type::VARIABLE,
    }
}
