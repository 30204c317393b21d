//! Moves, domains and statements.

use super::normaliser::Normaliser;
use crate::compile::normal::tree::{
    Binder, Binding, Block, Domain, ExprKind, MoveRule, Solids, Stmt, StmtKind,
};
use crate::language::model;

impl Normaliser<'_> {
    /// The caller pops the local off the frame where its scope ends.
    pub(super) fn binder(&mut self, domain: &model::Domain) -> Binder {
        let domain = self.domain(domain);
        Binder { local: self.push_local(), domain }
    }

    fn domain(&mut self, domain: &model::Domain) -> Domain {
        match domain {
            model::Domain::Members(group) => Domain::Members(*group),
            model::Domain::On { group, cell } => {
                Domain::On { group: *group, cell: self.expr(cell) }
            }
            model::Domain::Values(values) => Domain::Values(self.expr(values)),
            model::Domain::Toward { domain, dir } => {
                Domain::Toward { domain: Box::new(self.domain(domain)), dir: self.expr(dir) }
            }
        }
    }

    pub(super) fn move_rule(&mut self, rule: &model::MoveRule) -> MoveRule {
        let params = rule.params.iter().map(|domain| self.binder(domain)).collect();
        let cost = self.optional(rule.cost.as_ref());
        let body = self.block(&rule.body);
        self.frame.clear();
        MoveRule { params, cost, body }
    }

    pub(super) fn block(&mut self, block: &[model::Stmt]) -> Block {
        let outer = self.frame.len();
        let block = self.statements(block);
        self.frame.truncate(outer);
        block
    }

    /// Leaves their locals in the frame.
    pub(super) fn statements(&mut self, block: &[model::Stmt]) -> Block {
        block.iter().filter_map(|stmt| self.statement(stmt)).collect()
    }

    /// `None` if nothing is left of it.
    fn statement(&mut self, stmt: &model::Stmt) -> Option<Stmt> {
        use StmtKind::*;
        use model::StmtKind as Written;
        let kind = match &stmt.kind {
            Written::Step { piece, dir, pushing, picks } => self.step(piece, dir, pushing, picks),
            Written::Jump { piece, to } => self.jump(piece, to),
            Written::Face { piece, dir } => Face { piece: self.expr(piece), dir: self.expr(dir) },
            Written::Rotate { cells, by } => {
                Rotate { cells: self.optional(cells.as_ref()), by: *by, written_at: stmt.span }
            }
            Written::SetSymbol { cell, symbol } => {
                SetSymbol { cell: self.expr(cell), symbol: self.expr(symbol) }
            }
            Written::Swap(a, b) => Swap(self.expr(a), self.expr(b)),
            Written::Remove(piece) => Remove(self.expr(piece)),
            Written::Cycle { cells, by } => Cycle { cells: self.expr(cells), by: self.expr(by) },
            Written::Add { group, cell, facing, with } => {
                self.add(*group, cell, facing.as_ref(), with)
            }
            Written::AssignEntry { entry, value } => self.assign_entry(entry, value),
            Written::IncludeEntry { entry, member, present } => {
                self.include_entry(entry, member, *present)
            }
            Written::Assign { var, value } => Assign { var: *var, value: self.expr(value) },
            Written::Include { var, member, present } => {
                Include { var: *var, member: self.expr(member), present: *present }
            }
            Written::Require(condition) => Require(self.expr(condition)),
            Written::Let(value) => {
                let value = self.expr(value);
                if matches!(value.kind, ExprKind::Constant(_)) {
                    self.frame.push(value.kind.clone());
                    return None;
                }
                Let(Binding { local: self.push_local(), value })
            }
            Written::Declare(value) => {
                let value = self.expr(value);
                Declare(Binding { local: self.push_local(), value })
            }
            Written::SetLocal { local, value } => {
                let ExprKind::Local(local) = self.frame[*local] else {
                    unreachable!("nothing is substituted for a `var`")
                };
                SetLocal(Binding { local, value: self.expr(value) })
            }
            Written::Try { body, otherwise } => {
                Try { body: self.block(body), otherwise: self.block(otherwise) }
            }
            Written::If { condition, then, otherwise } => If {
                condition: self.expr(condition),
                then: self.block(then),
                otherwise: self.block(otherwise),
            },
            Written::Together(body) => self.together(body),
            Written::For { domains, filter, body } => {
                self.for_loop(stmt, domains, filter.as_ref(), body)
            }
            Written::Repeat { times, body } => {
                Repeat { times: self.expr(times), body: self.loop_body(body, None) }
            }
            Written::While { condition, body } => {
                While { condition: self.expr(condition), body: self.loop_body(body, None) }
            }
            Written::Break => self.break_loops(),
            Written::Call { action, args } => self.inline_action(*action, args),
        };
        Some(self.stmt(kind))
    }

    /// An assignment to an entry, or to a plain variable if the key is known.
    fn assign_entry(&mut self, entry: &model::Entry, value: &model::Expr) -> StmtKind {
        let entry = self.entry(entry);
        let value = self.expr(value);
        match self.known_var(&entry) {
            Some(var) => StmtKind::Assign { var, value },
            None => StmtKind::AssignEntry { entry, value },
        }
    }

    fn include_entry(
        &mut self,
        entry: &model::Entry,
        member: &model::Expr,
        present: bool,
    ) -> StmtKind {
        let entry = self.entry(entry);
        let member = self.expr(member);
        match self.known_var(&entry) {
            Some(var) => StmtKind::Include { var, member, present },
            None => StmtKind::IncludeEntry { entry, member, present },
        }
    }

    fn together(&mut self, body: &[model::Stmt]) -> StmtKind {
        let outside = std::mem::replace(&mut self.solids, Solids::Yield);
        let body = self.block(body);
        self.solids = outside;
        match outside {
            Solids::Block => StmtKind::Together(body),
            // The outer one makes the test, so this is only a block.
            Solids::Yield => self.plain_block(body),
        }
    }
}
