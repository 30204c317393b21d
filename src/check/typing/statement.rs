//! Types statements.

use super::node::{placed, poison, value_of};
use super::typer::{Global, MAX_EXPANDED_DEPTH, Typer};
use crate::check::builtin::{BuiltIn, Role};
use crate::check::gather::declared_name;
use crate::check::mention::NameKind;
use crate::diagnostic::{Code, Diagnostic, Span, closest};
use crate::model::{Block, Expr, ExprKind, Field, Scalar, Stmt, StmtKind, Type};
use crate::syntax::ast::{self, AssignOp, BinaryOp, Spanned, Word};

impl<'a> Typer<'a> {
    pub fn block(&mut self, block: &'a ast::Block) -> Block {
        if let (true, Some(first)) = (self.depth > MAX_EXPANDED_DEPTH, block.first()) {
            self.too_deep(first.span);
            return Vec::new();
        }
        let outer = self.frame.locals.len();
        self.depth += 1;
        let typed = block
            .iter()
            .filter_map(|stmt| Some(Stmt { kind: self.statement(stmt)?, span: stmt.span }))
            .collect();
        self.depth -= 1;
        self.frame.locals.truncate(outer);
        typed
    }

    fn loop_body(&mut self, body: &'a ast::Block) -> Block {
        self.frame.loops += 1;
        let body = self.block(body);
        self.frame.loops -= 1;
        body
    }

    /// `None` if it has an error.
    fn statement(&mut self, stmt: &'a ast::Stmt) -> Option<StmtKind> {
        use ast::StmtKind as Written;
        Some(match &stmt.kind {
            Written::Step { piece, dir } => {
                StmtKind::Step { piece: self.moved_piece(piece), dir: self.step_direction(dir) }
            }
            Written::Rotate { cells, by } => {
                StmtKind::Rotate { cells: cells.as_ref().map(|cells| self.cells(cells)), by: *by }
            }
            Written::Assign { target, field, op, value } => {
                self.assignment(target, field.as_ref(), *op, value, stmt.span)?
            }
            Written::Require(condition) => StmtKind::Require(self.typed(condition, &Type::Bool)),
            Written::Let { name, value } => self.binding(name, value),
            Written::If { condition, then, otherwise } => StmtKind::If {
                condition: self.typed(condition, &Type::Bool),
                then: self.block(then),
                otherwise: otherwise.as_ref().map_or(Vec::new(), |block| self.block(block)),
            },
            Written::For { name, domain, filter, body } => {
                let (domain, member) = self.domain(domain);
                self.bind(name, member);
                let filter = filter.as_ref().map(|filter| self.typed(filter, &Type::Bool));
                let body = self.loop_body(body);
                self.frame.locals.pop();
                StmtKind::For { domain, filter, body }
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

    /// The one piece that a statement moves or turns.
    fn moved_piece(&mut self, word: &Word) -> Expr {
        if let Some((Global::Group(_), declared)) = self.global(&word.text) {
            let name = &word.text;
            let error = Diagnostic::error(
                Code::WrongType,
                word.span,
                format!("`{name}` is a group, and only one piece can move at a time"),
            );
            let help = format!(
                "choose a member with a parameter, `move go(m: {name})`, or move each: `for m in {name} {{ ... }}`"
            );
            return self.fail(error.related(declared, "declared here").help(help));
        }
        let piece = self.name(&word.text, word.span);
        self.fit(piece, &Type::Piece)
    }

    /// A direction that is not known to be a diagonal.
    pub fn step_direction(&mut self, dir: &'a ast::Expr) -> Expr {
        let dir = self.typed(dir, &Type::Dir);
        match value_of(&dir) {
            Some(Scalar::Dir(diagonal)) if !self.rules.lattice.directions().has(diagonal) => self
                .fail(
                    Diagnostic::error(
                        Code::DiagonalStep,
                        dir.span,
                        format!("a step goes N, E, S or W, and this one goes {diagonal}"),
                    )
                    .help(format!("take two steps, or jump with `hero = hero + {diagonal}`")),
                ),
            _ => dir,
        }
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
        self.bind(name, value.ty.clone());
        self.expect_use(name, "local");
        StmtKind::Let(value)
    }

    fn invocation(&mut self, callee: &Word, args: &'a [ast::Expr], span: Span) -> Option<StmtKind> {
        let name = callee.text.as_str();
        if let Some(&action) = self.action_numbers.get(name) {
            self.refer(callee.span, NameKind::Action, self.rules.actions[action].name.span, None);
            return self.call_action(action, args, span);
        }
        args.iter().for_each(|arg| drop(self.expr(arg)));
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
        let is_value =
            self.globals.contains_key(name) || BuiltIn::find(Role::CALLED, name).is_some();
        let error = match closest(name, actions) {
            _ if is_move => {
                error.help("a move cannot run another; put what they share in an `action`")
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

    fn assignment(
        &mut self,
        target: &Word,
        field: Option<&Word>,
        op: AssignOp,
        value: &'a ast::Expr,
        span: Span,
    ) -> Option<StmtKind> {
        let is_group = matches!(self.global(&target.text), Some((Global::Group(_), _)));
        let place = if field.is_some() || is_group {
            self.moved_piece(target)
        } else {
            self.name(&target.text, target.span)
        };
        let value = self.expr(value);
        let updated = |typer: &mut Self, old: Expr, value: Expr| {
            let (ty, between) =
                (old.ty.clone(), Span { start: old.span.end, end: value.span.start, ..span });
            let new = match op {
                AssignOp::Set => value,
                AssignOp::Add => {
                    typer.binary(Spanned { value: BinaryOp::Add, span: between }, old, value, span)
                }
                AssignOp::Subtract => typer.binary(
                    Spanned { value: BinaryOp::Subtract, span: between },
                    old,
                    value,
                    span,
                ),
            };
            typer.fit(new, &ty)
        };
        Some(match (&place.kind, &place.ty, field) {
            // A member of `{}`, or an error: reading it is all that can happen.
            (_, Type::Never, _) => StmtKind::Require(place),
            (_, _, Some(field)) if field.text == "heading" => {
                let kind = ExprKind::Field(Field::Heading, Box::new(place.clone()));
                let old = Expr { kind, ty: Type::Dir, span: target.span.to(field.span) };
                StmtKind::Face { piece: place, dir: updated(self, old, value) }
            }
            (_, _, Some(field)) => {
                let error = Diagnostic::error(
                    Code::NotAssignable,
                    field.span,
                    format!("`{}` cannot be assigned", field.text),
                );
                self.report(error.help(format!(
                    "only `.heading` can; to move the piece, write `{} = (row, column)`",
                    target.text
                )));
                return None;
            }
            (_, Type::Piece, _) => {
                StmtKind::Jump { to: updated(self, placed(place.clone()), value), piece: place }
            }
            (&ExprKind::Var(var), Type::Set(member), _)
                if op != AssignOp::Set && !value.ty.is_set() =>
            {
                StmtKind::Include {
                    var,
                    member: self.fit(value, member),
                    present: op == AssignOp::Add,
                }
            }
            (&ExprKind::Var(var), ..) => {
                StmtKind::Assign { var, value: updated(self, place, value) }
            }
            _ => StmtKind::Require(self.not_assignable(target)),
        })
    }

    fn not_assignable(&mut self, target: &Word) -> Expr {
        let name = &target.text;
        let declared = match self.local(name) {
            Some(index) => Some((NameKind::Local, self.frame.locals[index].span)),
            None => self.global(name).map(|(global, at)| (global.kind(), at)),
        };
        let noun = declared.map_or("a built-in value".into(), |(kind, _)| kind.with_article());
        let message = format!("`{name}` is {noun}, and cannot be assigned");
        let mut error = Diagnostic::error(Code::NotAssignable, target.span, message);
        if let Some((_, at)) = declared {
            error = error.related(at, "declared here");
        }
        self.report(error.help(match declared {
            Some((NameKind::Local, _)) => {
                format!("write `let {name} = ...` for a new value, or keep it in a `var`")
            }
            Some((NameKind::Tag, _)) => {
                format!("keep cells that change in a variable: `var left: set of cell = {name}`")
            }
            _ => "only variables and pieces change; declare one with `var`".into(),
        }));
        poison(target.span)
    }
}
