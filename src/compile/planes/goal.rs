//! The cells where a mode meets the goal. Unlike a move, a goal may name cells.
//!
//! To ask the evaluator on every cell would take longer than the search. So the goal is taken apart
//! at `and`, `or` and `not`, until each part is of a kind that needs only a few runs, or that
//! `comparison` can decide for many cells at once.

use std::sync::Arc;

use super::blocks::{CellBox, Lines, Plane};
use super::budget::{GiveUp, boxes_for};
use super::comparison::{Comparison, Enclosure, is_cell_of_piece};
use super::partition::Partitioner;
use super::relative::is_free;
use crate::compile::normal::{Effects, Expr, ExprKind, Goal, Node, NormalForm, write_back};
use crate::language::eval::Machine;
use crate::language::model::{self, Binary, Cell, Scalar, State, Unary, Value};

/// The cells on which the piece meets the goal, in the mode of `sample`.
pub fn goal_plane(
    partitioner: &mut Partitioner,
    form: &NormalForm,
    sample: &State,
) -> Result<Plane, GiveUp> {
    let mut finder = GoalFinder { partitioner, form, sample };
    match &form.goal {
        Goal::Condition(condition) => finder.where_holds(condition),
        Goal::Arrive(cells) => finder.listed(cells),
        Goal::Picture => Err(GiveUp),
    }
}

/// Makes planes of the parts of a goal, in one mode.
struct GoalFinder<'g, 'w, 'l> {
    partitioner: &'g mut Partitioner<'w, 'l>,
    form: &'g NormalForm,
    sample: &'g State,
}

impl GoalFinder<'_, '_, '_> {
    /// The cells on which a condition holds.
    fn where_holds(&mut self, condition: &Expr) -> Result<Plane, GiveUp> {
        if is_free(self.partitioner.machine.world, self.form, condition) {
            return self.by_surroundings(condition);
        }
        for coordinate in [Unary::Row, Unary::Col, Unary::Floor] {
            if reads_only(Node::Expr(condition), coordinate) {
                return self.by_coordinate(condition, coordinate);
            }
        }
        let kind = condition.inner_kind();
        if let ExprKind::And(a, b) = kind {
            Ok(combine(self.where_holds(a)?, &self.where_holds(b)?, |a, b| a & b))
        } else if let ExprKind::Or(a, b) = kind {
            Ok(combine(self.where_holds(a)?, &self.where_holds(b)?, |a, b| a | b))
        } else if let ExprKind::Unary(Unary::Not, a) = kind {
            Ok(combine(self.where_holds(a)?, &self.partitioner.open, |a, open| open & !a))
        } else if let ExprKind::Binary(Binary::Equal, a, b) | ExprKind::In { member: a, set: b } =
            kind
            && is_cell_of_piece(a)
            && !Effects::of_expr(b).reads_pieces()
        {
            self.listed(b)
        } else if let ExprKind::Binary(Binary::Equal, a, b) = kind
            && is_cell_of_piece(b)
            && !Effects::of_expr(a).reads_pieces()
        {
            self.listed(a)
        } else {
            self.by_boxes(condition)
        }
    }

    /// For a condition that looks only near the piece.
    fn by_surroundings(&mut self, condition: &Expr) -> Result<Plane, GiveUp> {
        let condition = self.written(condition)?;
        let test = |machine: &mut Machine, state: &State| {
            Ok(if holds(machine, &condition, state)? { Some(()) } else { None })
        };
        let open = Arc::clone(&self.partitioner.open);
        let mut plane = self.partitioner.blocks.empty();
        for alike in self.partitioner.partition(self.sample, open, test)? {
            plane = combine(plane, &alike.cells, |a, b| a | b);
        }
        Ok(plane)
    }

    /// For a condition that is the same all along each row, each column or each floor.
    fn by_coordinate(&mut self, condition: &Expr, coordinate: Unary) -> Result<Plane, GiveUp> {
        let condition = self.written(condition)?;
        let Partitioner { machine, blocks, budget, .. } = &mut *self.partitioner;
        let topology = machine.level.board.topology;
        let mut state = self.sample.clone();
        let mut lines = Lines::all(topology);
        let (chosen, across) = if coordinate == Unary::Row {
            (&mut lines.rows, Cell::new(1, 0))
        } else if coordinate == Unary::Col {
            (&mut lines.cols, Cell::new(0, 1))
        } else {
            (&mut lines.floors, Cell::default().on_floor(1))
        };

        // The first cell of each line stands for the rest.
        let mut cell = topology.cell(0);
        for is_chosen in chosen {
            state.move_to(0, cell);
            *is_chosen = holds(machine, &condition, &state)?;
            budget.spend_goal_rounds(machine.rounds())?;
            cell = cell + across;
        }
        Ok(blocks.crossed_by(&lines))
    }

    /// For a comparison that mixes coordinates. The board is halved until the comparison is known to
    /// be the same throughout each box, so only the cells near where it changes are tried.
    fn by_boxes(&mut self, condition: &Expr) -> Result<Plane, GiveUp> {
        let mut known = |expr: &Expr| self.value_of(expr).ok()?.members().next();
        let comparison = Comparison::of(condition, &mut known).ok_or(GiveUp)?;

        let Partitioner { machine, blocks, budget, .. } = &mut *self.partitioner;
        let topology = machine.level.board.topology;
        let mut plane = blocks.empty();
        let mut waiting = vec![CellBox { first: topology.cell(0), last: topology.last() }];
        let boxes_before = budget.boxes;
        let mut decided_cells = 0;
        while let Some(cells) = waiting.pop() {
            budget.spend_box()?;
            // Where halving does not help, as with a remainder, it goes down to single cells. That
            // shows in the first corner of the board, long before the budget is spent.
            if budget.boxes - boxes_before > boxes_for(decided_cells) {
                return Err(GiveUp);
            }
            let least = Scalar::Cell(cells.first);
            let greatest = Scalar::Cell(cells.last);
            match comparison.throughout(topology.lattice, Enclosure { least, greatest }) {
                Some(holds) => {
                    decided_cells += cells.area();
                    if holds {
                        blocks.add_box(&mut plane, cells);
                    }
                }
                // Of one cell, only an error can be unsure.
                None if least == greatest => return Err(GiveUp),
                None => waiting.extend(halves(cells)),
            }
        }
        Ok(plane)
    }

    /// A cell or a set of cells, which must not depend on where the piece is.
    fn listed(&mut self, cells: &Expr) -> Result<Plane, GiveUp> {
        if Effects::of_expr(cells).reads_pieces() {
            return Err(GiveUp);
        }
        let cells = self.value_of(cells)?;
        let Partitioner { machine, blocks, .. } = &*self.partitioner;
        let mut plane = blocks.empty();
        for cell in cells.members().map(Scalar::cell) {
            if machine.level.board.contains(cell) {
                let (block, bit) = blocks.locate(cell);
                plane[block] |= bit;
            }
        }
        Ok(plane)
    }

    /// The value of an expression that does not read the piece.
    fn value_of(&mut self, expr: &Expr) -> Result<Value, GiveUp> {
        let expr = self.written(expr)?;
        let Partitioner { machine, budget, .. } = &mut *self.partitioner;
        let value = machine.constant(&expr, self.sample, &[]).map_err(|_| GiveUp)?;
        budget.spend_goal_rounds(machine.rounds())?;
        Ok(value)
    }

    /// An expression as the evaluator takes it.
    fn written(&self, expr: &Expr) -> Result<model::Expr, GiveUp> {
        write_back(expr, self.partitioner.machine.level).ok_or(GiveUp)
    }
}

/// At an error the level is left to a packed search, which reports it if any state has it.
fn holds(machine: &mut Machine, condition: &model::Expr, state: &State) -> Result<bool, GiveUp> {
    let value = machine.constant(condition, state, &[]).map_err(|_| GiveUp)?;
    Ok(value == Value::Scalar(Scalar::Bool(true)))
}

/// Cuts a box of several cells in two, across its longest side.
fn halves(cells: CellBox) -> [CellBox; 2] {
    let CellBox { first, last } = cells;
    let mut before = cells;
    let mut after = cells;
    let size = last - first;
    if size.floor > size.row.max(size.col) {
        before.last.floor = first.floor.midpoint(last.floor);
        after.first.floor = before.last.floor + 1;
    } else if size.row > size.col {
        before.last.row = first.row.midpoint(last.row);
        after.first.row = before.last.row + 1;
    } else {
        before.last.col = first.col.midpoint(last.col);
        after.first.col = before.last.col + 1;
    }
    [before, after]
}

/// Whether all that a node asks of the piece is one coordinate of its cell.
fn reads_only(node: Node, coordinate: Unary) -> bool {
    if let Node::Expr(expr) = node
        && let ExprKind::Unary(op, cell) = &expr.kind
        && *op == coordinate
        && is_cell_of_piece(cell)
    {
        return true;
    }
    // No node can ask anything of a piece unless this one, or one inside it, names the piece.
    let mut is_so = node.named_pieces().is_none();
    node.children(&mut |child| is_so = is_so && reads_only(child, coordinate));
    is_so
}

fn combine(mut a: Plane, b: &[u64], op: fn(u64, u64) -> u64) -> Plane {
    for (a, &b) in a.iter_mut().zip(b) {
        *a = op(*a, b);
    }
    a
}
