//! In a level that assigns symbols, makes every tile that a cell could be given.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::builder::LevelBuilder;
use super::tiles::Kind;
use crate::base::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::language::check::findings::Findings;
use crate::language::eval::Fault;
use crate::language::model::{Expr, ExprKind, Node, Scalar, StmtKind, Symbol, TileMap, Value};

const MAX_LETTERS: usize = 4096;
const MAX_TILES: usize = 1 << 20;

/// The symbols that the rules assign.
#[derive(Default)]
struct Assigned {
    written_out: Vec<(Symbol, Span)>,
    /// Whether one is worked out, so that it might be any.
    may_be_any: bool,
}

impl Assigned {
    fn note(&mut self, symbol: &Expr) {
        match &symbol.kind {
            ExprKind::Constant(Value::Scalar(Scalar::Symbol(value))) => {
                self.written_out.push((*value, symbol.span));
            }
            ExprKind::If { then, otherwise, .. } => {
                [then, otherwise].into_iter().for_each(|arm| self.note(arm));
            }
            _ => self.may_be_any = true,
        }
    }
}

impl<'a> LevelBuilder<'a> {
    /// `drawn` has a kind for each of the board's tiles, and `symbols` those of its drawing.
    pub fn add_undrawn_tiles(&mut self, drawn: &[Kind<'a>], symbols: &[Symbol]) {
        let alphabet = self.alphabet(symbols);
        let mut rows = HashMap::default();
        let mut models = Vec::new();
        let row_of = |kind: &Kind<'a>| {
            let given: Vec<Span> = kind.of_at.iter().map(|prop| prop.span).collect();
            let key =
                (kind.is_gap, kind.thin_walls, (!given.is_empty()).then_some(kind.drawn), given);
            *rows.entry(key).or_insert_with(|| {
                models.push(kind.clone());
                models.len() - 1
            })
        };
        let drawn_rows: Vec<usize> = drawn.iter().map(row_of).collect();
        if alphabet.len() > MAX_LETTERS || models.len().saturating_mul(alphabet.len()) > MAX_TILES {
            return self.report(self.too_many_tiles());
        }
        let renumber = |(kind, row): (&Kind, usize)| {
            row * alphabet.len() + alphabet.binary_search(&kind.symbol).unwrap_or(0)
        };
        let numbers: Vec<usize> = drawn.iter().zip(drawn_rows).map(renumber).collect();
        let palette = &self.blueprint.palette;
        let of = |model: &Kind<'a>, symbol: Symbol| {
            let props = palette.properties(symbol.number()).filter(|_| !model.is_gap);
            Kind { symbol, of_symbol: props.into_iter().flatten().collect(), ..model.clone() }
        };
        let kinds: Vec<Kind> = models
            .iter()
            .flat_map(|model| alphabet.iter().map(|&symbol| of(model, symbol)))
            .collect();
        // What is wrong with a tile that is not drawn is an error only once a move assigns it.
        let mut quiet = Findings::silent();
        quiet.failed = self.findings.failed;
        let heard = std::mem::replace(self.findings, quiet);
        self.make_tiles(&kinds, true);
        *self.findings = heard;

        let board = &mut self.parts().board;
        let mut map = TileMap::Narrow(Vec::with_capacity(board.topology.area()));
        for index in 0..board.topology.area() {
            map.push(numbers[board.map.get(index)]);
        }
        (board.map, board.alphabet) = (map, alphabet);
    }

    /// Stops just past `MAX_LETTERS`.
    fn alphabet(&mut self, drawn: &[Symbol]) -> Vec<Symbol> {
        let blueprint = self.blueprint;
        let mut assigned = Assigned::default();
        blueprint.rules.walk(&mut |node| {
            if let Node::Stmt(stmt) = node
                && let StmtKind::SetSymbol { symbol, .. } = &stmt.kind
            {
                assigned.note(symbol);
            }
        });
        let is_cell =
            |symbol: &Symbol| *symbol != Symbol::BLANK || !blueprint.rules.lattice.is_hex();
        let mut alphabet: BTreeSet<Symbol> = drawn.iter().copied().filter(is_cell).collect();
        for (symbol, span) in assigned.written_out {
            if blueprint.palette.names(symbol) {
                alphabet.insert(symbol);
            } else if !alphabet.contains(&symbol) && !blueprint.excused.tile {
                self.report(Fault::NoTile(symbol).at(span).diagnostic(&self.level));
            }
        }
        for symbol in blueprint.palette.named().take_while(|_| assigned.may_be_any) {
            if alphabet.insert(symbol) && alphabet.len() > MAX_LETTERS {
                break;
            }
        }
        alphabet.into_iter().collect()
    }

    fn too_many_tiles(&self) -> Diagnostic {
        let message = format!(
            "a level that assigns symbols may have {} symbols, and {} tiles with its `at` lines",
            grouped(MAX_LETTERS),
            grouped(MAX_TILES)
        );
        Diagnostic::error(Code::TooLarge, self.blueprint.span, message)
            .help("let the `tile` lines name only the symbols that the rules need")
    }
}
