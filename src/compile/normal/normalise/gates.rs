//! Writes out the conditions of `wall if`.
//!
//! These expressions may read a gate that the evaluator would not. An error in it then only leaves
//! the state to the evaluator, which has the last word.

use std::collections::{BTreeMap, BTreeSet};

use super::normaliser::Normaliser;
use crate::compile::normal::tree::{Barrier, Binder, Domain, Expr, ExprKind, Stmt};
use crate::language::model::{self, Dir, Gate, Level, Node, Part, Scalar, Set, TileSet, Type};

/// Cells whose gates have one condition.
enum GatedCells {
    /// The tiles with this condition, in which `symbol` is the tile's own.
    Tiles { condition: usize },
    /// Cells that `at` has given a gate, in which `symbol` stays as it was drawn.
    Fixed { gate: Gate, cells: Set },
}

/// All the cells of a level that are or may become gates.
fn gated_cells(level: &Level) -> Vec<GatedCells> {
    let board = &level.board;
    let mut conditions = BTreeSet::new();
    let mut of_single_cells = BTreeSet::new();
    for tile in &board.tiles {
        let Some(gate) = board.gate_of(tile) else { continue };
        conditions.insert(gate.condition);
        if gate.symbol != tile.symbol {
            of_single_cells.insert(gate.condition);
        }
    }
    let of_tiles = conditions.difference(&of_single_cells);
    let mut all: Vec<_> = of_tiles.map(|&condition| GatedCells::Tiles { condition }).collect();
    if of_single_cells.is_empty() {
        return all;
    }

    let mut fixed: BTreeMap<Gate, Vec<Scalar>> = BTreeMap::new();
    for (index, cell) in board.cells() {
        if let Some(gate) = board.gate_of(board.tile_at(index))
            && of_single_cells.contains(&gate.condition)
        {
            fixed.entry(gate).or_default().push(Scalar::Cell(cell));
        }
    }
    for (gate, cells) in fixed {
        all.push(GatedCells::Fixed { gate, cells: Set::of_ascending(cells) });
    }
    all
}

/// For each gate of an edge and each direction, the cells that have it on that side.
fn gated_sides(level: &Level) -> BTreeMap<Gate, BTreeMap<Dir, Vec<Scalar>>> {
    let mut gates: BTreeMap<Gate, BTreeMap<Dir, Vec<Scalar>>> = BTreeMap::new();
    for edge in &level.board.gated_edges {
        let sides = gates.entry(edge.gate).or_default();
        sides.entry(edge.side).or_default().push(Scalar::Cell(edge.cell));
    }
    gates
}

impl Normaliser<'_> {
    /// A tag, `wall` or `cell`.
    pub(super) fn tiles(&mut self, set: TileSet) -> ExprKind {
        let combine = match set {
            TileSet::Walls if self.has_gates => ExprKind::Union,
            TileSet::Open if self.has_gates => ExprKind::Difference,
            TileSet::Walls | TileSet::Open | TileSet::Tag(_) | TileSet::Gate(_) => {
                return ExprKind::Tiles(set);
            }
        };
        combine(self.cells(ExprKind::Tiles(set)), self.shut_cells())
    }

    /// `x in SET`. Where the set is made of `wall` or `cell`, it reads only the gate of that one cell.
    pub(super) fn membership(&mut self, member: &model::Expr, set: &model::Expr) -> ExprKind {
        let member = self.expr(member);
        if !self.is_made_of_walls(set) {
            return ExprKind::In { member, set: self.expr(set) };
        }
        let mut lets = Vec::new();
        let cell = self.named(member, &mut lets);
        let result = self.has_cell(set, &cell, &mut lets);
        self.after_lets(lets, result)
    }

    /// Whether gates change a set through unions, differences and defs without parameters alone.
    fn is_made_of_walls(&self, set: &model::Expr) -> bool {
        use model::ExprKind::{Call, Difference, Tiles, Union};
        if !self.has_gates {
            false
        } else if let Union(a, b) | Difference(a, b) = &set.kind {
            self.is_made_of_walls(a) || self.is_made_of_walls(b)
        } else if let Call { def, args } = &set.kind {
            args.is_empty() && self.is_made_of_walls(&self.level.rules.defs[*def].body)
        } else {
            matches!(set.kind, Tiles(TileSet::Walls | TileSet::Open))
        }
    }

    /// Whether a set has a cell. Each operand is asked in a `Let`, since one that would refuse the move
    /// does so even where the others decide.
    #[expect(clippy::wildcard_enum_match_arm, reason = "no other set is made of walls")]
    fn has_cell(&mut self, set: &model::Expr, cell: &Expr, lets: &mut Vec<Stmt>) -> Expr {
        use model::ExprKind::{Call, Difference, Tiles, Union};
        let has_it = match &set.kind {
            _ if !self.is_made_of_walls(set) => {
                let set = self.expr(set);
                self.is_in(cell.clone(), set)
            }
            Union(a, b) => {
                let either = [self.has_cell(a, cell, lets), self.has_cell(b, cell, lets)];
                return self.any_of(&either);
            }
            Difference(a, b) => {
                let is_in_first = self.has_cell(a, cell, lets);
                let is_in_second = self.has_cell(b, cell, lets);
                let is_kept = self.not(is_in_second);
                return self.and(is_in_first, is_kept);
            }
            Call { def, .. } => {
                let body = &self.level.rules.defs[*def].body;
                return self.in_frame(Vec::new(), |this| this.has_cell(body, cell, lets));
            }
            tiles => {
                let tests = [self.has_tile(cell.clone(), TileSet::Walls), self.is_shut_cell(cell)];
                let is_wall = self.any_of(&tests);
                if matches!(tiles, Tiles(TileSet::Walls)) { is_wall } else { self.not(is_wall) }
            }
        };
        self.named(has_it, lets)
    }

    /// The gates for a node that takes several steps, if the level has any.
    pub(super) fn barrier(&mut self) -> Option<Barrier> {
        if !self.has_gates {
            return None;
        }
        let cell = self.new_local();
        let dir = self.new_local();
        let from = self.local(cell, Type::Cell);
        let toward = self.local(dir, Type::Dir);
        Some(Barrier { cell, dir, is_shut: self.is_barred(&from, &toward) })
    }

    /// Whether a gate keeps anything from leaving a cell in a direction.
    pub(super) fn is_barred(&mut self, cell: &Expr, dir: &Expr) -> Expr {
        let mut tests = Vec::new();
        for (gate, sides) in gated_sides(self.level) {
            let mut crossings = Vec::new();
            for (side, cells) in sides {
                let side = self.constant(Scalar::Dir(side), Type::Dir);
                let is_this_side = self.equal(dir.clone(), side);
                let cells = self.constant_set(cells.into_iter().collect(), Type::Cell);
                let is_at_edge = self.is_in(cell.clone(), cells);
                crossings.push(self.and(is_this_side, is_at_edge));
            }
            let crosses = self.any_of(&crossings);
            let mark = self.constant(Scalar::Symbol(gate.symbol), Type::Symbol);
            let holds = self.condition(gate.condition, &mark);
            tests.push(self.and(crosses, holds));
        }
        let beyond = self.neighbour(cell.clone(), dir.clone());
        tests.push(self.is_shut_cell(&beyond));
        self.any_of(&tests)
    }

    /// Whether a cell is a wall because of its gate.
    pub(super) fn is_shut_cell(&mut self, cell: &Expr) -> Expr {
        let mut tests = Vec::new();
        for gated in gated_cells(self.level) {
            let cells = self.cells_with(&gated);
            let has_gate = self.is_in(cell.clone(), cells);
            let holds = self.condition_at(&gated, cell);
            tests.push(self.and(has_gate, holds));
        }
        let would_shut = self.any_of(&tests);
        let is_covered = self.is_covered(cell);
        let is_empty = self.not(is_covered);
        self.and(would_shut, is_empty)
    }

    /// The cells that are walls because of their gates.
    fn shut_cells(&mut self) -> Expr {
        let mut sets = Vec::new();
        for gated in gated_cells(self.level) {
            let each =
                Binder { local: self.new_local(), domain: Domain::Values(self.cells_with(&gated)) };
            let cell = self.local(each.local, Type::Cell);
            let holds = self.condition_at(&gated, &cell);
            let is_covered = self.is_covered(&cell);
            let is_empty = self.not(is_covered);
            let filter = Some(self.and(is_empty, holds));
            sets.push(self.cells(ExprKind::Collect { each, filter, value: cell }));
        }
        self.union_of_cells(&sets)
    }

    fn cells_with(&mut self, gated: &GatedCells) -> Expr {
        match gated {
            GatedCells::Tiles { condition } => {
                self.cells(ExprKind::Tiles(TileSet::Gate(*condition)))
            }
            GatedCells::Fixed { cells, .. } => self.constant_set(cells.clone(), Type::Cell),
        }
    }

    /// The condition of the gate on a cell, which is one of these.
    fn condition_at(&mut self, gated: &GatedCells, cell: &Expr) -> Expr {
        match gated {
            GatedCells::Tiles { condition } => {
                let symbol = self.node(ExprKind::SymbolAt(cell.clone()), Type::Symbol);
                self.condition(*condition, &symbol)
            }
            GatedCells::Fixed { gate, .. } => {
                let symbol = self.constant(Scalar::Symbol(gate.symbol), Type::Symbol);
                self.condition(gate.condition, &symbol)
            }
        }
    }

    /// One of `Rules::gates`, with an expression in place of `symbol`.
    fn condition(&mut self, condition: usize, symbol: &Expr) -> Expr {
        let written = &self.level.rules.gates[condition];
        debug_assert!(
            self.level
                .rules
                .find(Node::Expr(written), &|node| node.reads(Part::Gates))
                .is_none(),
            "the checker lets no gate ask for gates"
        );
        let holds = self.in_frame(vec![symbol.kind.clone()], |this| this.expr(written));
        self.node(ExprKind::Strict(holds), Type::Bool)
    }

    /// Whether any piece is on a cell.
    fn is_covered(&mut self, cell: &Expr) -> Expr {
        let level = self.level;
        let mut tests = Vec::new();
        for single in
            (0..level.rules.pieces.len()).filter(|&body| level.bodies[body].group.is_none())
        {
            let piece = self.node(ExprKind::Piece(single), Type::Piece);
            tests.push(self.any_cell_of(&piece, |this, own| this.equal(own, cell.clone())));
        }
        for group in 0..level.rules.groups.len() {
            let covered = self.cells(ExprKind::Covered(group));
            tests.push(self.is_in(cell.clone(), covered));
        }
        self.any_of(&tests)
    }

    /// Whether a test holds for any of the cells that a piece covers.
    pub(super) fn any_cell_of(
        &mut self,
        piece: &Expr,
        test: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Expr {
        if self.has_one_cell(piece) {
            let cell = self.cell_of(piece.clone());
            return test(self, cell);
        }
        let cells = self.cells(ExprKind::CellsOf(piece.clone()));
        self.any_cell(cells, test)
    }

    /// Whether every piece that an expression may give has just one cell.
    pub(super) fn has_one_cell(&self, piece: &Expr) -> bool {
        let bodies = &self.level.bodies;
        let candidates =
            if let ExprKind::Piece(body) = piece.kind { &bodies[body..=body] } else { bodies };
        candidates.iter().all(|body| body.shape.len() == 1)
    }

    fn has_tile(&mut self, cell: Expr, set: TileSet) -> Expr {
        let set = self.cells(ExprKind::Tiles(set));
        self.is_in(cell, set)
    }
}
