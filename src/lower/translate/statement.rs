//! Symbolic statements.

use super::translator::{Reachable, Translator};
use super::value::Val;
use crate::model::{Angle, Block, Expr, Stmt, StmtKind, Topology, Type};
use crate::task::Term;

/// The most rounds of a loop that are unrolled, when its length depends on the state.
const MOST_UNROLLED: usize = 64;

impl Translator<'_> {
    pub fn block(&mut self, block: &Block) -> Reachable<()> {
        let outer = self.locals.len();
        let result = block.iter().try_for_each(|stmt| self.statement(stmt));
        self.locals.truncate(outer);
        result
    }

    fn statement(&mut self, stmt: &Stmt) -> Reachable<()> {
        match &stmt.kind {
            StmtKind::Step { piece, dir } => {
                let (piece, dir) = (self.value(piece)?.piece(), self.value(dir)?.term());
                self.step(&piece, dir)
            }
            StmtKind::Jump { piece, to } => {
                let (piece, to) = (self.value(piece)?.piece(), self.value(to)?.point());
                self.jump(&piece, to)
            }
            StmtKind::Face { piece, dir } => {
                let (piece, dir) = (self.value(piece)?.piece(), self.value(dir)?.term());
                self.face(&piece, dir);
                Ok(())
            }
            StmtKind::Rotate { cells, by } => {
                self.rotation(cells.as_ref(), self.lattice().angle(*by))
            }
            StmtKind::Assign { var, value } => {
                let assigned = self.value(value)?;
                self.assign(*var, assigned, &value.ty)
            }
            StmtKind::Include { var, member, present } => {
                let value = self.value(member)?;
                self.include(*var, &value, &member.ty, *present)
            }
            StmtKind::Require(condition) => {
                self.flag(condition).and_then(|flag| self.require(flag))
            }
            StmtKind::Let(value) => self.value(value).map(|value| self.locals.push(value)),
            StmtKind::If { condition, then, otherwise } => {
                let flag = self.flag(condition)?;
                self.branch(flag, |this| this.block(then), |this| this.block(otherwise)).map(drop)
            }
            StmtKind::Break => self.loop_on(Term::FALSE),
            StmtKind::Call { action, args } => {
                let body = &self.level.rules.actions[*action].body;
                self.call(args, |this| this.block(body))
            }
            StmtKind::For { domain, filter, body } => {
                let members = self.members_in_order(domain)?;
                self.looping(|this| {
                    members.into_iter().try_for_each(|(present, member)| {
                        this.take_turn(member, present, filter.as_ref(), body)
                    })
                })
            }
            StmtKind::Repeat { times, body } => {
                let times = self.value(times)?.term();
                let most = if let Term::Const(_) = times { usize::MAX } else { MOST_UNROLLED };
                self.unroll(most, body, |this, round| {
                    Ok(this.circuit.less(Term::Const(round as i64), times))
                })
            }
            StmtKind::While { condition, body } => {
                // A slide is no longer than the board, and most loops are slides.
                let Topology { rows, cols, .. } = self.level.board.topology;
                let most = rows.max(cols).clamp(8, MOST_UNROLLED);
                self.unroll(most, body, |this, _| this.flag(condition))
            }
        }
    }

    fn take_turn(
        &mut self,
        member: Val,
        present: Term,
        filter: Option<&Expr>,
        body: &Block,
    ) -> Reachable<()> {
        self.count_round()?;
        let lanes = filter.map_or(Ok(present), |filter| self.fits(&member, present, filter))?;
        self.locals.push(member);
        self.only_where(lanes, |this| this.block(body))?;
        self.locals.pop();
        Ok(())
    }

    /// Lanes that still go on after `most` rounds are left to the plain evaluator.
    fn unroll(
        &mut self,
        most: usize,
        body: &Block,
        goes_on: impl Fn(&mut Self, usize) -> Reachable<Term>,
    ) -> Reachable<()> {
        self.looping(|this| {
            (0..).try_for_each(|round| {
                this.count_round()?;
                let flag = goes_on(this, round)?;
                this.loop_on(flag)?;
                if round == most {
                    this.require_or_fall_back(Term::FALSE)
                } else {
                    this.block(body)
                }
            })
        })
    }

    fn rotation(&mut self, cells: Option<&Expr>, by: Angle) -> Reachable<()> {
        let rotors = &self.world.rotors;
        let known: Vec<usize> = match cells {
            None => (0..rotors.periods.len()).collect(),
            Some(cells) if rotors.knows(cells) => rotors.turned_by(&self.level.board, cells),
            Some(cells) => {
                let members = match self.value(cells)? {
                    Val::Set(set) => self.listing(&set, &Type::Cell)?,
                    cell => vec![(Term::TRUE, cell)],
                };
                let mut turned = Vec::new();
                for (lanes, cell) in members {
                    turned.extend(
                        self.only_where(lanes, |this| this.on_board(cell.point()))?
                            .map(|at| (lanes, at)),
                    );
                }
                self.rotate_cells(&turned, by);
                return Ok(());
            }
        };
        let known: Vec<_> =
            known.into_iter().map(|rotor| (Term::TRUE, Term::Const(rotor as i64))).collect();
        self.rotate(&known, by);
        Ok(())
    }
}
