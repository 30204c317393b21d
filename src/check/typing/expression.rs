//! Types literals, names, fields and quantifiers.

use super::mismatch::placed;
use super::routine::MAX_EXPANDED_DEPTH;
use super::scope::{BUILT_IN_VALUES, Global, Typer, constant, poison};
use crate::diagnostic::{Code, Diagnostic, Span, closest};
use crate::model::{Binary, Expr, ExprKind, Field, Quantifier, Scalar, Symbol, Type, Unary, Value};
use crate::syntax::ast::{self, Word};

pub const FIELDS: [&str; 9] =
    ["row", "col", "symbol", "cell", "cells", "heading", "name", "width", "height"];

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
            Written::Int(number) => constant(Scalar::Int(*number), Type::Int, span),
            Written::Bool(truth) => constant(Scalar::Bool(*truth), Type::Bool, span),
            Written::Dir(dir) => constant(Scalar::Dir(*dir), Type::Dir, span),
            Written::Turn(turn) => constant(Scalar::Turn(*turn), Type::Turn, span),
            Written::Symbol(text) => {
                constant(Scalar::Symbol(Symbol::new(text)), Type::Symbol, span)
            }
            Written::Name(name) => self.name(name, span),
            Written::Cell(row, col) => {
                let (row, col) = (self.typed(row, &Type::Int), self.typed(col, &Type::Int));
                super::operator::binary(Binary::MakeCell, row, col, Type::Cell, span)
            }
            Written::Set(members) => self.set_literal(members, span),
            Written::Field(of, field) => {
                let of = self.expr(of);
                self.field(of, field, span)
            }
            Written::Call { name, args } => self.call(name, args, span),
            Written::Quantified(quantified) => self.quantified(quantified, span),
            Written::Unary(op, operand) => self.unary(*op, operand, span),
            Written::Binary(op, left, right) => {
                let (left, right) = (self.expr(left), self.expr(right));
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
            let (ty, declared) =
                (self.frame.locals[index].ty.clone(), self.frame.locals[index].span);
            self.refer(span, declared, "", name, Some(&ty));
            return Expr { kind: ExprKind::Local(index), ty, span };
        }
        let Some((global, declared)) = self.global(name) else {
            return match name {
                "rows" => Expr { kind: ExprKind::Rows, ty: Type::Int, span },
                "cols" => Expr { kind: ExprKind::Cols, ty: Type::Int, span },
                "wall" => cells(ExprKind::Walls),
                _ => self.built_in_domain(name, span).unwrap_or_else(|| {
                    let others =
                        [&BUILT_IN_VALUES[..], &["dir", "compass", "turn", "bool", "cell"]]
                            .concat();
                    let help = format!(
                        "declare it: `piece {name}`, `var {name}: ...`, `def {name} = ...` \
                         or `tile 'x' is {name}`"
                    );
                    self.unknown(name, span, &others, help)
                }),
            };
        };
        let expr = match global {
            Global::Piece(piece) => Expr { kind: ExprKind::Piece(piece), ty: Type::Piece, span },
            Global::Group(group) => cells(ExprKind::Covered(group)),
            Global::Tag(tag) => cells(ExprKind::Tag(tag)),
            Global::Var(var) => match self.var_type(var, span) {
                Type::Never => poison(span),
                ty => Expr { kind: ExprKind::Var(var), ty, span },
            },
            Global::Def(def) => self.call_def(def, &[], span),
            Global::EnumValue(number, value) => {
                self.findings.clear(self.rules.enums[number].name.span);
                constant(Scalar::Enum(number as u32, value as u32), Type::Enum(number), span)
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
        self.refer(span, declared, global.kind(), name, Some(&expr.ty));
        expr
    }

    fn set_literal(&mut self, members: &'a [ast::Expr], span: Span) -> Expr {
        let members: Vec<Expr> = members.iter().map(|member| self.expr(member)).collect();
        if let Some(nested) = members.iter().find(|member| member.ty.is_set()) {
            let error = Diagnostic::error(Code::WrongType, nested.span, "a set cannot hold a set");
            return self
                .fail(error.help("join sets with `+`; a range such as `1..6` needs no braces"));
        }
        let (members, ty) = self.unify(members);
        let constants = members.iter().map(super::operator::value_of).collect::<Option<_>>();
        let kind =
            constants.map_or(ExprKind::SetOf(members), |set| ExprKind::Constant(Value::Set(set)));
        Expr { kind, ty: Type::set_of(ty), span }
    }

    pub fn field(&mut self, of: Expr, field: &Word, span: Span) -> Expr {
        let name = field.text.as_str();
        let attribute =
            self.tags.numbers.get(name).copied().filter(|&tag| self.tags.tags[tag].is_attribute);
        if let Some(tag) = attribute {
            self.findings.clear(self.tags.tags[tag].name.span);
        } else if !FIELDS.contains(&name) {
            return self.unknown_field(field);
        }
        let of_piece = matches!(name, "cell" | "cells" | "heading" | "name" | "width" | "height");
        let of = self.fit(of, if of_piece { &Type::Piece } else { &Type::Cell });
        if of.ty == Type::Never {
            return of;
        }
        let of = Box::new(of);
        let (kind, ty) = match (name, attribute) {
            ("row", _) => (ExprKind::Unary(Unary::Row, of), Type::Int),
            ("col", _) => (ExprKind::Unary(Unary::Col, of), Type::Int),
            ("symbol", _) => (ExprKind::SymbolAt(of), Type::Symbol),
            ("cell", _) => return Expr { span, ..placed(*of) },
            ("cells", _) => (ExprKind::CellsOf(of), Type::set_of(Type::Cell)),
            ("heading", _) => (ExprKind::Field(Field::Heading, of), Type::Dir),
            ("name", _) => (ExprKind::Field(Field::Name, of), Type::Symbol),
            ("width", _) => (ExprKind::Field(Field::Width, of), Type::Int),
            ("height", _) | (_, None) => (ExprKind::Field(Field::Height, of), Type::Int),
            (_, Some(tag)) => {
                let ty = self.attribute_type(tag);
                self.refer(field.span, self.tags.tags[tag].name.span, "attribute", name, Some(&ty));
                (ExprKind::Attribute { tag, cell: of }, ty)
            }
        };
        Expr { kind, ty, span }
    }

    fn unknown_field(&mut self, field: &Word) -> Expr {
        let name = field.text.as_str();
        if self.is_excused(name) {
            return poison(field.span);
        }
        let attributes = self
            .findings
            .candidates(self.tags.tags.iter())
            .filter(|tag| tag.is_attribute)
            .map(|tag| tag.name.text.as_str());
        let meant = match name {
            "x" | "column" => Some("col"),
            "y" => Some("row"),
            "dir" | "direction" | "facing" => Some("heading"),
            "pos" | "position" => Some("cell"),
            _ => closest(name, FIELDS.into_iter().chain(attributes)),
        };
        let error = Diagnostic::error(
            Code::UnknownField,
            field.span,
            format!("there is no field or attribute called `{name}`"),
        );
        self.fail(match meant {
            _ if self.tags.numbers.contains_key(name) => {
                error.help(format!("`{name}` is a tag; test it with `... in {name}`"))
            }
            Some(meant) => error.did_you_mean(meant),
            None => error.help(format!(
                "give tiles that attribute, as in `tile 'x' {name} = 1`; the fields are `{}`",
                FIELDS.join("`, `")
            )),
        })
    }

    fn quantified(&mut self, written: &'a ast::Quantified, span: Span) -> Expr {
        let (domain, member) = self.domain(&written.domain);
        self.bind(&written.name, member.clone());
        let condition = Box::new(self.typed(&written.condition, &Type::Bool));
        self.frame.locals.pop();
        let (quantifier, ty) = match written.quantifier {
            ast::Quantifier::Any => (Quantifier::Any, Type::Bool),
            ast::Quantifier::All => (Quantifier::All, Type::Bool),
            ast::Quantifier::Count => (Quantifier::Count, Type::Int),
            ast::Quantifier::First => (Quantifier::First, member),
        };
        Expr {
            kind: ExprKind::Quantify { quantifier, domain: Box::new(domain), condition },
            ty,
            span,
        }
    }
}
