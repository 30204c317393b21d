//! Expressions whose value is a list.

use super::fault::{Fault, MAX_LIST};
use super::local::Local;
use super::machine::Machine;
use super::stop::{Stop, Why};
use crate::language::model::{Expr, ExprKind, List, ListOp, Scalar, State, Value};

impl Machine<'_, '_> {
    /// The value of a list.
    pub(super) fn list(&mut self, expr: &Expr, state: &State) -> Result<List, Stop> {
        let made: List = match &expr.kind {
            ExprKind::Constant(Value::List(list)) => return Ok(list.clone()),
            ExprKind::Local(index) => match &self.locals[self.frame + index] {
                Local::List(list) => return Ok(list.clone()),
                _ => unreachable!("the checker promised a list"),
            },
            ExprKind::Call { def, args } => return self.call(*def, args, state, Self::list),
            ExprKind::Do { body, result } => return self.run_def(body, result, state, Self::list),
            ExprKind::If { condition, then, otherwise } => {
                let chosen = if self.holds(condition, state)? { then } else { otherwise };
                return self.list(chosen, state);
            }
            ExprKind::Collect { domains, filter, value } => {
                let values = self.collect(domains, filter.as_deref(), value, expr, state)?;
                return Ok(values.into());
            }
            ExprKind::Var(var) => return Ok(self.world.list(state, *var)),
            ExprKind::Entry(entry) => {
                let var = self.entry(entry, state)?;
                return Ok(self.world.list(state, var));
            }
            ExprKind::Ray { cell, dir } => {
                let cell = self.scalar(cell, state)?.cell();
                let dir = self.scalar(dir, state)?.dir();
                let cells = self.ray(cell, dir, expr.span, state)?;
                return Ok(cells.into_iter().map(Scalar::Cell).collect());
            }
            ExprKind::List(op, operands) if expr.ty.is_list() => {
                self.make_list(*op, operands, expr, state)?
            }
            // Only what has no value at all can stand here, and working it out stops the move.
            _ => {
                self.scalar(expr, state)?;
                unreachable!("the checker promised a list")
            }
        };
        self.count_copy(made.len() as u64, expr.span)?;
        Ok(made)
    }

    /// An operation that gives a new list. `whole` is its own expression.
    fn make_list(
        &mut self,
        op: ListOp,
        operands: &[Expr],
        whole: &Expr,
        state: &State,
    ) -> Result<List, Stop> {
        if op == ListOp::Of {
            return operands.iter().map(|value| self.scalar(value, state)).collect();
        }
        let list = self.list(&operands[0], state)?;
        Ok(match op {
            ListOp::Join => {
                let rest = self.list(&operands[1], state)?;
                if list.len() + rest.len() > MAX_LIST {
                    return Err(Fault::ListTooLong.at(whole.span));
                }
                list.iter().chain(rest.iter()).copied().collect()
            }
            ListOp::Reverse => list.iter().rev().copied().collect(),
            ListOp::Slice => {
                // A slice is cut to fit its list, so it never refuses a move.
                let first = self.scalar(&operands[1], state)?.int().max(1);
                let last = self.scalar(&operands[2], state)?.int().min(list.len() as i64);
                if first > last {
                    List::default()
                } else {
                    list[first as usize - 1..last as usize].into()
                }
            }
            ListOp::Replace => {
                let place = self.list_index(&list, &operands[1], whole, state)?;
                let mut values = list.to_vec();
                values[place] = self.scalar(&operands[2], state)?;
                values.into()
            }
            ListOp::Of | ListOp::Same | ListOp::Distinct | ListOp::Index => {
                unreachable!("these give no list")
            }
        })
    }

    /// `xs[i]`, or `xs == ys`.
    pub(super) fn read_list(
        &mut self,
        op: ListOp,
        operands: &[Expr],
        whole: &Expr,
        state: &State,
    ) -> Result<Scalar, Stop> {
        let list = self.list(&operands[0], state)?;
        match op {
            ListOp::Same => Ok(Scalar::Bool(list == self.list(&operands[1], state)?)),
            _ => Ok(list[self.list_index(&list, &operands[1], whole, state)?]),
        }
    }

    /// Turns a place in a list, which counts from 1, into an index that counts from 0.
    fn list_index(
        &mut self,
        list: &List,
        index: &Expr,
        whole: &Expr,
        state: &State,
    ) -> Result<usize, Stop> {
        match self.scalar(index, state)?.int() {
            place @ 1.. if place <= list.len() as i64 => Ok(place as usize - 1),
            place => Err(Why::OutOfRange(place, list.len()).at(whole.span)),
        }
    }
}
