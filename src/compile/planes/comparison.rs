//! Decides a comparison for a whole box of the piece's cells at once, by interval arithmetic.
//!
//! This serves goals that mix coordinates, such as `hero.row == hero.col` or a distance from some
//! cell. It answers only where it is sure, and where no cell of the box would give an error.

use crate::compile::normal::{Effects, Expr, ExprKind};
use crate::language::eval::{binary, unary};
use crate::language::model::{Binary, Cell, Field, Lattice, Scalar, Type, Unary};

/// The numbers from one to another, or the cells of a box from one corner to the other.
#[derive(Clone, Copy)]
pub struct Enclosure {
    pub least: Scalar,
    pub greatest: Scalar,
}

/// A number or a cell, as it depends on the piece's cell.
enum Quantity {
    Known(Scalar),
    CellOfPiece,
    Unary(Unary, Box<Quantity>),
    Binary(Binary, Box<Quantity>, Box<Quantity>),
}

/// A test of two quantities for equality or order.
pub struct Comparison {
    op: Binary,
    left: Quantity,
    right: Quantity,
}

/// Gives the value of an expression that does not read the piece, unless it has an error.
pub type KnownValue<'k> = &'k mut dyn FnMut(&Expr) -> Option<Scalar>;

impl Comparison {
    /// `None` if the condition is no comparison, or does more with the piece than arithmetic.
    pub fn of(condition: &Expr, known: KnownValue) -> Option<Self> {
        let ExprKind::Binary(op, left, right) = condition.inner_kind() else { return None };
        let is_order = matches!(op, Binary::Less | Binary::Greater) && left.ty == Type::Int;
        if *op != Binary::Equal && !is_order {
            return None;
        }
        Some(Self { op: *op, left: Quantity::of(left, known)?, right: Quantity::of(right, known)? })
    }

    /// Whether it holds, if that is known to be the same on all these cells.
    pub fn throughout(&self, lattice: Lattice, cells: Enclosure) -> Option<bool> {
        let left = self.left.enclosure(lattice, cells)?;
        let right = self.right.enclosure(lattice, cells)?;
        if self.op == Binary::Equal {
            let are_apart = left.is_below(right) || right.is_below(left);
            let are_one = left.is_one_value() && right.is_one_value();
            return (are_apart || are_one).then_some(!are_apart);
        }
        let (less, more) = if self.op == Binary::Less { (left, right) } else { (right, left) };
        let holds = less.is_below(more);
        (holds || less.least >= more.greatest).then_some(holds)
    }
}

impl Quantity {
    fn of(expr: &Expr, known: KnownValue) -> Option<Self> {
        if expr.ty != Type::Int && expr.ty != Type::Cell {
            return None;
        }
        if is_cell_of_piece(expr) {
            return Some(Quantity::CellOfPiece);
        }
        if !Effects::of_expr(expr).reads_pieces() {
            return known(expr).map(Quantity::Known);
        }
        let mut operand = |expr| Self::of(expr, known).map(Box::new);
        if let ExprKind::Unary(op, a) = expr.inner_kind() {
            Some(Quantity::Unary(*op, operand(a)?))
        } else if let ExprKind::Binary(op, a, b) = expr.inner_kind() {
            Some(Quantity::Binary(*op, operand(a)?, operand(b)?))
        } else {
            None
        }
    }

    /// An enclosure that holds its value wherever the piece is among `cells`.
    fn enclosure(&self, lattice: Lattice, cells: Enclosure) -> Option<Enclosure> {
        match self {
            Quantity::Known(value) => Some(Enclosure { least: *value, greatest: *value }),
            Quantity::CellOfPiece => Some(cells),
            Quantity::Unary(op, a) => of_unary(lattice, *op, a.enclosure(lattice, cells)?),
            Quantity::Binary(op, a, b) => {
                of_binary(lattice, *op, a.enclosure(lattice, cells)?, b.enclosure(lattice, cells)?)
            }
        }
    }
}

impl Enclosure {
    fn of_numbers(least: i64, greatest: i64) -> Self {
        Self { least: Scalar::Int(least), greatest: Scalar::Int(greatest) }
    }

    fn is_one_value(self) -> bool {
        self.least == self.greatest
    }

    fn is_of_numbers(self) -> bool {
        matches!(self.least, Scalar::Int(_))
    }

    /// Whether all its numbers are less than all of another's. Of cells, one coordinate must be so.
    fn is_below(self, other: Self) -> bool {
        if self.is_of_numbers() {
            return self.greatest < other.least;
        }
        let Cell { floor, row, col } = self.greatest.cell();
        let other = other.least.cell();
        floor < other.floor || row < other.row || col < other.col
    }
}

fn of_unary(lattice: Lattice, op: Unary, a: Enclosure) -> Option<Enclosure> {
    let from_least = unary(lattice, op, a.least).ok()?;
    let from_greatest = unary(lattice, op, a.greatest).ok()?;
    let in_order =
        Enclosure { least: from_least.min(from_greatest), greatest: from_least.max(from_greatest) };
    if matches!(op, Unary::Row | Unary::Col | Unary::Floor | Unary::Sign) {
        Some(in_order)
    } else if op == Unary::Negate {
        Some(Enclosure { least: from_greatest, greatest: from_least })
    } else if op == Unary::Abs {
        let has_zero = a.least.int() <= 0 && a.greatest.int() >= 0;
        Some(if has_zero { Enclosure { least: Scalar::Int(0), ..in_order } } else { in_order })
    } else {
        None
    }
}

fn of_binary(lattice: Lattice, op: Binary, a: Enclosure, b: Enclosure) -> Option<Enclosure> {
    let apply = |a, b| binary(lattice, op, a, b).ok();
    let are_numbers = a.is_of_numbers() && b.is_of_numbers();
    let is_rising = matches!(op, Binary::Add | Binary::MakeCell)
        || matches!(op, Binary::Min | Binary::Max) && are_numbers;
    if is_rising || a.is_one_value() && b.is_one_value() {
        Some(Enclosure {
            least: apply(a.least, b.least)?,
            greatest: apply(a.greatest, b.greatest)?,
        })
    } else if op == Binary::Subtract {
        Some(Enclosure {
            least: apply(a.least, b.greatest)?,
            greatest: apply(a.greatest, b.least)?,
        })
    } else if are_numbers && (op == Binary::Multiply || op == Binary::Divide && b.least.int() > 0) {
        // These rise or fall with each operand, so their extremes are at the operands' ends.
        let mut ends = [
            apply(a.least, b.least)?,
            apply(a.least, b.greatest)?,
            apply(a.greatest, b.least)?,
            apply(a.greatest, b.greatest)?,
        ];
        ends.sort_unstable();
        Some(Enclosure { least: ends[0], greatest: ends[3] })
    } else if op == Binary::Distance {
        // No cell of a box is further from one corner than the other corner is.
        let between_corners = apply(a.least, b.least)?.int();
        let across_a = apply(a.least, a.greatest)?.int();
        let slack = across_a.checked_add(apply(b.least, b.greatest)?.int())?;
        Some(Enclosure::of_numbers(between_corners - slack, between_corners.checked_add(slack)?))
    } else {
        None
    }
}

pub fn is_cell_of_piece(cell: &Expr) -> bool {
    let ExprKind::Field(Field::Cell, piece) = &cell.kind else { return false };
    matches!(piece.kind, ExprKind::Piece(_))
}
