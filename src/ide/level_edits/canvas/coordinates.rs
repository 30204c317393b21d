//! Finds the coordinates that are written in a declaration, such as those of `(2, 3)`.

use std::ops::Range;

use crate::base::diagnostic::{Sources, Span};
use crate::language::check::span_within;
use crate::language::model::Cell;
use crate::language::syntax::ast::{Decl, DeclKind, ExprKind, PieceBlock, Prop, PropKind};
use crate::language::syntax::token::{Token, TokenKind};

/// A row and a column, or one of them, as the text names them.
pub struct Coordinates {
    /// That of a whole cell has its brackets.
    pub span: Span,
    pub floor: Coordinate,
    pub row: Coordinate,
    pub col: Coordinate,
    /// Places and offsets have one type, so only the text round them tells which they are.
    pub is_surely_a_place: bool,
}

impl Coordinates {
    /// Whether they are those of a cell, and surely of one on the board.
    pub fn is_place(&self) -> bool {
        let is_named = |coordinate| !matches!(coordinate, Coordinate::Absent);
        self.is_surely_a_place && is_named(self.row) && is_named(self.col)
    }

    /// The cell, with the coordinates of `rest` for those that are not written as numbers.
    pub fn cell_or(&self, rest: Cell) -> Cell {
        let or = |coordinate, rest| match coordinate {
            Coordinate::Number { value, .. } => value,
            _ => rest,
        };
        Cell::new(or(self.row, rest.row), or(self.col, rest.col))
            .on_floor(or(self.floor, rest.floor))
    }
}

/// What is known of a puzzle's names, to tell its places from its offsets.
#[derive(Default)]
pub struct PlaceNames<'d> {
    /// The maps whose keys are places.
    pub maps: Vec<&'d str>,
    /// The variables and `def`s that hold places.
    pub values: Vec<&'d str>,
    /// Whatever is added to something.
    pub offsets: Vec<&'d str>,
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

/// All the coordinates among the `tokens` of a declaration but those that are surely offsets.
pub fn coordinates_in(
    sources: &Sources,
    decl: &Decl,
    tokens: &[Token],
    names: &PlaceNames,
) -> Vec<Coordinates> {
    let is_code = |token: &&Token| !matches!(token.kind, TokenKind::Blank | TokenKind::Comment);
    let tokens = tokens.iter().filter(is_code).copied().collect();
    let finder = CoordinateFinder { sources, decl, tokens, names };
    // The first token is the declaration's keyword.
    (1..finder.tokens.len())
        .filter_map(|at| finder.cell_at(at).or(finder.comparison_at(at)))
        .collect()
}

/// The cells among the arguments of some written moves, such as `slide((3, 1), E)`.
pub fn coordinates_in_moves(sources: &Sources, moves: Span) -> Vec<Coordinates> {
    let text = sources.text(moves);
    let mut found = Vec::new();
    for (open, _) in text.match_indices('(') {
        // Any other bracket opens a move's arguments.
        let is_argument = text[..open].trim_end().ends_with(['(', ',', '>']);
        let Some(length) = text[open..].find(')').filter(|_| is_argument) else { continue };
        let mut numbers = Vec::new();
        let mut start = open + 1;
        for part in text[start..open + length].split(',') {
            let digits = start + part.len() - part.trim_start().len();
            let span = span_within(moves, digits..digits + part.trim().len());
            numbers.push(
                part.trim()
                    .parse()
                    .ok()
                    .map(|value| Coordinate::Number { value, span }),
            );
            start += part.len() + 1;
        }
        let (floor, row, col) = match numbers[..] {
            [Some(row), Some(col)] => (Coordinate::Absent, row, col),
            [Some(floor), Some(row), Some(col)] => (floor, row, col),
            _ => continue,
        };
        let span = span_within(moves, open..open + length + 1);
        found.push(Coordinates { span, floor, row, col, is_surely_a_place: true });
    }
    found
}

/// Looks for coordinates among the tokens of a declaration. Its methods take the index of a token.
struct CoordinateFinder<'s> {
    sources: &'s Sources,
    decl: &'s Decl,
    /// The tokens of the declaration, without blanks and comments.
    tokens: Vec<Token>,
    names: &'s PlaceNames<'s>,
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
        let [floors @ .., row, col] = &parts[..] else { return None };
        // What is added or scaled is an offset.
        let is_scaled = self.text(col.end + 1) == "*";
        if is_scaled || matches!(self.text(at - 1), "+" | "-" | "*" | "+=" | "-=") {
            return None;
        }
        Some(Coordinates {
            span: self.tokens[at].span.to(self.tokens.get(col.end)?.span),
            floor: floors
                .first()
                .map_or(Coordinate::Absent, |floor| self.coordinate(floor.clone())),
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
        Some(Coordinates {
            span: self.tokens[at].span,
            floor: Coordinate::Absent,
            row,
            col,
            is_surely_a_place: !self.has_arithmetic(),
        })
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
            DeclKind::At { props, .. } => !props.iter().any(|prop| self.may_be_offset(prop, span)),
            DeclKind::Goal(goal) if matches!(goal.kind, ExprKind::Cell(_)) => true,
            DeclKind::Def { name, .. } if self.names.values.contains(&name.text.as_str()) => true,
            DeclKind::Link { props, .. } => !props.iter().any(|prop| prop.span.contains(span)),
            _ if self.has_arithmetic() => false,
            DeclKind::Goal(_) | DeclKind::Lose { .. } | DeclKind::Expect(_) => true,
            DeclKind::Var { name, .. } => self.names.values.contains(&name.text.as_str()),
            DeclKind::Piece(piece) => self.starts_cell_variable(&piece.block, span),
            DeclKind::Pieces(group) => self.starts_cell_variable(&group.block, span),
            _ => matches!(self.text(at - 1), "==" | "!="),
        }
    }

    /// Whether a span is in a property, other than an attribute that is never added to anything.
    fn may_be_offset(&self, prop: &Prop, span: Span) -> bool {
        let is_place = matches!(&prop.kind,
            PropKind::Attribute { name, .. } if !self.names.offsets.contains(&name.text.as_str()));
        prop.span.contains(span) && !is_place
    }

    /// Whether the cell whose bracket opens here is a whole key of a map of places, in its start or
    /// as in `m[(1, 2)]`.
    fn is_key_of_board_map(&self, at: usize) -> bool {
        if self.text(at - 1) == "[" {
            return self.names.maps.contains(&self.text(at.wrapping_sub(2)));
        }
        let DeclKind::Var { name, value, .. } = &self.decl.kind else { return false };
        let ExprKind::MapStart(entries) = &value.kind else { return false };
        let start = self.tokens[at].span.start;
        self.names.maps.contains(&name.text.as_str())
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
