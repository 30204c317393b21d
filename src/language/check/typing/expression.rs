//! Types literals and names, and hands every other expression to the file that knows it.

use super::node::{applied, binary, poison};
use super::typer::{Global, MAX_EXPANDED_DEPTH, Typer};
use crate::base::diagnostic::Span;
use crate::language::check::builtin::{Need, Role};
use crate::language::check::mention::NameKind;
use crate::language::model::{
    Binary, Expr, ExprKind, Reduction, Scalar, Symbol, TileSet, Type, Value,
};
use crate::language::syntax::ast;

impl<'a> Typer<'a> {
    pub fn expr(&mut self, expr: &'a ast::Expr) -> Expr {
        if self.findings.has_had_enough() {
            return poison(expr.span);
        } else if self.depth > MAX_EXPANDED_DEPTH {
            return self.too_deep(expr.span);
        }
        self.depth += 1;
        let typed = self.expr_of_any_depth(expr);
        self.depth -= 1;
        typed
    }

    fn expr_of_any_depth(&mut self, expr: &'a ast::Expr) -> Expr {
        use ast::ExprKind as Written;
        let span = expr.span;
        match &expr.kind {
            Written::Int(number) => Expr::constant(Scalar::Int(*number), Type::Int, span),
            Written::Bool(truth) => Expr::constant(Scalar::Bool(*truth), Type::Bool, span),
            Written::Dir(dir) => self.direction(*dir, span),
            Written::Turn(turn) => Expr::constant(Scalar::Turn(*turn), Type::Turn, span),
            Written::Symbol(text) => {
                Expr::constant(Scalar::Symbol(Symbol::new(text)), Type::Symbol, span)
            }
            Written::Name(name) => self.name(name, span),
            Written::Cell(numbers) => self.cell(numbers, span),
            Written::Members(of, members) => self.members(*of, members, span),
            Written::Comprehension(of, value, each) => self.comprehension(*of, value, each, span),
            Written::Index(list, index) => {
                let list = self.expr(list);
                self.index(list, index, span)
            }
            Written::Do(block) => self.def_block(block, span),
            Written::Field(of, field) => {
                let of = self.expr(of);
                self.field(of, field, span)
            }
            Written::Call { name, args } => self.call(name, args, span),
            Written::Quantified(quantified) => self.quantified(quantified, span),
            Written::Unary(op, operand) => self.unary(*op, operand, span),
            Written::Binary(op, left, right) => {
                let left = self.expr(left);
                let right = self.expr(right);
                self.binary(*op, left, right, span)
            }
            Written::If { condition, then, otherwise } => {
                let condition = Box::new(self.typed(condition, &Type::Bool));
                let branches = vec![self.expr(then), self.expr(otherwise)];
                let (branches, ty) = self.unify(branches);
                let [then, otherwise] =
                    <[Expr; 2]>::try_from(branches).expect("there are two").map(Box::new);
                Expr { kind: ExprKind::If { condition, then, otherwise }, ty, span }
            }
            Written::Error => {
                self.findings.failed = true;
                poison(span)
            }
        }
    }

    pub fn name(&mut self, name: &str, span: Span) -> Expr {
        let cells = |kind| Expr { kind, ty: Type::set_of(Type::Cell), span };
        if let Some(index) = self.local(name) {
            let ty = self.frame.locals[index].ty.clone();
            let declared = self.frame.locals[index].span;
            self.refer(span, NameKind::Local, declared, Some(&ty));
            return Expr { kind: ExprKind::Local(index), ty, span };
        }
        let Some((global, declared)) = self.global(name) else {
            if let Some(built_in) = self.built_in(Role::BARE, name, span) {
                return applied(self.rules.lattice, built_in, [], span);
            }
            let help = format!(
                "declare it: `piece {name}`, `var {name}: ...`, `def {name} = ...` \
                 or `tile 'x' is {name}`"
            );
            return self.unknown(name, span, Role::BARE, help);
        };
        let expr = match global {
            Global::Piece(piece) => Expr { kind: ExprKind::Piece(piece), ty: Type::Piece, span },
            Global::Group(group) => cells(ExprKind::Covered(group)),
            Global::Tag(tag) => cells(ExprKind::Tiles(TileSet::Tag(tag))),
            Global::Var(var) => match self.var_type(var, span) {
                Type::Never => poison(span),
                ty => Expr { kind: ExprKind::Var(var), ty, span },
            },
            Global::Def(def) => self.call_def(def, &[], span),
            Global::EnumValue(number, value) => {
                self.findings.clear(self.rules.enums[number].name.span);
                Expr::constant(Scalar::Enum(number as u32, value as u32), Type::Enum(number), span)
            }
            Global::Enum(number) => {
                let values = (0..self.rules.enums[number].values.len())
                    .map(|value| Scalar::Enum(number as u32, value as u32));
                Expr {
                    kind: ExprKind::Constant(Value::Set(values.collect())),
                    ty: Type::set_of(Type::Enum(number)),
                    span,
                }
            }
        };
        self.refer(span, global.kind(), declared, Some(&expr.ty));
        expr
    }

    fn cell(&mut self, numbers: &'a [ast::Expr], span: Span) -> Expr {
        let numbers: Vec<Expr> =
            numbers.iter().map(|number| self.typed(number, &Type::Int)).collect();
        if numbers.len() > 2 && !self.require(Need::Floors, "a cell of three numbers", span) {
            return poison(span);
        }
        let lattice = self.rules.lattice;
        let mut op = Binary::MakeCell;
        let cell = numbers.into_iter().rev().reduce(|rest, number| {
            binary(
                lattice,
                std::mem::replace(&mut op, Binary::OnFloor),
                number,
                rest,
                Type::Cell,
                span,
            )
        });
        self.reduced(cell.unwrap_or(poison(span)), Reduction::OntoBoard)
    }
}
