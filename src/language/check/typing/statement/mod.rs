//! Types blocks and control flow, and hands every other statement to the file that knows it.

mod assignment;
mod cycle;
mod invocation;
mod local;
mod motion;
mod rotation;
mod unassignable;

use super::size::MAX_INLINED_DEPTH;
use super::typer::Typer;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::model::{Block, Expr, Node, Reason, Stmt, StmtKind, Type};
use crate::language::syntax::ast::{self, Each, Word};
use rotation::as_one_rotation;

impl<'a> Typer<'a> {
    /// Types statements whose locals go out of sight at their end.
    pub fn block(&mut self, block: &'a [ast::Stmt]) -> Block {
        let outer = self.frame.locals.len();
        let typed = self.statements(block);
        self.frame.locals.truncate(outer);
        typed
    }

    /// Types statements, and leaves their locals in sight. One that has an error is left out.
    pub fn statements(&mut self, block: &'a [ast::Stmt]) -> Block {
        if self.depth > MAX_INLINED_DEPTH
            && let Some(first) = block.first()
        {
            self.too_deep(first.span);
            return Vec::new();
        }
        self.depth += 1;
        let typed = block.iter().filter_map(|stmt| self.statement(stmt)).collect();
        self.depth -= 1;
        typed
    }

    /// Keeps the text of a `because`, and gives its number.
    pub fn reason(&mut self, because: Option<&Word>) -> Option<Reason> {
        let text = because?.text.clone();
        let number = self.rules.reasons.len() as Reason;
        self.rules.reasons.push(text);
        Some(number)
    }

    fn statement(&mut self, written: &'a ast::Stmt) -> Option<Stmt> {
        let kind = self.statement_kind(written)?;
        let span = written.span;
        let stmt = Stmt { kind, span, because: self.reason(written.because.as_ref()) };
        let acts = Node::Stmt(&stmt).writes_state() || matches!(stmt.kind, StmtKind::Call { .. });
        if self.frame.is_def && acts {
            self.report(change_in_def(span));
            return None;
        }
        Some(stmt)
    }

    /// Gives `None` if the statement has an error.
    fn statement_kind(&mut self, stmt: &'a ast::Stmt) -> Option<StmtKind> {
        use ast::StmtKind as Written;
        let span = stmt.span;
        Some(match &stmt.kind {
            Written::Step { piece, dir, pushing, picks } => self.step(piece, dir, pushing, picks),
            Written::Cycle { cells, by } => self.cycle(cells, by.as_ref(), span),
            Written::Together(_) if self.frame.is_def => {
                self.report(change_in_def(span));
                return None;
            }
            Written::Together(body) => StmtKind::Together(self.block(body)),
            Written::Swap(a, b) => {
                self.rules.assigns_symbols = true;
                StmtKind::Swap(self.typed(a, &Type::Cell), self.typed(b, &Type::Cell))
            }
            Written::Remove(piece) => self.removal(piece),
            Written::Add { group, cell, facing, with } => {
                self.addition(group, cell, facing.as_ref(), with, span)?
            }
            Written::Rotate { cells, by } => {
                let cells = cells.as_ref().map(|cells| self.cell_or_cells(cells));
                StmtKind::Rotate { cells, by: *by }
            }
            Written::Assign { target, op, value } => self.assignment(target, *op, value, span)?,
            Written::Let { name, value } => self.local_let(name, value),
            Written::Var { name, ty, value } => self.local_var(name, ty.as_deref(), value),
            Written::Require(condition) => StmtKind::Require(self.typed(condition, &Type::Bool)),
            Written::Try { body, otherwise } => StmtKind::Try {
                body: self.block(body),
                otherwise: self.block(otherwise.as_deref().unwrap_or_default()),
            },
            Written::If { condition, then, otherwise } => StmtKind::If {
                condition: self.typed(condition, &Type::Bool),
                then: self.block(then),
                otherwise: self.block(otherwise.as_deref().unwrap_or_default()),
            },
            Written::For { each, body } => self.for_loop(each, body),
            Written::Repeat { times, body } => StmtKind::Repeat {
                times: self.typed(times, &Type::Int),
                body: self.loop_body(body),
            },
            Written::While { condition, body } => StmtKind::While {
                condition: self.typed(condition, &Type::Bool),
                body: self.loop_body(body),
            },
            Written::Break if self.frame.loops > 0 => StmtKind::Break,
            Written::Break => {
                self.report(misplaced_break(span));
                return None;
            }
            // `def_block` takes the one that is in its place.
            Written::Return(value) => {
                self.expr(value);
                self.report(self.misplaced_return(span));
                return None;
            }
            Written::Call { name, args } => self.invocation(name, args, span)?,
            Written::Broken(words) => {
                self.frame.unread.extend(words.iter().map(|word| word.text.as_str()));
                self.findings.failed = true;
                return None;
            }
        })
    }

    fn for_loop(&mut self, each: &'a Each, body: &'a ast::Block) -> StmtKind {
        let (domains, (filter, body)) = self.with_binders(&each.binders, |typer| {
            (typer.filter(each.filter.as_ref()), typer.loop_body(body))
        });

        // A loop that only turns each of its cells is kept as one `rotate` of them all.
        let local = self.frame.locals.len();
        if filter.is_none()
            && let [domain] = &domains[..]
            && let Some(rotation) = as_one_rotation(&self.rules, domain, &body, local)
        {
            return rotation;
        }
        StmtKind::For { domains, filter, body }
    }

    fn loop_body(&mut self, body: &'a ast::Block) -> Block {
        self.frame.loops += 1;
        let body = self.block(body);
        self.frame.loops -= 1;
        body
    }

    fn cell_or_cells(&mut self, cells: &'a ast::Expr) -> Expr {
        let cells = self.expr(cells);
        let wanted = if cells.ty.is_set() { Type::set_of(Type::Cell) } else { Type::Cell };
        self.fit(cells, &wanted)
    }

    fn misplaced_return(&self, span: Span) -> Diagnostic {
        let help = if self.frame.is_def {
            "keep the result in a `var`, leave a loop with `break`, and return it last"
        } else {
            "put the rest in an `if`, or refuse the move with `require`"
        };
        let message = "`return` stands only at the very end of a `def`";
        Diagnostic::error(Code::Misplaced, span, message).help(help)
    }
}

fn change_in_def(span: Span) -> Diagnostic {
    let help = "work on a local, as in `var c = hero.cell` and `c += d`; \
                or put this in an `action`";
    Diagnostic::error(Code::Misplaced, span, "a `def` cannot change the state").help(help)
}

fn misplaced_break(span: Span) -> Diagnostic {
    Diagnostic::error(Code::Misplaced, span, "this `break` is not inside a loop")
        .help("use `if` to skip statements, or `require` to refuse the move")
}
