//! Types literals and names, and hands every other expression to the file that knows it.

mod binder;
mod call;
mod collection;
mod entry;
mod field;
mod fit;
mod function;
mod operator;
mod operator_error;
mod region;

use super::map_misuse::WholeUse;
use super::node::{applied, binary, poison};
use super::size::MAX_INLINED_DEPTH;
use super::typer::{Global, GlobalDecl, Typer};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::builtin::{Need, Role};
use crate::language::check::mention::NameKind;
use crate::language::model::{
    Binary, Dir, Expr, ExprKind, Reduction, Scalar, Symbol, TileSet, Type, Value,
};
use crate::language::syntax::ast;

impl<'a> Typer<'a> {
    /// Types an expression, whatever type it turns out to have.
    pub fn expr(&mut self, expr: &'a ast::Expr) -> Expr {
        if self.findings.has_had_enough() {
            return poison(expr.span);
        }
        if self.depth > MAX_INLINED_DEPTH {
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
                if let Some(map) = self.map_named(list) {
                    return self.map_entry(map, list.span, index, span);
                }
                let list = self.expr(list);
                self.index(list, index, span)
            }
            // That of a map is typed with the map.
            Written::MapStart(_) => self.fail(misplaced_map_start(span)),
            Written::Region(region) => self.region(region, span),
            Written::Do(block) => self.def_block(block, span),
            Written::Field(of, field) => {
                if let Some(map) = self.map_named(of) {
                    return self.map_without_key(map, WholeUse::Other, of.span);
                }
                let of = self.expr(of);
                self.field(of, field, span)
            }
            Written::Call { name, args } => self.call(name, args, span),
            Written::Quantified(quantified) => self.quantified(quantified, span),
            Written::Unary(op, operand) => self.unary(*op, operand, span),
            Written::Binary(op, left, right) => {
                let used_as = WholeUse::as_operand_of(op.value);
                let left = self.expr_used_as(left, used_as);
                let right = self.expr_used_as(right, used_as);
                self.binary(*op, left, right, span)
            }
            Written::If { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise, span)
            }
            // The parser has reported it.
            Written::Error => {
                self.findings.failed = true;
                poison(span)
            }
        }
    }

    /// Types a name that stands alone: a local, or else a global, or else a built-in.
    pub fn name(&mut self, name: &str, span: Span) -> Expr {
        if let Some(index) = self.local(name) {
            let ty = self.frame.locals[index].ty.clone();
            let declared = self.frame.locals[index].span;
            self.refer(span, NameKind::Local, declared, Some(&ty));
            return Expr { kind: ExprKind::Local(index), ty, span };
        }
        if let Some(GlobalDecl { global, at }) = self.global(name) {
            let expr = self.value_of_global(global, span);
            self.refer(span, global.kind(), at, Some(&expr.ty));
            return expr;
        }
        if let Some(built_in) = self.built_in(Role::BARE, name, span) {
            return applied(self.rules.lattice, built_in, [], span);
        }
        let help = format!(
            "declare it: `piece {name}`, `var {name}: ...`, `def {name} = ...` \
             or `tile 'x' is {name}`"
        );
        self.unknown(name, span, Role::BARE, help)
    }

    fn value_of_global(&mut self, global: Global, span: Span) -> Expr {
        let cells = |kind| Expr { kind, ty: Type::set_of(Type::Cell), span };
        let enum_value = |number: usize, index: usize| Scalar::Enum(number as u32, index as u32);
        match global {
            Global::Piece(piece) => Expr { kind: ExprKind::Piece(piece), ty: Type::Piece, span },
            Global::Group(group) => cells(ExprKind::Covered(group)),
            Global::Tag(tag) => cells(ExprKind::Tiles(TileSet::Tag(tag))),
            Global::Var(var) => match self.var_type(var, span) {
                Type::Never => poison(span),
                ty => Expr { kind: ExprKind::Var(var), ty, span },
            },
            Global::Map(map) => self.map_without_key(map, WholeUse::Other, span),
            Global::Def(def) => self.call_def(def, &[], span),
            Global::EnumValue { number, index } => {
                // A use of a value is a use of its enum.
                self.findings.clear(self.rules.enums[number].name.span);
                Expr::constant(enum_value(number, index), Type::Enum(number), span)
            }
            Global::Enum(number) => {
                let count = self.rules.enums[number].values.len();
                let values = (0..count).map(|index| enum_value(number, index)).collect();
                let ty = Type::set_of(Type::Enum(number));
                Expr { kind: ExprKind::Constant(Value::Set(values)), ty, span }
            }
        }
    }

    fn direction(&mut self, dir: Dir, span: Span) -> Expr {
        if !self.require_compass_point(dir, span) {
            return poison(span);
        }
        Expr::constant(Scalar::Dir(dir), Type::Dir, span)
    }

    /// Types `(row, col)` or `(floor, row, col)`.
    fn cell(&mut self, numbers: &'a [ast::Expr], span: Span) -> Expr {
        let mut numbers: Vec<Expr> =
            numbers.iter().map(|number| self.typed(number, &Type::Int)).collect();
        if numbers.len() > 2 && !self.require(Need::Floors, "a cell of three numbers", span) {
            return poison(span);
        }
        let Some(col) = numbers.pop() else { return poison(span) };
        let Some(row) = numbers.pop() else { return poison(span) };
        let lattice = self.rules.lattice;
        let mut cell = binary(lattice, Binary::MakeCell, row, col, Type::Cell, span);
        if let Some(floor) = numbers.pop() {
            cell = binary(lattice, Binary::OnFloor, floor, cell, Type::Cell, span);
        }
        self.reduced(cell, Reduction::OntoBoard)
    }

    fn conditional(
        &mut self,
        condition: &'a ast::Expr,
        then: &'a ast::Expr,
        otherwise: &'a ast::Expr,
        span: Span,
    ) -> Expr {
        let condition = Box::new(self.typed(condition, &Type::Bool));
        let branches = vec![self.expr(then), self.expr(otherwise)];
        let (branches, ty) = self.unify(branches);
        let [then, otherwise] = <[Expr; 2]>::try_from(branches).expect("there are two");
        let kind = ExprKind::If { condition, then: Box::new(then), otherwise: Box::new(otherwise) };
        Expr { kind, ty, span }
    }
}

fn misplaced_map_start(span: Span) -> Diagnostic {
    Diagnostic::error(Code::WrongType, span, "only a map starts with a value for each key")
        .help("give one value, or declare a map: `var NAME: map of KEYS to DOMAIN = ...`")
}
