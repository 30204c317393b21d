//! Finds the cells that a level's text names, and those that line a side of its board.

use std::cell::RefCell;

use crate::base::diagnostic::Span;
use crate::language::check::{Blueprint, CellRole, Design, NewConstant};
use crate::language::eval::{Machine, World};
use crate::language::model::{
    Binary, Cell, Dir, Expr, ExprKind, Goal, Level, Node, Scalar, Sides, Symbol, Value,
};
use crate::tools::generate::variety::goal_has;

/// The sides of a board of squares.
pub const SQUARE_SIDES: Sides = Sides::of(&[Dir::N, Dir::E, Dir::S, Dir::W]);

/// A cell that a `start`, `goal`, `at` or `link` line names.
#[derive(Clone, Copy)]
pub struct NamedCell {
    pub cell: Cell,
    pub role: CellRole,
    pub span: Span,
    /// Whether the line names the same cell on a board of any size.
    pub is_literal: bool,
}

impl NamedCell {
    /// What lets a design put another cell in this one's place.
    pub fn constant(&self) -> NewConstant {
        let value = Value::Scalar(Scalar::Cell(self.cell));
        let written = self.is_literal.then(|| value.clone());
        NewConstant { span: self.span, key: None, value, written, room: None }
    }
}

/// The cells of the lines that hold in `level`, which was built from `design`.
pub fn named_by_lines(blueprint: &Blueprint, design: &Design, level: &Level) -> Vec<NamedCell> {
    let world = World::as_drawn(level);
    let start = world.start();
    let mut machine = Machine::new(&world);
    let mut named = Vec::new();
    for written in blueprint.written_cells() {
        let span = written.expr.span;
        let value = design.constant_at(span).cloned();
        if !design.omitted.contains(&span)
            && let Some(Value::Scalar(Scalar::Cell(cell))) =
                value.or_else(|| machine.value_with(&start, written.expr, &[]))
        {
            let is_literal = blueprint.is_literal(written.expr);
            named.push(NamedCell { cell, role: written.role, span, is_literal });
        }
    }
    named
}

/// The cells of the board that a goal's condition spells out, or that an attribute has as its value.
pub fn named_in_passing(level: &Level) -> Vec<Cell> {
    let found = RefCell::new(Vec::new());
    let note_cells = |value: &Value| {
        let cells = value.members().filter(|member| matches!(member, Scalar::Cell(_)));
        found.borrow_mut().extend(cells.map(Scalar::cell));
    };
    let note_node = |node: Node| {
        match node {
            Node::Expr(Expr { kind: ExprKind::Binary(Binary::MakeCell, row, col), .. }) => {
                let cell = number(row).zip(number(col)).map(|(row, col)| Cell::new(row, col));
                found.borrow_mut().extend(cell);
            }
            Node::Expr(Expr { kind: ExprKind::Constant(value @ Value::Scalar(_)), .. }) => {
                note_cells(value);
            }
            _ => {}
        }
        false
    };
    if matches!(level.goal, Goal::Condition(_))
        || level.goal.expr().is_some_and(|goal| goal.ty.is_set())
    {
        goal_has(level, &note_node);
    }
    let values = level.board.traits.iter().flat_map(|traits| traits.values());
    for value in values.filter(|value| matches!(value.members().next(), Some(Scalar::Cell(_)))) {
        note_cells(value);
    }
    let mut cells = found.into_inner();
    cells.retain(|&cell| level.board.contains(cell));
    cells
}

fn number(expr: &Expr) -> Option<i64> {
    match expr.kind {
        ExprKind::Constant(Value::Scalar(Scalar::Int(number))) => Some(number),
        _ => None,
    }
}

/// The indexes of the cells along one side of a board of squares.
pub fn cells_along(level: &Level, side: Dir) -> Vec<usize> {
    let topology = level.board.topology;
    let is_on_side = |cell: Cell| topology.index(cell + topology.lattice.offset(side)).is_none();
    level
        .board
        .cells()
        .filter(|&(_, cell)| is_on_side(cell))
        .map(|(index, _)| index)
        .collect()
}

/// The one symbol of a side that is all wall, or all some tile with a tag, as a sea is.
pub fn lining(level: &Level, side: Dir, plain: Symbol) -> Option<Symbol> {
    let board = &level.board;
    if board.lattice().is_hex() || board.topology.rows.min(board.topology.cols) < 3 {
        return None;
    }
    let cells = cells_along(level, side);
    let first = board.tile_at(cells[0]);
    let traits = board.traits_of(first);
    let is_tagged = !traits.is_empty() && traits.values().next().is_none();
    let is_uniform = cells.iter().all(|&index| board.tile_at(index).symbol == first.symbol);
    (is_uniform && first.symbol != plain && (first.wall || is_tagged)).then_some(first.symbol)
}

/// By index, whether a piece starts on the cell.
pub fn start_cells(level: &Level) -> Vec<bool> {
    let topology = level.board.topology;
    let mut has_piece = vec![false; topology.area()];
    for body in 0..level.bodies.len() {
        for index in level.start_cells(body).filter_map(|cell| topology.index(cell)) {
            has_piece[index] = true;
        }
    }
    has_piece
}
