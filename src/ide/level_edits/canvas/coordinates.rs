//! Finds the coordinates that are written in a declaration, such as those of `(2, 3)`.

use std::ops::Range;

use crate::base::diagnostic::{Sources, Span};
use crate::language::syntax::ast::{Decl, DeclKind, ExprKind, PieceBlock};
use crate::language::syntax::token::{Token, TokenKind};

/// A row and a column, or one of them, as the text names them.
pub struct Coordinates {
    pub row: Coordinate,
    pub col: Coordinate,
    /// Places and offsets have one type, so only the text round them tells which they are.
    pub is_surely_a_place: bool,
}

/// How a row or a column is written.
#[derive(Clone, Copy)]
pub enum Coordinate {
    Number {
        value: i64,
        span: Span,
    },
    /// It is worked out from the board or from another cell, as `cols` and `p.row` are.
    Relative,
    /// It is worked out in some other way.
    Computed,
    /// Only the other one is named, as in `p.col == 3`.
    Absent,
}

/// All the coordinates of a declaration but those that are surely offsets. `tokens` are those of
/// its whole file, and `board_maps` the names of the maps whose keys are places.
pub fn coordinates_in(
    sources: &Sources,
    decl: &Decl,
    tokens: &[Token],
    board_maps: &[&str],
) -> Vec<Coordinates> {
    let first = tokens.partition_point(|token| token.span.start < decl.span.start);
    let own = tokens[first..]
        .iter()
        .take_while(|token| decl.span.contains(token.span));
    let is_code = |token: &&Token| !matches!(token.kind, TokenKind::Blank | TokenKind::Comment);
    let tokens = own.filter(is_code).copied().collect();
    let finder = CoordinateFinder { sources, decl, tokens, board_maps };
    // The first token is the declaration's keyword.
    (1..finder.tokens.len())
        .filter_map(|at| finder.cell_at(at).or(finder.comparison_at(at)))
        .collect()
}

/// Looks for coordinates among the tokens of a declaration. Its methods take the index of a token.
struct CoordinateFinder<'s> {
    sources: &'s Sources,
    decl: &'s Decl,
    /// The tokens of the declaration, without blanks and comments.
    tokens: Vec<Token>,
    board_maps: &'s [&'s str],
}

impl CoordinateFinder<'_> {
    /// The text of a token. It is empty past the last one.
    fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| self.sources.text(token.span))
    }

    /// A cell such as `(2, 3)` whose bracket opens here.
    fn cell_at(&self, at: usize) -> Option<Coordinates> {
        if self.tokens[at].kind != TokenKind::Open || self.text(at) != "(" {
            return None;
        }
        let parts = self.parts_of_bracket(at);
        let [.., row, col] = &parts[..] else { return None };
        // What is added or scaled is an offset.
        let is_scaled = self.text(col.end + 1) == "*";
        if is_scaled || matches!(self.text(at - 1), "+" | "-" | "*" | "+=" | "-=") {
            return None;
        }
        Some(Coordinates {
            row: self.coordinate(row.clone()),
            col: self.coordinate(col.clone()),
            is_surely_a_place: self.is_place(at),
        })
    }

    /// A comparison such as `.col == 3` whose field is here.
    fn comparison_at(&self, at: usize) -> Option<Coordinates> {
        let compares = matches!(self.text(at + 1), "==" | "!=" | "<" | "<=" | ">" | ">=");
        if self.text(at - 1) != "." || !compares {
            return None;
        }
        let number = self.number(at + 2)?;
        let (row, col) = match self.text(at) {
            "row" => (number, Coordinate::Absent),
            "col" => (Coordinate::Absent, number),
            _ => return None,
        };
        Some(Coordinates { row, col, is_surely_a_place: !self.has_arithmetic() })
    }

    /// The runs of tokens between the commas of the bracket that opens here.
    fn parts_of_bracket(&self, open: usize) -> Vec<Range<usize>> {
        let mut parts = Vec::new();
        let mut start = open + 1;
        let mut depth = 0;
        for at in open + 1..self.tokens.len() {
            match self.tokens[at].kind {
                TokenKind::Open | TokenKind::OpenArguments => depth += 1,
                TokenKind::Close if depth > 0 => depth -= 1,
                TokenKind::Close => {
                    parts.push(start..at);
                    break;
                }
                TokenKind::Separator if depth == 0 && self.text(at) == "," => {
                    parts.push(start..at);
                    start = at + 1;
                }
                _ => {}
            }
        }
        parts
    }

    fn number(&self, at: usize) -> Option<Coordinate> {
        let value = self.text(at).replace('_', "").parse().ok()?;
        Some(Coordinate::Number { value, span: self.tokens[at].span })
    }

    fn coordinate(&self, mut part: Range<usize>) -> Coordinate {
        if part.len() == 1
            && let Some(number) = self.number(part.start)
        {
            return number;
        }
        if part.any(|at| matches!(self.text(at), "rows" | "cols" | "row" | "col")) {
            Coordinate::Relative
        } else {
            Coordinate::Computed
        }
    }

    /// Whether the cell whose bracket opens here is surely a place on the board.
    fn is_place(&self, at: usize) -> bool {
        let span = self.tokens[at].span;
        match &self.decl.kind {
            _ if self.is_key_of_board_map(at) => true,
            DeclKind::Start(start) => start.cell.span.contains(span),
            DeclKind::At { cells, .. } => cells.iter().any(|cell| cell.span.contains(span)),
            DeclKind::Link { props, .. } => !props.iter().any(|prop| prop.span.contains(span)),
            _ if self.has_arithmetic() => false,
            DeclKind::Goal(_) | DeclKind::Lose { .. } => true,
            DeclKind::Var { domain: Some(domain), .. } => {
                self.sources.text(domain.base.span) == "cell"
            }
            DeclKind::Piece(piece) => self.starts_cell_variable(&piece.block, span),
            DeclKind::Pieces(group) => self.starts_cell_variable(&group.block, span),
            _ => matches!(self.text(at - 1), "==" | "!="),
        }
    }

    /// Whether the cell whose bracket opens here is a whole key of one of `board_maps`, in its start
    /// or as in `m[(1, 2)]`.
    fn is_key_of_board_map(&self, at: usize) -> bool {
        if self.text(at - 1) == "[" {
            return self.board_maps.contains(&self.text(at.wrapping_sub(2)));
        }
        let DeclKind::Var { name, value, .. } = &self.decl.kind else { return false };
        let ExprKind::MapStart(entries) = &value.kind else { return false };
        let start = self.tokens[at].span.start;
        self.board_maps.contains(&name.text.as_str())
            && entries
                .binary_search_by_key(&start, |entry| entry.key.span.start)
                .is_ok()
    }

    /// Whether a span is in the start value of a piece's variable whose domain is `cell`.
    fn starts_cell_variable(&self, block: &PieceBlock, span: Span) -> bool {
        let mut vars = block.vars.iter();
        vars.any(|var| {
            var.value.span.contains(span) && self.sources.text(var.domain.base.span) == "cell"
        })
    }

    /// Whether anything is added or subtracted. If so, what is compared may be an offset.
    fn has_arithmetic(&self) -> bool {
        (0..self.tokens.len()).any(|at| matches!(self.text(at), "+" | "-"))
    }
}
