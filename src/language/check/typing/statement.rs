//! Types statements.

use super::typer::{MAX_EXPANDED_DEPTH, Typer};
use crate::base::diagnostic::{Code, Diagnostic, Span, closest};
use crate::language::check::builtin::{BuiltIn, Role};
use crate::language::check::gather::declared_name;
use crate::language::check::mention::NameKind;
use crate::language::model::{Block, Expr, ExprKind, Node, Reason, Stmt, StmtKind, Type};
use crate::language::syntax::ast::{self, Word};

impl<'a> Typer<'a> {
    pub fn block(&mut self, block: &'a [ast::Stmt]) -> Block {
        let outer = self.frame.locals.len();
        let typed = self.statements(block);
        self.frame.locals.truncate(outer);
        typed
    }

    /// Leaves their locals in sight.
    pub fn statements(&mut self, block: &'a [ast::Stmt]) -> Block {
        if let (true, Some(first)) = (self.depth > MAX_EXPANDED_DEPTH, block.first()) {
            self.too_deep(first.span);
            return Vec::new();
        }
        self.depth += 1;
        let typed = block.iter().filter_map(|stmt| self.statement(stmt)).collect();
        self.depth -= 1;
        typed
    }

    pub fn reason(&mut self, because: &Option<Word>) -> Option<Reason> {
        self.rules.reasons.push(because.as_ref()?.text.clone());
        Some(self.rules.reasons.len() as Reason - 1)
    }

    fn loop_body(&mut self, body: &'a ast::Block) -> Block {
        self.frame.loops += 1;
        let body = self.block(body);
        self.frame.loops -= 1;
        body
    }

    /// `None` if it has an error.
    fn statement(&mut self, written: &'a ast::Stmt) -> Option<Stmt> {
        let kind = self.statement_kind(written)?;
        let span = written.span;
        let stmt = Stmt { kind, span, because: self.reason(&written.because) };
        let acts = Node::Stmt(&stmt).writes_state() || matches!(stmt.kind, StmtKind::Call { .. });
        if self.frame.is_def && acts {
            self.report(
            Diagnostic::error(Code::Misplaced, span, "a `def` cannot change the state").help(
                "work on a local, as in `var c = hero.cell` and `c += d`; or put this in an `action`",
            ),
        );
            return None;
        }
        Some(stmt)
    }

    fn statement_kind(&mut self, stmt: &'a ast::Stmt) -> Option<StmtKind> {
        use ast::StmtKind as Written;
        Some(match &stmt.kind {
            Written::Step { piece, dir, pushing } => self.step(piece, dir, pushing),
            Written::Swap(a, b) => {
                self.rules.assigns_symbols = true;
                StmtKind::Swap(self.typed(a, &Type::Cell), self.typed(b, &Type::Cell))
            }
            Written::Remove(piece) => self.removal(piece),
            Written::Add { group, cell, facing } => {
                self.addition((group, stmt.span), cell, facing.as_ref())?
            }
            Written::Rotate { cells, by } => {
                StmtKind::Rotate { cells: cells.as_ref().map(|cells| self.cells(cells)), by: *by }
            }
            Written::Assign { target, op, value } => {
                self.assignment((target, *op, value), stmt.span)?
            }
            Written::Var { name, ty, value } => self.local_var(name, ty.as_deref(), value),
            Written::Try { body, otherwise } => StmtKind::Try {
                body: self.block(body),
                otherwise: self.block(otherwise.as_deref().unwrap_or_default()),
            },
            Written::Return(value) => {
                self.expr(value);
                let message = "`return` stands only at the very end of a `def`";
                self.report(Diagnostic::error(Code::Misplaced, stmt.span, message).help(
                    if self.frame.is_def {
                        "keep the result in a `var`, leave a loop with `break`, and return it last"
                    } else {
                        "put the rest in an `if`, or refuse the move with `require`"
                    },
                ));
                return None;
            }
            Written::Require(condition) => StmtKind::Require(self.typed(condition, &Type::Bool)),
            Written::Let { name, value } => self.binding(name, value),
            Written::If { condition, then, otherwise } => StmtKind::If {
                condition: self.typed(condition, &Type::Bool),
                then: self.block(then),
                otherwise: otherwise.as_ref().map_or(Vec::new(), |block| self.block(block)),
            },
            Written::For { each, body } => {
                let (domain, filter) = self.each(each);
                let body = self.loop_body(body);
                self.frame.locals.pop();
                let whole = self
                    .rules
                    .as_one_rotation((&domain, &filter, &body), self.frame.locals.len());
                whole.unwrap_or(StmtKind::For { domain, filter, body })
            }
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
                let error = Diagnostic::error(
                    Code::Misplaced,
                    stmt.span,
                    "this `break` is not inside a loop",
                );
                self.report(
                    error.help("use `if` to skip statements, or `require` to refuse the move"),
                );
                return None;
            }
            Written::Call { name, args } => self.invocation(name, args, stmt.span)?,
            Written::Broken(words) => {
                self.frame.unread.extend(words.iter().map(|word| word.text.as_str()));
                self.findings.failed = true;
                return None;
            }
        })
    }

    /// One cell, or a set of cells.
    fn cells(&mut self, cells: &'a ast::Expr) -> Expr {
        let cells = self.expr(cells);
        let wanted = if cells.ty.is_set() { Type::set_of(Type::Cell) } else { Type::Cell };
        self.fit(cells, &wanted)
    }

    fn binding(&mut self, name: &'a Word, written: &'a ast::Expr) -> StmtKind {
        let mut value = self.expr(written);
        if let (ast::ExprKind::Name(piece), Type::Piece, ExprKind::Piece(_) | ExprKind::Local(_)) =
            (&written.kind, &value.ty, &value.kind)
        {
            value = self.fail(
                Diagnostic::error(
                    Code::PieceAlias,
                    value.span,
                    format!("`{}` would follow `{piece}` as it moves", name.text),
                )
                .label("the piece itself, not where it stands")
                .help(format!("to remember where it stands now, write `{piece}.cell`"))
                .fix(format!("{piece}.cell")),
            );
        }
        let is_difference = self.is_difference(&value);
        self.bind(name, value.ty.clone());
        if let Some(local) = self.frame.locals.last_mut() {
            local.is_difference = is_difference;
        }
        self.findings.expect_use(name, "local");
        StmtKind::Let(value)
    }

    fn invocation(&mut self, callee: &Word, args: &'a [ast::Expr], span: Span) -> Option<StmtKind> {
        let name = callee.text.as_str();
        if let Some(&action) = self.action_numbers.get(name) {
            self.refer(callee.span, NameKind::Action, self.rules.actions[action].name.span, None);
            return self.call_action(action, args, span);
        }
        for arg in args.iter() {
            drop(self.expr(arg));
        }
        if self.is_excused(name) {
            return None;
        }
        let is_move = self
            .findings
            .candidates(self.gathered.moves.iter())
            .any(|decl| declared_name(decl).is_some_and(|(_, word)| word.text == name));
        let error = Diagnostic::error(
            Code::UnknownName,
            callee.span,
            format!("no action is called `{name}`"),
        );
        let actions = self
            .findings
            .candidates(self.rules.actions.iter())
            .map(|action| action.name.text.as_str());
        let is_value = self.declared(name).is_some() || BuiltIn::find(Role::CALLED, name).is_some();
        let error = match closest(name, actions) {
            _ if is_move => {
                error.help("a move cannot run another; put what they share in an `action`")
            }
            _ if matches!(name, "swap" | "remove") => {
                error.help(format!("`{name}` is a statement; write it without the brackets"))
            }
            _ if is_value => error.help(
                "this is a value, not a statement; \
                 to insist on a condition, write `require` before it",
            ),
            Some(meant) => error.did_you_mean(meant),
            None => error.help(format!("declare it: `action {name} {{ ... }}`")),
        };
        self.report(error);
        None
    }
}
