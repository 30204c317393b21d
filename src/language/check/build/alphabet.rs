//! In a level that assigns symbols, makes every tile that a cell could be given.
//!
//! The *alphabet* is the symbols that a cell can come to have. The board's tiles are a table with a
//! column for each of them, and a row for each combination of what a cell keeps whatever its
//! symbol.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::builder::LevelBuilder;
use super::tiles::TileSpec;
use crate::base::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::language::check::blueprint::Properties;
use crate::language::check::findings::Findings;
use crate::language::eval::Fault;
use crate::language::model::{
    Expr, ExprKind, Node, Rules, Scalar, Sides, StmtKind, Symbol, TileMap, Value,
};
use crate::language::syntax::ast::Spanned;

/// These bound the table, whose tiles are all made at once. A range in a `tile` line could
/// otherwise give every row a tile for each character of Unicode.
const MAX_SYMBOLS: usize = 4096;
const MAX_TILES: usize = 1 << 20;

/// The symbols that the rules assign.
#[derive(Default)]
struct AssignedSymbols {
    written_out: Vec<Spanned<Symbol>>,
    /// Whether one is worked out, so that it might be any.
    may_be_any: bool,
}

impl AssignedSymbols {
    fn of(rules: &Rules) -> Self {
        let mut assigned = Self::default();
        rules.walk(&mut |node| {
            if let Node::Stmt(stmt) = node
                && let StmtKind::SetSymbol { symbol, .. } = &stmt.kind
            {
                assigned.add(symbol);
            }
        });
        assigned
    }

    fn add(&mut self, symbol: &Expr) {
        match &symbol.kind {
            &ExprKind::Constant(Value::Scalar(Scalar::Symbol(value))) => {
                self.written_out.push(Spanned { value, span: symbol.span });
            }
            ExprKind::If { then, otherwise, .. } => {
                self.add(then);
                self.add(otherwise);
            }
            _ => self.may_be_any = true,
        }
    }
}

/// What a cell keeps when it is given another symbol. Cells that agree in it share a row of tiles.
#[derive(PartialEq, Eq, Hash)]
struct TileRowKey {
    is_gap: bool,
    thin_walls: Sides,
    /// Where the properties that `at` lines give it are written.
    of_at: Vec<Span>,
    /// The symbol that it is drawn with, if there are any such properties to read that.
    drawn: Option<Symbol>,
}

impl TileRowKey {
    fn of(spec: &TileSpec) -> Self {
        Self {
            is_gap: spec.is_gap,
            thin_walls: spec.thin_walls,
            of_at: spec.of_at.iter().map(|prop| prop.span).collect(),
            drawn: if spec.of_at.is_empty() { None } else { Some(spec.drawn) },
        }
    }
}

impl<'a> LevelBuilder<'a> {
    /// Replaces the board's tiles by the whole table. `drawn` has the spec of each tile so far, and
    /// `symbols` are those of the drawing.
    pub fn add_undrawn_tiles(&mut self, drawn: &[TileSpec<'a>], symbols: &[Symbol]) {
        let alphabet = self.alphabet(symbols);
        let mut row_numbers = HashMap::default();
        // The first drawn tile of each row stands for it.
        let mut rows = Vec::new();
        // For each drawn tile, its number in the table.
        let mut numbers = Vec::with_capacity(drawn.len());
        for spec in drawn {
            let row = *row_numbers.entry(TileRowKey::of(spec)).or_insert_with(|| {
                rows.push(spec);
                rows.len() - 1
            });
            // Only the blank of a hex board's gaps is in no column.
            let column = alphabet.binary_search(&spec.symbol).unwrap_or(0);
            numbers.push(row.saturating_mul(alphabet.len()).saturating_add(column));
        }
        if alphabet.len() > MAX_SYMBOLS || rows.len().saturating_mul(alphabet.len()) > MAX_TILES {
            self.report(self.too_many_tiles());
            return;
        }
        self.make_table(&rows, &alphabet);

        let board = &mut self.parts().board;
        let mut map = TileMap::Narrow(Vec::with_capacity(board.topology.area()));
        for index in 0..board.topology.area() {
            map.push(numbers[board.map.get(index)]);
        }
        board.map = map;
        board.alphabet = alphabet;
    }

    fn make_table(&mut self, rows: &[&TileSpec<'a>], alphabet: &[Symbol]) {
        let palette = &self.blueprint.palette;
        let mut specs = Vec::new();
        for &row in rows {
            for &symbol in alphabet {
                let of_symbol = if row.is_gap {
                    Properties::new()
                } else {
                    palette.properties(symbol).collect()
                };
                specs.push(TileSpec { symbol, of_symbol, ..row.clone() });
            }
        }
        // What is wrong with a tile that is not drawn is an error only once a move assigns it.
        let mut silent = Findings::silent();
        silent.failed = self.findings.failed;
        let findings = std::mem::replace(self.findings, silent);
        self.make_tiles(&specs);
        *self.findings = findings;
    }

    /// The symbols that are drawn or may be assigned, in order. It stops just past `MAX_SYMBOLS`.
    fn alphabet(&mut self, drawn: &[Symbol]) -> Vec<Symbol> {
        let blueprint = self.blueprint;
        let assigned = AssignedSymbols::of(&blueprint.rules);
        let mut alphabet: BTreeSet<Symbol> = drawn.iter().copied().collect();
        if blueprint.lattice().is_hex() {
            alphabet.remove(&Symbol::BLANK);
        }
        for Spanned { value: symbol, span } in assigned.written_out {
            if blueprint.palette.names(symbol) {
                alphabet.insert(symbol);
            } else if !alphabet.contains(&symbol) && !blueprint.excused.tile {
                self.report(Fault::NoTile(symbol).at(span).diagnostic(&self.level));
            }
        }
        if assigned.may_be_any {
            for symbol in blueprint.palette.named() {
                if alphabet.insert(symbol) && alphabet.len() > MAX_SYMBOLS {
                    break;
                }
            }
        }
        alphabet.into_iter().collect()
    }

    fn too_many_tiles(&self) -> Diagnostic {
        let message = format!(
            "a level that assigns symbols may have {} symbols, and {} tiles with its `at` lines",
            grouped(MAX_SYMBOLS),
            grouped(MAX_TILES)
        );
        Diagnostic::error(Code::TooLarge, self.blueprint.span, message)
            .help("let the `tile` lines name only the symbols that the rules need")
    }
}
